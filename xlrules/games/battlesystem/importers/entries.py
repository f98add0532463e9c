"""Parts running prose into named traits or actions, wherever its lines break."""

import re

from xlrules.games.battlesystem.importers.abbreviations import spelt_out
from xlrules.games.battlesystem.importers.attacks import ATTACK
from xlrules.games.battlesystem.importers.spells import is_spellcasting
from xlrules.games.battlesystem.importers.stat_block import Entry
from xlrules.games.battlesystem.importers.values import as_list
from xlrules.rosters.files.prose import without_markup

# How many characters before its attack roll an attack's name may start.
_NEARBY = 300
# More words than this before an attack roll are a sentence of the action, and not its name.
_MOST_WORDS = 7

_WORD = r"[A-Z+][\w'’+/-]{0,30}"
_TITLE = rf"{_WORD}(?:,?\s(?:{_WORD}|of|the|and|or|but|in|to|with|from|for|an?|on)){{0,5}}"
# A name with a limit on its use needs only its first capital, as in "Fire breath (recharge 5-6)".
_LIMITED = r"[A-Z][a-z]+(?: [a-z]+){1,2} \((?i:recharge \d(?:\W\d)?|\d/day)\)"
_HEADING = re.compile(
    rf"(?:^|(?<=[.!?)\n]))\s{{0,3}}(?P<name>{_TITLE}(?:\s?\([^()]{{0,80}}\))?|(?<=\n){_LIMITED})"
    r"(?:\.(?=\s*[A-Z+]|\s+\w)|:(?=\s)|(?:(?<=Day\))|(?<=Rest\))|(?<=[-–]6\))|(?<=ge 6\)))(?=\s[A-Z]))"
)
_MULTIATTACK = re.compile(r"\b((?:Multi-?\s?attack|MULTIATTACK)(?:\s\([^()]{0,80}\))?)(?:[.:]|\s(?=[A-Z]))")
# Some books swap two of its letters, as in "Mulitattack". A sidekick has Extra Attack in its place.
_NAME_OF_MULTIATTACK = re.compile(r"(?i)\W*(?:mu[lti]{2,4}-? ?at+ac?k|extra attack$)")
# These labels stand inside an entry.
_LABEL = re.compile(
    r"(?:hit|miss|hit or miss|trigger|response|at will|cantrips?|constant|dc|.*\b(?:failures?|success|saving throw)"
    r"|(?:melee|ranged|weapon|spell)\b.*\battack(?: roll)?|legendary action uses)(?: \(.*)?"
)
_SPELL_LIST = re.compile(r"(?i)(?:will|day|each|slots?)\)?:[^.]*\Z")
# No entry ends with one of these words or marks.
_UNFINISHED = re.compile(
    r"^(?:an?|the|its|his|her|their|this|uses?|using|casts?|with|of|and|or|by|to|in|on|for|from|see|is|are|be|has|can"
    r"|as|then|either|[A-Z]\w*)$|(?:[\d,(-]|['’]s)$"
)
_OPENING_LIMIT = re.compile(
    r"[\s*_]*(?:\(([^()]*(?:[Rr]echarge|\d ?/ ?[A-Za-z])[^()]*)\)|(Recharge \d(?:\W\d)?|\d/[Dd]ay)[.:])[\s.*_]*"
)
# A list of breaths ends where the breaths do, and one of actions may be all that a monster can do.
_OPENS_A_LIST = re.compile(
    r"one\sof\s(?:the\sfollowing|these)(?:\s(?!(?i:breath|actions?\b))\w+){0,3}(?:\s\([^()]*\))?[.:]$"
)
_OPENS_BREATHS = re.compile(r"[^.:]*one of the following breath[a-z ]*[.:](?:\n|$)")
_OFFERS_OPTIONS = re.compile(r"\b(?:following|below|random)\b")


def is_multiattack(entry: Entry) -> bool:
    return bool(_NAME_OF_MULTIATTACK.match(entry.name))


def split_entries(prose: str) -> list[Entry]:
    """Any prose before the first name is an entry with no name."""
    text = spelt_out(without_markup(prose).strip())
    marks = _attack_marks(text)
    marks += [(found.start(), found.end(), found[1]) for found in _MULTIATTACK.finditer(text)]
    taken = {position for start, end, _ in marks for position in range(start, end + 1)}
    marks += [
        (found.start("name"), found.end(), found["name"])
        for found in _HEADING.finditer(text)
        if found.start("name") not in taken and found.end() - 1 not in taken and _is_heading(text, found)
    ]
    marks.sort()
    starts = [start for start, _, _ in marks] + [len(text)]
    entries = [Entry("", text[: starts[0]].strip())] if text[: starts[0]].strip() else []
    entries += [
        Entry(" ".join(name.split()).rstrip(".:,–—- "), text[body:end].strip())
        for (_, body, name), end in zip(marks, starts[1:], strict=True)
    ]
    return entries


