"""The commander, deputy and heroes of a write-up."""

import re
from dataclasses import replace

from xlrules.games.mymics.importers.banners import Contingent
from xlrules.games.mymics.importers.equipment import Equipment
from xlrules.games.mymics.importers.negation import (
    POWERS,
    has_negation,
    negated,
    tells_of_loss,
)
from xlrules.games.mymics.importers.notices import Weight
from xlrules.games.mymics.importers.passage import COUNT, Passage, count_of, in_digits
from xlrules.games.mymics.importers.ranks import RANK, Rank, rank_of
from xlrules.rosters.grid import Cell

# One or more heroes, as in "2 M9" or "Mother Sedge (Cleric 7)".
_PERSON = re.compile(
    rf"(?:\b(?P<count>{COUNT})\s?[x×]?\s)?(?:(?P<name>[^\W\d][^,;()\d]{{0,60}})?\(|\b){RANK}"
    r"(?:\)|(?:\s(?!and\b|with\b|in\b|on\b)[^\W\d][\w-]{0,30}){1,2}(?=[,.;]|\sand\b|\s*\Z))?",
    re.I,
)
_SEVERAL_EACH = re.compile(
    r"(?<![a-z])[x×] ?\d|\b(?:per|apiece|(?:each|every) \w+ (?:has|is led)|(?:to|for|in) each)\b"
    r"|\((?:both|all|each)\b",
    re.I,
)
_SEVERAL_NAMES = re.compile(
    r"\w (?:and|&) \w|\b(?:twins?|pair|trio|brothers|sisters|several|some|many)\b", re.I
)
_SOME_NUMBER = re.compile(r"\d|\b(?:few|several|some|many|couple|pair|handful|dozens?|half|various)\b", re.I)
_RANK = re.compile(rf"\b{RANK}", re.I)
_SKILL = re.compile(
    r"(?:\+?\b(?P<before>\d{1,2})\s)?\b(?P<skill>tactics|tac|leadership|ldr)\b(?(before)|:?\s\+?(?P<after>\d{1,2})\b)",
    re.I,
)
# A word that puts the figure after it in doubt, as in "formerly F11".
_BEFORE_A_FIGURE = re.compile(
    r"\b(?:not|no longer|formerly|previously|once|was|never)\s"
    r"(?:an?\s|\(|\+|level\s|tactics\s|leadership\s)?[a-z]{0,3}\d",
    re.I,
)
_FORMER = re.compile(
    r"\b(?:former(?:ly)?|previous(?:ly)?|was|used to be|until|late|no longer|not|once|ex|soon|future|possibly|maybe)\b",
    re.I,
)
NONE = re.compile(r"none|nil|no(?: veterans| training)?|untrained|never trained", re.I)
_NO_SKILL = re.compile(r"\b(?:no|without|lacks|lacking|neither|nor)\s(?:tactics|tac|leadership|ldr)\b", re.I)
UNREAD_SKILL = re.compile(
    r"\b(?:tactics|tac|leadership|ldr)\W{1,4}\d|\d\W{0,3}(?:tactics|tac|leadership|ldr)\b", re.I
)
_LIST_THE_LIVING = "List only those who are with the force, as in Heroes: 2 M9, 1 C7"
_COUNT_THE_HEROES = "Give their number, class and level, as in 2 M9, 1 C7"
GIVE_THE_LEADER = "Give just the present leader, as in Reeve (F10, 12 Tactics)"


def read_commander(entry: Passage, cells: dict[str, Cell], contingents: list[Contingent]) -> Rank:
    """Adds the commander to a force's cells and contingents, and gives their class and level."""
    leader = Rank()
    if rank := _RANK.search(entry.text, max(0, entry.text.find("("))) or _RANK.search(entry.text):
        leader = rank_of(rank)
        powers = _powers_lacked(replace(entry, text=_NO_SKILL.sub("", entry.text[rank.end() :])))
        contingents.append(Contingent(entry.line, "Commander", "heroes", 1, leader, powers))
    name = entry.text[: rank.start()] if rank else entry.text
    cells |= {"commander": " ".join(name.split()).strip(" (,."), "leader_level": leader.level}
    ranks = {rank_of(one) for one in _RANK.finditer(entry.text) if one["kind"] or one["nth"]}
    is_past = _BEFORE_A_FIGURE.search(entry.text) or _FORMER.search(name) or tells_of_loss(entry.text)
    if is_past or len({one.level for one in ranks}) > 1:
        cells["leader_level"] = entry.doubted(GIVE_THE_LEADER)
    first, skills = entry.part(rank.end() if rank else len(entry.text)).split(_SKILL)
    first.skip(Weight.ASIDE, "Commander")
    for found, after in skills:
        skill = "tactics" if found["skill"].lower().startswith("t") else "leadership"
        score = int(found["before"] or found["after"])
        is_whole = _stands_alone(found) and cells.get(skill, score) == score
        cells[skill] = score if is_whole else entry.doubted(GIVE_THE_LEADER)
        after.skip(Weight.ASIDE, "Commander")
    unread = " ".join(_NO_SKILL.sub("", one.text) for one in (first, *(after for _, after in skills)))
    if rank and (UNREAD_SKILL.search(unread) or re.match(r"\s?/|[.,]\d|\+", first.text)):
        cells["leader_level"] = entry.doubted(GIVE_THE_LEADER)
    return leader


