"""The labelled lines and the sections of one stat block that was pasted as text."""

import re
from dataclasses import replace

from xlrules.engine.dice import MINUS_SIGNS
from xlrules.games.battlesystem.importers.attacks import ATTACK
from xlrules.games.battlesystem.importers.entries import is_multiattack, split_entries
from xlrules.games.battlesystem.importers.labelled import (
    BEARS_ON_A_FIGHT,
    DEFENCES,
    FIGHTING_LINES,
    label_of,
    meaning_of,
    opens_a_defence,
    with_labelled,
)
from xlrules.games.battlesystem.importers.score_table import (
    is_of_the_table,
    notices_of_scores,
    scores_and_saves,
)
from xlrules.games.battlesystem.importers.stat_block import Entry, StatBlock
from xlrules.games.battlesystem.importers.traits import listed_traits, read_trait
from xlrules.games.battlesystem.importers.wording import TYPE, Remarks

_SECTIONS = (
    "Traits|Actions|Bonus Actions|Reactions|(?:Legendary|Lair|Mythic|Villain) Actions|Regional Effects"
)
_SECTION = re.compile(
    (
        rf"^((?i:{_SECTIONS}|Action|Attacks|Bonus Action|Reaction|Legendary Actions?(?: \([^()\n]*\))?)):?$"
        rf"|(?:^|(?<=[.)] ))({_SECTIONS}|{_SECTIONS.upper()}):? (?=[A-Z])"
    ).replace(" A", r"\sA"),
    re.M,
)
# "STR" opens the table of scores, unless a sign shows that it is one of the saves.
_LABELS = (
    r"Armou?r\sClass|AC|Hit\sPoints|HP|Speed|Saving\sThrows|Saves|Skills"
    r"|(?:Dmg\.?\s|Damage\s(?:(?:&|and)\sCondition\s)?|Condition\s)?(?:Vulnerabilit|Immunit)(?:y|ies)"
    r"|(?:Damage\s|Dmg\.?\s)?Resistances?|Senses|Languages|Gear|Initiative|Proficiency\sBonus|Challenge(?:\sRating)?|CR"
    rf"|STR(?!:?\s?[-+{MINUS_SIGNS}])"
)
# Other publishers' and DMs' own labels. Sentences use these words too, so they must open a line with no full stop.
_RARER_LABELS = (
    r"Movement|(?:Damage|Condition)\s(?:Res|Imm|Vuln)(?=\.)|XP|PB|(?:D[RIV]|CI)(?=:)"
    r"|(?:Saving\sThrow(?:\sProficiencies)?|Resist(?:s|ant)?|Immune|Vulnerable|Weak(?:ness(?:es)?)?)"
    r"(?:\sto(?=:))?(?!\sto\b|[^\n]*\.)"
)
_LABEL = re.compile(
    rf"(?:^(?=[A-Z]|[a-z ]+:|(?:ac|hp) \d)((?i:{_LABELS}|{_RARER_LABELS}))|\b(?<!Magic\s)(?<!Legendary\s)({_LABELS}))"
    r"\b(?:\.(?= [^\n.]*$(?!\n[a-z]))|(?![.,]))[:|\s]{0,5}",
    re.M,
)
# A page of two columns can leave one of the labelled lines among the traits or actions.
_STRAY_LINE = re.compile(
    r"^(?:(?:Damage (?:Resistances|Immunities|Vulnerabilities)|Saving Throws)\b(?!\.).*"
    r"|(?:Resistances|Immunities|Vulnerabilities|Saves):? [A-Za-z][^.\n]*$|Speed:? \d.*\b[Ff]ly .*)"
    r"|(?<=\.\n)(?i:immune|resist(?:s|ant)|vulnerable)\b[^.\n]*(?=\.?$)",
    re.M,
)
# A labelled line goes on below if it ends unfinished, or if the next line cannot start anything.
_UNFINISHED = re.compile(r"(?:[-,;]|\b(?:and|or|but|from|[Pp]assive|Perception)|\([^()]*)\Z")
# A line of fewer characters than this was ended by its writer, and not by the edge of a page.
_NARROWEST_COLUMN = 25
_GOES_ON = re.compile(r"[a-z(]|[-+]?\d+(?: ft|[,;)]| \(|$)")
_ONE_SAVE = re.compile(r"[A-Za-z]{3,12} [-+]\d")
_FIGURE_LABEL = re.compile(r"(?i)armou?r class|ac|hit points|hp")
# As much of the line of AC or hit points as is read with the figure.
_FIGURE = re.compile(r"^(?s:.*\bforms?\b\)?)|^\d[\d,]*(?: [a-z]+ armou?r)?(?: ?\([^()]*\))?|^\D.*")
_OF_WEAPONS = re.compile(r"(?i)magical|weapons|silvered|adamantine")
# The last of the labelled lines, as in "Challenge 5 (1,800 XP) Proficiency Bonus +3".
_CHALLENGE = re.compile(
    r"(?:^(?i:Challenge(?:\sRating)?|CR)\b|\b(?:Challenge|CR)(?=:?\s\d))[:|\s]{1,5}\S*(?:\s?\([^()]*\))?"
    r"(?:\s*(?i:Proficiency\sBonus):?\s?\+\d+)?",
    re.M,
)
_SENTENCE_OR_TITLE = re.compile(r"\n(?=[A-Z][^\n.]{0,60}\. [A-Z])")


