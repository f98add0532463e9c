"""Stat blocks as pasted text, SRD markdown or Homebrewery."""

import html
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from xlrules.errors import XlrulesError
from xlrules.games.battlesystem.importers.attacks import ATTACK
from xlrules.games.battlesystem.importers.block_text import filled_in
from xlrules.games.battlesystem.importers.figures import SIZE
from xlrules.games.battlesystem.importers.labelled import (
    BEARS_ON_A_FIGHT,
    FIGHTING_LINES,
    LORE,
    label_of,
    meaning_of,
)
from xlrules.games.battlesystem.importers.note_markup import without_note_markup
from xlrules.games.battlesystem.importers.stat_block import Found, StatBlock
from xlrules.games.battlesystem.importers.values import refused
from xlrules.games.battlesystem.importers.wording import TYPE, Remarks
from xlrules.rosters.files.prose import without_markup

# How many characters may part a block's name from its AC, and its AC from its hit points.
NEARBY = 300

_AC = r"(?i:Armou?r\sClass)"
_HP = r"(?i:Hit\sPoints)"
_FIGURE = re.compile(
    rf"(?:(?P<ac>^(?:{_AC}|AC|ac(?= \d))\b|\bArmou?r\sClass(?=:?\s\d))|^(?:{_HP}|HP|hp(?= \d))\b"
    r"|\b(?:Hit\sPoints|HP)(?=:? \d))"
    r"(?![,;.)])[:|\s]{0,5}",
    re.M,
)
# Actions give figures for ropes and webs too: "AC 10, HP 5, and Immunity to Poison damage".
_OBJECT_HP = re.compile(r"\d{1,4}(?:\)|[,;]\s(?:and\s)?(?:immun|vulnerab|resist))", re.I)
_SIZE = re.compile(
    rf"\b{SIZE}\s(?:or\s\w+\s)?(?:swarm|aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant"
    r"|humanoid|monstrosity|ooze|plant|undead|[\w/-]+(?: [\w/-]+)?(?=,|\s\())|\bMedium\s(?=\w)",
    re.I,
)
_SIZE_ALONE = re.compile(rf"(?:(?<=\n)|(?<=\()|\A(?={SIZE}$)){SIZE}(?=[,)]|$)", re.I | re.M)
_TYPE_OR_ALIGNMENT = re.compile(
    r"(?i)(?:\W*\b(?:lawful|chaotic|neutral|good|evil|unaligned|any|alignment|typically)\b)+\W*"
)
_ABBREVIATION = re.compile(r"\b(?:ft|Dmg|Res|Imm|Vuln)\.")
_NOT_A_NAME = re.compile(r"\W*|[A-Z]{2,5}\W?\d{0,2} ?p(?:age|\.)? ?\d+|p\.? ?\d+|!\[.*|Legacy\b.*")
# 5etools prints the book's initials and the page on two lines under the name.
_BOOK_AND_PAGE = re.compile(r"(?<=\n)[A-Z][A-Za-z]{0,4}[A-Z](?:'\d\d)?(?=\n+p\.? ?\d+\n)")
_SCORES = re.compile(r"\bSTR\b[^a-z]*\bCHA\b[^a-z]*\Z")
# Text from a PDF can lose the break before a label, as in "Armor Class 14Hit Points 22".
_RUN_ON = re.compile(
    r"(?<=[a-zA\d).])(?=Armou?r Class \d|Hit Points \d|Speed \d|Challenge \d|STR\b|Saving Throws |Skills |Senses "
    r"|Languages |Damage [RIV]|Condition Imm|(?:Tiny|Small|Medium|Large|Huge|Gargantuan) "
    r"|(?:Bonus |Legendary )?Actions(?:[A-Z]|$)|Reactions(?:[A-Z]|$))"
    r"|(?<=[Aa]ctions)(?=[A-Z][a-z])",
    re.M,
)
# It marks such a break, and unlike a new line it leaves the numbers of the lines as they were.
_BREAK = "\f"
# A comment, a picture, and the marks before the title of an Obsidian callout.
_UNSEEN = re.compile(
    r"<!--(?s:(?!<!--).)*?-->|%%(?s:.*?)%%|!\[[^\[\]\n]*\]\([^()\n]*\)|\[![\w-]+\][-+]?|^title:", re.M
)
# Only other games and editions print these figures.
_OTHER_GAMES = {
    "Pathfinder, or D&D 3rd or 4th edition": re.compile(
        r"\bFort(?:itude)?:? [-+–]?\d+[^\n]{0,30}?[,;] Ref(?:lex)?:? [-+–]?\d|\b[Ff]lat-[Ff]ooted \d"
    ),
    "D&D before its 3rd edition": re.compile(r"\bTHAC[0O]:? \d|\b(?i:No\.? Appearing|Save As):"),
}


