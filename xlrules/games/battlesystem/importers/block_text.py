"""The labelled lines and the sections of one stat block that was pasted as text."""

import re
from dataclasses import replace

from xlrules.engine.dice import MINUS_SIGNS
from xlrules.games.battlesystem.importers.attacks import ATTACK
from xlrules.games.battlesystem.importers.entries import split_entries
from xlrules.games.battlesystem.importers.routine import is_multiattack
from xlrules.games.battlesystem.importers.score_table import notices_of_scores, scores_and_saves
from xlrules.games.battlesystem.importers.stat_block import ABILITIES, Entry, StatBlock
from xlrules.games.battlesystem.importers.values import printed_saves
from xlrules.games.battlesystem.importers.wording import Remarks

_SECTIONS = (
    "Traits|Actions|Bonus Actions|Reactions|(?:Legendary|Lair|Mythic|Villain) Actions|Regional Effects"
)
_SECTION = re.compile(
    (
        rf"^((?i:{_SECTIONS}|Action|Bonus Action|Reaction|Legendary Actions?(?: \([^()\n]*\))?)):?$"
        rf"|(?:^|(?<=[.)] ))({_SECTIONS}|{_SECTIONS.upper()}):? (?=[A-Z])"
    ).replace(" A", r"\sA"),
    re.M,
)
# "STR" opens the table of scores, unless a sign shows that it is one of the saves.
_LABELS = (
    r"Speed|Saving\sThrows|Saves|Skills|(?:Damage\s|Condition\s)?(?:Vulnerabilit|Immunit)(?:y|ies)"
    r"|(?:Damage\s)?Resistances?|Senses|Languages|Gear|Initiative|Proficiency\sBonus|Challenge(?:\sRating)?|CR"
    rf"|STR(?!:?\s?[-+{MINUS_SIGNS}])"
)
# Other publishers' and DMs' own labels. Sentences use these words too, so they must open a line with no full stop.
_RARER_LABELS = (
    r"Movement|(?:Saving\sThrow(?:\sProficiencies)?|Resist(?:ant)?|Immune|Vulnerable|Weak(?:ness(?:es)?)?)"
    r"(?:\sto(?=:))?(?!\sto\b|[^\n]*\.)"
)
_LABEL = re.compile(
    rf"(?:^(?=[A-Z]|[a-z ]+:)((?i:{_LABELS}|{_RARER_LABELS}))|\b(?<!Magic\s)(?<!Legendary\s)({_LABELS}))"
    r"\b(?:\.(?= [^\n.]*$(?!\n[a-z]))|(?![.,]))[:|\s]{0,5}",
    re.M,
)
_STRAY_LINE = re.compile(
    r"^(?:Damage (?:Resistances|Immunities|Vulnerabilities)|Saving Throws)\b(?!\.).*", re.M
)
# The last of the labelled lines, as in "Challenge 5 (1,800 XP) Proficiency Bonus +3".
_CHALLENGE = re.compile(
    r"(?:^(?i:Challenge(?:\sRating)?|CR)\b|\b(?:Challenge|CR)(?=:?\s\d))[:|\s]{1,5}\S*(?:\s?\([^()]*\))?"
    r"(?:\s*(?i:Proficiency\sBonus):?\s?\+\d+)?",
    re.M,
)
_SENTENCE_OR_TITLE = re.compile(r"\n(?=[A-Z][^\n.]{0,60}\. [A-Z])")


def filled_in(block: StatBlock, text: str) -> StatBlock:
    """Adds all that follows the block's name, AC and hit points in its text."""
    head, *pieces = _SECTION.split(text)
    sections: dict[str, list[Entry]] = {}
    for own_line, run_in, prose in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        heading = " ".join((own_line or run_in).lower().split())
        title, _, bracket = heading.partition(" (")
        # The bracket says how many legendary actions it has, as their introduction does.
        introduction = [Entry("", heading)] if bracket else []
        sections.setdefault(title.removesuffix("s") + "s", []).extend(introduction + split_entries(prose))
    end = _end_of_lines(head)
    traits = [entry for entry in split_entries(head[end:]) if entry.name] + sections.pop("traits", [])
    actions = sections.pop("actions", None)
    if actions is None:  # With no heading, the actions start at the first attack.
        first = next((place for place, entry in enumerate(traits) if _is_attack(entry)), len(traits))
        traits, actions = traits[:first], traits[first:]
    lines = _lines(head[:end])
    scores, saves = scores_and_saves(head[:end])
    line_of_saves = lines.get("saving") or lines.get("saves", "")
    printed = printed_saves(line_of_saves)
    remarks = Remarks(notices=notices_of_scores(head[:end], {*scores, *saves}))
    if any(name in line_of_saves.lower() and name not in printed for name in ABILITIES):
        remarks.partly_used("saving throws", line_of_saves)
    for line in _STRAY_LINE.findall(head, end):
        remarks.partly_used("traits", line)
    bonus_actions, reactions, legendary = (
        sections.pop(title, []) for title in ("bonus actions", "reactions", "legendary actions")
    )
    return replace(
        block,
        cr=lines.get("challenge") or lines.get("cr", ""),
        speed=lines.get("speed") or lines.get("movement", ""),
        scores=scores,
        saves=saves | printed,
        resistances=lines.get("resist", ""),
        immunities=lines.get("immun", ""),
        vulnerabilities=lines.get("vulner", ""),
        traits=traits + [Entry(title.title(), "") for title in sections],
        actions=actions,
        bonus_actions=bonus_actions,
        reactions=reactions,
        legendary_actions=legendary,
        notices=block.notices + remarks.notices,
    )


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


def _lines(head: str) -> dict[str, str]:
    """The text after each label, under the label's first word or its stem."""
    labels = list(_LABEL.finditer(head))
    lines: dict[str, str] = {}
    for label, end in zip(labels, [one.start() for one in labels[1:]] + [len(head)], strict=False):
        words = (label[1] or label[2]).lower().removeprefix("damage").strip()
        key = re.sub(r"(resist|immun|vulner).*", r"\1", re.sub(r"^weak", "vulner", words.split()[0]))
        line = " ".join(head[label.end() : end].split()).strip("| ")
        if key not in lines:
            lines[key] = line
        elif key in ("resist", "immun", "vulner"):
            lines[key] += f"; {line}"
    return lines