def filled_in(block: StatBlock, text: str) -> StatBlock:
    """Adds all that the text under the block's name says, apart from its size, AC and hit points."""
    head, *pieces = _SECTION.split(text)
    sections: dict[str, list[Entry]] = {}
    for own_line, run_in, prose in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        heading = " ".join((own_line or run_in).lower().split())
        title, _, bracket = heading.replace("attacks", "actions").partition(" (")
        # The bracket says how many legendary actions it has, as their introduction does.
        introduction = [Entry("", heading)] if bracket else []
        sections.setdefault(title.removesuffix("s") + "s", []).extend(introduction + split_entries(prose))
    end = _end_of_lines(head)
    below = split_entries(head[end:])
    traits = [entry for entry in below if entry.name] + sections.pop("traits", [])
    actions = sections.pop("actions", None)
    if actions is None:  # With no heading, the actions start at the first attack.
        first = next((place for place, entry in enumerate(traits) if _is_attack(entry)), len(traits))
        traits, actions = traits[:first], traits[first:]
    scores, saves = scores_and_saves(head[:end])
    remarks = Remarks()
    for line in _stray_lines(text[end:]):
        remarks.partly_used("stat block", line)
    unnamed = [entry.text for entry in below if not entry.name]
    lines, table = _lines("\n".join([head[:end], *unnamed]), has_table=bool(scores or saves))
    # A DM may give a trait that has a rule by its name alone.
    bare = [line for line in lines if not line[0] and _names_rules(line[1])]
    traits = [entry for _, names in bare for entry in listed_traits(names)] + traits
    block = with_labelled(
        replace(block, scores=scores, saves=saves), (one for one in lines if one not in bare)
    )
    remarks.notices += notices_of_scores(head[:end], " ".join(table), scores, saves)
    bonus_actions, reactions, legendary = (
        sections.pop(title, []) for title in ("bonus actions", "reactions", "legendary actions")
    )
    return replace(
        block,
        traits=traits + [Entry(title.title(), "") for title in sections],
        actions=actions,
        bonus_actions=bonus_actions,
        reactions=reactions,
        legendary_actions=legendary,
        notices=block.notices + remarks.notices,
    )


def _stray_lines(body: str) -> list[str]:
    """The labelled lines among the traits and actions. A label on a line of its own takes the next line too."""
    strays = _STRAY_LINE.findall(body)
    lines = [line for line in body.split("\n") if line]
    for above, line, below in zip(lines, lines[1:], [*lines[2:], ""], strict=False):
        starts_afresh = above.endswith(".") or above in strays
        if starts_afresh and meaning_of(label_of(line)[0] or line) in FIGHTING_LINES and line not in strays:
            strays.append(line if label_of(line)[0] else f"{line} {below}")
    return strays


def _names_rules(line: str) -> bool:
    entries = listed_traits(line)
    return bool(entries) and all(read_trait(entry).has_rule for entry in entries)


def _is_attack(entry: Entry) -> bool:
    return is_multiattack(entry) or bool(ATTACK.match(entry.text))


def _end_of_lines(head: str) -> int:
    """Where the labelled lines end and the traits begin. A few layouts put the challenge rating higher up."""
    challenge = _CHALLENGE.search(head)
    start = challenge.end() if challenge else 0
    trait = _SENTENCE_OR_TITLE.search(head, start)
    while trait and _LABEL.match(head, trait.end()):
        trait = _SENTENCE_OR_TITLE.search(head, trait.end())
    end = trait.start() if trait else len(head)
    has_more_lines = any(label[1] for label in _LABEL.finditer(head, start, end))
    return start if challenge and not has_more_lines else end


def _lines(head: str, has_table: bool) -> tuple[list[tuple[str, str]], list[str]]:
    """Each label with its words and each line that has no label, and then the lines of the table of scores."""
    found: list[tuple[str, str]] = []
    table: list[str] = []
    labels = list(_LABEL.finditer(head))
    names = ["", *(" ".join((label[1] or label[2]).split()) for label in labels)]
    starts = [0, *(label.end() for label in labels)]
    ends = [*(label.start() for label in labels), len(head)]
    for name, start, end in zip(names, starts, ends, strict=True):
        lines = [line.strip("| ") for line in head[start:end].split("\n")]
        words = lines.pop(0) if name else ""
        while name and lines and _is_wrapped(name, words, lines[0]):
            words = f"{words} {lines.pop(0)}".strip()
        if _FIGURE_LABEL.fullmatch(name):
            # The figure and its brackets have been read already.
            lines.insert(0, _FIGURE.sub("", words, count=1))
        elif meaning_of(name) == "score":
            lines.insert(0, f"{name} {words}")
        else:
            found.append((name, words.rstrip(",| ")))
        table += filter(is_of_the_table, lines) if has_table else []
        found += _loose([line for line in lines if line not in table])
    return found, table


def _loose(lines: list[str]) -> list[tuple[str, str]]:
    """Joins the lines that a sentence is wrapped over, and finds any label that a DM has typed freely."""
    sentences: list[str] = []
    for line in lines:
        if sentences and re.match("[a-z(]", line) and not _has_label(line):
            sentences[-1] += f" {line}"
        else:
            sentences.append(line)
    return [label_of(sentence.strip(",;| ")) for sentence in sentences]


def _has_label(line: str) -> bool:
    return opens_a_defence(line) or bool(label_of(line)[0])


def _is_wrapped(label: str, words: str, line: str) -> bool:
    """Whether the line goes on with the words of the label above it."""
    if not (words and line) or _UNFINISHED.search(words):
        return True
    if _has_label(line) or line.lower().startswith("mod save"):
        return False
    if meaning_of(label) in DEFENCES:
        return bool(_GOES_ON.match(line) or re.match(TYPE, line.lower()) or _OF_WEAPONS.search(line))
    if meaning_of(label) in ("speed", "saves"):
        return bool(_GOES_ON.match(line) or _ONE_SAVE.match(line))
    return (
        len(label + words) >= _NARROWEST_COLUMN
        and bool(_GOES_ON.match(line))
        and not BEARS_ON_A_FIGHT.search(line)
    )
