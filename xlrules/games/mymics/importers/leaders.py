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
_SKILL_NAME = r"(?:tactics|tac|leadership|ldr|lead(?=:? ?\d))\b"
_SKILL = re.compile(
    rf"(?:\+?\b(?P<before>\d{{1,2}})\s)?\b(?:military\s)?(?P<skill>{_SKILL_NAME})(?:\s(?:skill|score))?"
    r"(?(before)|(?::|\sof)?\s(?P<bracket>\()?\+?(?P<after>\d{1,2})\b(?(bracket)\)))",
    re.I,
)
# These figures of a commander do not count, and must not be taken for the skill that follows.
_OTHER_SCORE = re.compile(
    r"\b(?:str|int|wis|dex|con|cha|ac|hp|thac0|age):? -?\d+\b(?! (?:tac|ldr|lead)\w*(?!\w|:? \d))", re.I
)
# With a plus, a skill this low is a bonus to a score.
_HIGHEST_BONUS = 5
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
# So many of so low a level are troops.
_FEWEST_TROOPS, _HIGHEST_TROOP_LEVEL = 10, 3
_LIST_THE_LIVING = "List only those who are with the force, as in Heroes: 2 M9, 1 C7"
_COUNT_THE_HEROES = "Give their number, class and level, as in 2 M9, 1 C7"
GIVE_THE_LEADER = "Give just the present leader, as in Reeve (F10, 12 Tactics)"


def read_commander(entry: Passage, cells: dict[str, Cell], contingents: list[Contingent]) -> Rank:
    """Adds the commander to a force's cells and contingents, and gives their class and level."""
    leader = Rank()
    rank = _RANK.search(entry.text, max(0, entry.text.find("("))) or _RANK.search(entry.text)
    before = entry.text[: rank.start()] if rank else entry.text
    after = entry.part(rank.end() if rank else len(entry.text))
    # In "Arn (elf, level 9)", the bracket starts before the level.
    name, _, lead = before.rpartition("(") if before.count("(") > before.count(")") else (before, "", "")
    if rank:
        leader = rank_of(rank).called(lead.strip(" ,"))
        powers = _powers_lacked(replace(after, text=_NO_SKILL.sub("", after.text)))
        contingents.append(Contingent(entry.line, "Commander", "heroes", 1, leader, powers))
    cells |= {"commander": " ".join(name.split()).strip(" (,."), "leader_level": leader.level}
    is_past = _BEFORE_A_FIGURE.search(entry.text) or _FORMER.search(before) or tells_of_loss(entry.text)
    is_one_person = len({rank_of(one) for one in _RANK.finditer(entry.text)}) <= 1
    is_read = read_skills(
        replace(after, text=f"{after.text}, {lead}" if _SKILL.search(lead) else after.text), cells
    )
    if (
        is_past
        or not is_one_person
        or (rank and (not is_read or _SKILL.search(name) or re.match(r"\s?/|[.,]\d|\+", after.text)))
    ):
        cells["leader_level"] = entry.doubted(GIVE_THE_LEADER)
    return leader


def read_skills(words: Passage, cells: dict[str, Cell]) -> bool:
    """Adds the commander's skills to a force's cells, and says whether every mention of one was read."""
    first, skills = replace(words, text=_OTHER_SCORE.sub("", words.text)).split(_SKILL)
    for found, _ in skills:
        skill = "tactics" if found["skill"].lower().startswith("t") else "leadership"
        score = int(found["before"] or found["after"])
        is_whole = _stands_alone(found) and cells.get(skill, score) == score
        is_a_bonus = "+" in found[0] and score <= _HIGHEST_BONUS
        cells[skill] = score if is_whole and not is_a_bonus else words.doubted(GIVE_THE_LEADER)
    unread = [first, *(after for _, after in skills)]
    for part in unread:
        part.skip(Weight.ASIDE, "Commander")
    return not any(
        re.search(rf"\b{_SKILL_NAME}|^\W*\d+\W*$", _NO_SKILL.sub("", part.text), re.I) for part in unread
    )


def read_heroes(title: str, entry: Passage, doubts: dict[str, Cell]) -> list[Contingent]:
    """Words that leave them in doubt are added to `doubts`."""
    contingents = []
    first, people = replace(entry, text=_plainly(entry.text)).split(_PERSON)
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
    elif people and (_SEVERAL_EACH.search(entry.text) or any(map(_may_be_miscounted, dict(people)))):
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


def _plainly(heroes: str) -> str:
    """Writes "2xM9" as "2 M9", and "Ash M9" as "Ash (M9)". Only the commander's skills count."""
    text = re.sub(r"(?<=\d) ?[x×](?: |(?=[A-Z]))", " ", in_digits(_SKILL.sub("", heroes)))
    return re.sub(r"((?:^|[,;])\s*(?:[A-Z][a-z]{2,} ){1,3})([A-Z]\d\d?)\b", r"\1(\2)", text)


def _may_be_miscounted(person: re.Match[str]) -> bool:
    """As "Ash and Rowan (M9)", "mages (M9)" and "3 (M9, C9, F14)" may be. "200 archers (F1)" are no heroes."""
    name, level = (person["name"] or "").strip(), rank_of(person).level
    if not person["count"]:
        return bool(_SEVERAL_NAMES.search(name) or (name.endswith("s") and Rank().called(name).kind))
    count, bracket = count_of(person["count"]), person.string[person.end() :].partition(")")[0]
    opens_a_list = "(" in person[0] and ")" not in person[0] and _RANK.search(bracket)
    is_a_banner = count >= _FEWEST_TROOPS and isinstance(level, int) and level <= _HIGHEST_TROOP_LEVEL
    return bool(opens_a_list and count > 1) or is_a_banner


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