@dataclass
class _Head:
    """Where a block's first figure starts, and where the values of its AC and hit points do."""

    start: int
    ac: int | None = None
    hp: int | None = None


def blocks_from_text(text: str) -> Found:
    text = _as_it_is_shown(text)
    blocks = list(_blocks(_RUN_ON.sub(_BREAK, text)))
    if all(block.problem for block in blocks) and _FIGURE.search(text) and (game := _other_game(text)):
        raise XlrulesError(game)
    notices = [
        f"{block.origin}: no attack was found in this stat block, so it deals no damage."
        for block in blocks
        if not (block.actions or block.problem)
    ]
    return Found(blocks, notices)


def _as_it_is_shown(source: str) -> str:
    """The words that a reader of the page sees, each on the line that it has in the source."""
    text = _UNSEEN.sub(lambda found: "\n" * found[0].count("\n"), source)
    text = _BOOK_AND_PAGE.sub("", text)
    text = re.sub("[\\ufb00-\\ufb06]", lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
    # A hyphen that opens a line is taken for a bullet, so a minus sign is put for one before a figure.
    text = re.sub(r"(?m)^([>|\t ]*)-(?=\d+(?:[\s|]|$)| ?\d+\))", "\\1\N{MINUS SIGN}", text)
    return without_markup(without_note_markup(re.sub(r"&\w+;", lambda name: html.unescape(name[0]), text)))


def _other_game(text: str) -> str:
    """Why the text cannot be read, if it is a stat block of another game."""
    game = next((game for game, figures in _OTHER_GAMES.items() if figures.search(text)), None)
    if not game or any(found["kind"] for found in ATTACK.finditer(text)):
        return ""
    return f"This is a stat block for {game}, and only 5E ones are read. Type its figures in a table."


def _heads(text: str) -> list[_Head]:
    heads: list[_Head] = []
    for found in _FIGURE.finditer(text):
        figure = "ac" if found["ac"] else "hp"
        if not (heads and _continues(text, heads[-1], figure, found.start())):
            if figure == "hp" and text[found.start() - 1] != "\n":
                continue
            heads.append(_Head(found.start()))
        setattr(heads[-1], figure, found.end())
    for head in heads:
        if scores := _SCORES.search(text, max(0, head.start - NEARBY), head.start):
            head.start = scores.start()
    return [head for head in heads if _is_stat_block(text, head)]


def _continues(text: str, head: _Head, figure: str, start: int) -> bool:
    """Hit points may stand above the AC, but only just above it."""
    if getattr(head, figure) or start - head.start > NEARBY:
        return False
    return figure == "hp" or not re.search(r"\n.*\n|\.", text[head.start : start].replace("\n\n", "\n"))


def _is_stat_block(text: str, head: _Head) -> bool:
    """Prose mentions AC and hit points too, so one figure alone needs a size and type just above it."""
    if head.ac and head.hp and not _OBJECT_HP.match(text, head.hp):
        return text[head.ac : head.ac + 1].isdigit() or text[head.hp : head.hp + 1].isdigit()
    above = text[max(0, head.start - NEARBY) : head.start].rstrip().rpartition("\n")[2]
    return bool(_SIZE.match(above))


def _name(text: str, floor: int, head: _Head) -> tuple[int, str]:
    """Where the block starts, and its name: the line above its size and type."""
    start = max(floor, head.start - NEARBY)
    above = text[start : head.start]
    sizes = [size for size in _SIZE.finditer(above) if above[size.start() :].strip().count("\n") <= 3]
    sizes = [size for size in sizes if "." not in _ABBREVIATION.sub("", above[size.start() :])]
    opening = [size for size in sizes if above[: size.start()].endswith("\n")]
    if sizes and above[: (size := (opening[-1:] or sizes)[0]).start()].strip():
        above = above[: size.start()]
    lines = above.split("\n")
    while lines and (_NOT_A_NAME.fullmatch(lines[-1]) or _is_labelled(lines[-1])):
        lines.pop()
    if not lines:
        return head.start, ""
    return start + len("\n".join(lines)) - len(lines[-1]), lines[-1].strip(" |" + _BREAK)


def _is_labelled(line: str) -> bool:
    """Labelled lines may stand between the name and the AC. "NPC: Brother Aldo" is a name, though."""
    label = label_of(line)[0]
    return bool(label) and (meaning_of(label) != LORE or label.lower() in ("source", "habitat"))


def _value(text: str, start: int | None) -> str:
    """The rest of the line, and more if it broke before or inside brackets, or in a list of forms."""
    if start is None:
        return ""
    line = re.split(rf"{_HP}|\b(?:HP|Initiative|Speed|CR)\b|{_BREAK}", text[start : start + 150])[0]
    found = re.match(r"\d+,? (?s:(?:(?!Speed).)*\bforms?\b)|[^\n(]*(?:\n?\([^()]*\))?", line)
    return " ".join(found[0].split()) if found else ""


def _blocks(text: str) -> Iterator[StatBlock]:
    heads = _heads(text)
    floors = [0] + [max(head.ac or 0, head.hp or 0) for head in heads]
    names = [_name(text, floor, head) for floor, head in zip(floors, heads, strict=False)]
    ends = [start for start, _ in names[1:]] + [len(text)]
    line, counted = 1, 0
    for head, (start, name), end in zip(heads, names, ends, strict=False):
        line, counted = line + text.count("\n", counted, start), start
        name = _in_title_case(name) if name.isupper() else name
        if problem := _other_game(text[head.start : end]):
            yield refused(f"line {line}", name, problem)
            continue
        above = text[start + len(name) : head.start].replace(_BREAK, "\n")
        size = _SIZE.search(above) or _SIZE_ALONE.search(f"{name}\n{above}")
        ac, hp = _value(text, head.ac), _value(text, head.hp)
        block = StatBlock(f"line {line}", name, size=size[0] if size else "", ac=ac, hp=hp)
        if head is heads[0]:
            block.notices.extend(_figures_above(text[:start]))
        # A bracket after the name may hold figures, as in "Sky Serpent (flies 90 ft.)".
        remarks = [one for one in re.findall(r"\(([^()]*\d[^()]*)\)", name) if BEARS_ON_A_FIGHT.search(one)]
        lines = [*remarks, *filter(_says_more, above.split("\n")), text[head.start : end]]
        yield filled_in(block, "\n".join(lines).replace(_BREAK, "\n"))


def _figures_above(opening: str) -> list[str]:
    """Notices of figures above the file's first name, as in front matter. They need not be that monster's."""
    remarks = Remarks()
    for line in opening.split("\n"):
        if meaning_of(label_of(line)[0]) in FIGHTING_LINES:
            remarks.partly_used("file", line)
    return remarks.notices


def _says_more(line: str) -> bool:
    """Whether a line between the name and the AC holds more than a source, or a size, type and alignment."""
    if _SIZE.search(line) or _SIZE_ALONE.match(line) or _TYPE_OR_ALIGNMENT.fullmatch(line):
        return bool(BEARS_ON_A_FIGHT.search(re.sub(f"(?i){TYPE}", "", line)))
    return not _NOT_A_NAME.fullmatch(line)


def _in_title_case(name: str) -> str:
    """Unlike str.title, it starts no word at an apostrophe."""
    titled = re.sub(r"[^\W\d_][\w'’]*", lambda word: word[0].capitalize(), name)
    return re.sub(r"(?<= )(?:Of|The|And)(?= )", lambda word: word[0].lower(), titled)