def read_heroes(title: str, entry: Passage, doubts: dict[str, Cell]) -> list[Contingent]:
    """Words that leave them in doubt are added to `doubts`."""
    contingents = []
    # Only the commander's skills count.
    first, people = replace(entry, text=in_digits(_SKILL.sub("", entry.text))).split(_PERSON)
    is_unread = bool(entry.words) and not people and not NONE.fullmatch(entry.words)
    if title == "Heroes" and (is_unread or _SOME_NUMBER.search(first.text)):
        doubts["level"] = entry.doubted(_COUNT_THE_HEROES)
    else:
        first.skip(label=title)
    is_hedged = (
        _denies_something(first)
        or _BEFORE_A_FIGURE.search(entry.text)
        or tells_of_loss(entry.text)
        or any(_FORMER.search(found["name"] or "") for found, _ in people)
    )
    if people and is_hedged:
        doubts["level"] = entry.doubted(_LIST_THE_LIVING)
    elif people and (_SEVERAL_EACH.search(entry.text) or any(map(_names_several, dict(people)))):
        doubts["level"] = entry.doubted(_COUNT_THE_HEROES)
    for found, after in people:
        who = " ".join(found[0].removeprefix(found["count"] or "").split()).removeprefix("and ")
        rank = rank_of(found).called((found["name"] or "").strip())
        name = title if title == "Deputy" else f"{title}: {who}"
        count = count_of(found["count"] or "1")
        # Words with capitals in brackets are their own names, as in "2 M9 (Ash and Rowan)".
        prose = re.sub(r"\((?:[A-Z][\w'’-]*|and|the|of|[,\s])++\)", "", after.text)
        powers = _powers_lacked(replace(after, text=found[0]))
        kit = Equipment() if is_hedged else Equipment().read(replace(after, text=prose), strict=True)
        contingents.append(Contingent(after.start_line, name, "heroes", count, rank, powers | kit.columns()))
    return contingents


def _names_several(person: re.Match[str]) -> bool:
    """Whether a name with no number, such as "Ash and Rowan (M9)" or "mages (M9)", is that of more than one."""
    name = (person["name"] or "").strip()
    is_plural = name.endswith("s") and Rank().called(name).kind
    return not person["count"] and bool(_SEVERAL_NAMES.search(name) or is_plural)


def _stands_alone(skill: re.Match[str]) -> bool:
    """Whether a skill's score is all of its figure, unlike those in "-2 Tactics" and "Tactics 12.5"."""
    before, after = skill.string[: max(0, skill.start("before"))], skill.string[skill.end() :]
    if skill["before"]:
        return not re.search(r"(?:[-−–]|\d[./]|\d\s?\+\s?)$", before)
    return not re.match(r"(?:[-−–./]|\s?\+\s?)\d+\b(?!\s(?:tac|lea|ldr))", after, re.I)


def _denies_something(passage: Passage) -> bool:
    return has_negation(passage.words.lower()) and not NONE.fullmatch(passage.words)


def _powers_lacked(passage: Passage) -> dict[str, Cell]:
    """The spells that a commander's entry or a hero's name denies, as in "cannot cast spells"."""
    lacked: dict[str, Cell] = {}
    for words in re.split(r"[,;.()]|\bwho\b|\bbut\b", passage.text):
        phrase = replace(passage, text=words)
        if read := negated(phrase.words.lower()):
            lacked |= {thing.column: None for thing in read.things if thing.column in POWERS}
        elif re.search(r"spell|cast|heal|magic", words, re.I):
            lacked["low_caster"] = phrase.doubted()
    return lacked