def entries_in_strings(listed: object) -> list[Entry]:
    """The entries that a file gives as bare prose, where its format has a name and a text for each."""
    return [entry for one in as_list(listed) if isinstance(one, str) for entry in split_entries(one)]


def with_limit_in_name(entry: Entry) -> Entry:
    """Some files start an action's text with the "(Recharge 5-6)" that belongs to its name."""
    limit = _OPENING_LIMIT.match(entry.text)
    return Entry(f"{entry.name} ({limit[1] or limit[2]})", entry.text[limit.end() :]) if limit else entry


def with_options_joined(entries: list[Entry]) -> list[Entry]:
    """Puts the options that an entry offers back inside it, so that its limit on use holds for them."""
    joined: list[Entry] = []
    in_list = False
    for entry in entries:
        has_limit = "(" in entry.name and len(entry.name.partition("(")[0].split()) <= _MOST_WORDS
        is_plain = not (has_limit or ATTACK.match(entry.text) or is_spellcasting(entry))
        # Some files make an entry of each paragraph, with its first sentence for a name.
        # One that ends with a colon is about what follows it.
        is_paragraph = len(entry.name.split()) > _MOST_WORDS and not entry.text.endswith(":")
        if joined and is_plain and (in_list or is_paragraph or _is_option(entry, joined[-1])):
            joined[-1] = Entry(joined[-1].name, f"{joined[-1].text}\n{entry.name}. {entry.text}")
        else:
            joined.append(entry)
            # Nothing shows where such a list ends, but an attack or an entry with a limit of its own.
            in_list = bool(_OPENS_A_LIST.search(entry.text))
    return joined


def _is_heading(text: str, found: re.Match[str]) -> bool:
    """A capital at the start of a line may only be a wrapped sentence, as the line above it then shows."""
    if _LABEL.fullmatch(" ".join(found["name"].lower().split())) or found[0].strip() == "Attack:":
        return False
    before = text[max(0, found.start("name") - _NEARBY) : found.start("name")]
    if not before.strip() or before.rstrip().endswith((".", "!", "?")):
        return True
    return before.endswith("\n") and bool(
        _SPELL_LIST.search(before) or not _UNFINISHED.search(before.split()[-1])
    )


def _is_option(entry: Entry, earlier: Entry) -> bool:
    """Whether the entry is one of those that the earlier one offers, as Fire Breath is of Breath Weapons."""
    # The options of a list that is rolled for are named by their numbers, or follow them.
    if entry.name[:1].isdigit() or re.search(r"[.:]\s\d\.$", earlier.text[-4:]):
        return True
    if not _OFFERS_OPTIONS.search(earlier.text):
        return False
    # A breath need not be called one, but it does force a save.
    if _OPENS_BREATHS.match(earlier.text) and "DC" in entry.text:
        return True
    words, earlier_words = (
        {word.rstrip("s") for word in one.name.lower().split()} for one in (entry, earlier)
    )
    return bool(words & earlier_words - {"of", "the", "spellcasting"})


def _attack_marks(text: str) -> list[tuple[int, int, str]]:
    """Where each attack's name starts, where its roll starts, and the name. It needs no capitals or full stop."""
    marks = []
    previous = 0
    for found in ATTACK.finditer(text):
        before = text[max(previous, found.start() - _NEARBY) : found.start()]
        previous = found.end()
        # "(+4 to hit with shillelagh)" belongs to the attack before it.
        if found["kind"] or not before.endswith(("(", "or ")):
            name = _closing_name(before)
            if len(re.sub(r"\([^()]*\)", "", name).split()) <= _MOST_WORDS:
                marks.append((found.start() - len(name), found.start(), name))
    return marks


def _closing_name(before: str) -> str:
    """The action's name that ends this text, with whatever punctuation follows it."""
    name = before.rstrip(".:,–—- \n")
    name = re.sub(r"\s?\([^()]*\)$", "", name)
    *earlier, last = name.rpartition(".")[2].split("\n")
    while earlier and re.fullmatch(_TITLE, earlier[-1].strip()) and earlier[-1].lower() != "actions":
        last = f"{earlier.pop()}\n{last}"
    return before[len(name) - len(last) :]
