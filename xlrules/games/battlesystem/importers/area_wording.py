"""Rewords the rarer kinds of area, so that the targets and their first damage come before everything else."""

import math
import re

from xlrules.games.battlesystem.importers.area_targets import shape_in
from xlrules.games.battlesystem.importers.vocabulary import words_in
from xlrules.games.battlesystem.importers.wording import (
    Roll,
    added_together,
    halves_damage,
    rolls_in,
    saves_in,
    sentence_start,
)
from xlrules.games.battlesystem.rules.notation.saves import ABILITY
from xlrules.rosters.files.prose import CARDINALS

# This stands for a drop to 0 hit points. No published monster has as many.
FELLING_DAMAGE = "999"

_THE_AREA = r"(?:it|(?:the|this|that) (?:[a-z']+ )?[a-z]+)"
_ENTERS = rf"(?:enters|moves into) {_THE_AREA}(?: for the first time(?: on a turn)?)?"
_STARTS_THERE = rf"starts its turn (?:there|in(?:side)? {_THE_AREA})"
_STAYS = rf"(?:{_ENTERS} or {_STARTS_THERE}|{_STARTS_THERE}(?: or (?:that )?{_ENTERS})?)"
# Those who are in such an area when it appears cannot leave it before their turns start.
_THOSE_WHO_STAY = re.compile(
    rf"\b(?:until the spell ends,? )?when(?:ever)? a creature(?: other than the [a-z ]+?)? {_STAYS},?"
    r" (?:it|th(?:e|at) creature)(?= must| makes| takes)"
    rf"|\beach creature in (?:the|that) area(?: when the [a-z]+ appears)? and each creature that"
    rf" (?:{_STAYS}|{_ENTERS} or ends its turn there)(?= must| makes)"
    rf"|\b(?:each|any|a) creature that {_STAYS}(?= must| makes| takes|\. failure)"
)
_APPEARS = re.compile(r"\bwhen (?:it|the [a-z]+) appears\b")
_LASTS = r"(?:lasts|remains|lingers|persists)\b"
_HOW_LONG = re.compile(
    rf"(?:,? (?:which|that|and|but) {_LASTS}| for \d+ minutes?\b| until the (?:start|end) of\b)(?:(?!\d+-foot).)*$"
)
_ONLY_DESCRIBES = re.compile(rf"\b(?:{_LASTS}|obscured|difficult terrain)")
_BEFORE_THE_TARGETS = re.compile(r",? and (?=each creature in that area)")
# A battle is fought on land, so of two sets of targets those that need water are left out.
_OR_IN_WATER = re.compile(
    r" (?:(?:outside|out of) (?:the )?water|on (?:dry )?land),? or"
    r" (?P<wet>[^.,]* (?:in (?:a body of |the )?water|underwater)),?(?= must| makes)"
)
_EVERYONE = re.compile(r"(?:^|(?<=\. ))every(?:one|body|thing)(?= within| in (?:an?|the|that) )")
_DIAMETER = re.compile(r"\b(\d{0,3}[02468])-foot[- ]diameter(?= sphere)")
# These lead to damage that needs no save or attack roll.
_DEALS = re.compile(
    r", dealing (?=\d)|\. the [a-z ]+ (?:deals (?=\d[^.]* to the target)|hits its target automatically[^.]* for )"
)
_THAT_ALWAYS_HITS = re.compile(
    r",? (?:that|which) (?:automatically|always|unerringly) (?:hits|strikes) (?=one|an? )"
)
_DEALT_TO_EACH = re.compile(
    r", dealing (?P<damage>\d[\w ()+-]* damage) to (?:each creature|all creatures)"
    r" (?P<where>in (?:the|that) (?:area|cone|line))(?=\. a successful)"
)
_UNERRINGLY = re.compile(r" to the target(?:, striking unerringly)?")
_NEEDS_A_HIT = re.compile(r"\b(?:on a|if \w+|when \w+) hits?\b|\battacks?\b(?! roll required)")
# This follows a save's DC, and leads to what a failure does.
_OR_ELSE = re.compile(r"(?: sav(?:e|ing throw),? or|[^.]*\. (?:on a fail(?:ure|ed save),?|failure:)) ")
_EACH_TURN = re.compile(
    r" at (?:the )?(?:start|beginning) of (?:each of (?:its|the target's) turns|its turn)\b"
)
_EACH_TURN_FIRST = re.compile(
    r"(?<=\. )(at the start of each of its turns),"
    r" ((?:the|a) [a-z]+ (?:target|creature) takes \d+ \([^()]*\) \w+ damage)"
)
# A monster can take a run-up on open ground.
_RUN_UP = re.compile(
    r"^(?P<aside>if (?:the [a-z ]+|[a-z]+) (?:jumps|moves) (?:at least )?\d+ (?:feet|ft)\+?"
    r"(?: as part of its move(?:ment)?)?),?(?= it can (?:then )?use this)"
)
_FOR_A_WHILE = re.compile(
    r"(?<=\.) (?P<aside>for \d+ minutes?(?: or until [a-z' ]+ concentration is broken)?),?(?= each creature that)"
)
_OTHER_SAVE = re.compile(rf"(?<=[a-z]) (?P<aside>or {ABILITY} saving throw \([a-z' ]+ choice\))")
_PUSHED_FIRST = re.compile(r" (?P<aside>is pushed [^.]*) and(?= must make)")
# These sentences may stand between a save and its damage, and say nothing of either.
_BEFORE_A_FAILURE = re.compile(
    r"(?<=saving throw\.) (?P<aside>(?:on a success|an? [a-z]+ (?:creature|target) fails)(?:(?!dc |damage).)*?)\."
    r"(?= on a fail(?:ure|ed save),)"
)
_SEVERAL_AREAS = re.compile(
    r"\b(?:up to )?(?P<count>two|three|four|five|six) (?:different |separate )?"
    r"(?P<area>point|\d+-foot cone|\d+-foot-radius sphere)s\b(?:, each(?: one)?(?= centered))?"
)
_SIZE_OF_EACH = re.compile(r"\b\d{1,3}(?=-foot cone|-foot-radius sphere| (?:feet|ft) of (?:a|each) point)")
_ANY_OF_THEM = re.compile(r"\bone (?:or more )?of these (?:cones|spheres)")
_THIN_WALL = re.compile(r"\bthe wall is [^.]*?\b1 foot thick[^.]*? up to (?P<long>\d{1,3}) feet long")
_CAUGHT_BY_A_WALL = re.compile(
    r"(?:when the wall appears, each creature (?:with)?in its (?:area|space) must make"
    r"|(?P<pushed>(?:when the wall appears, each|if the wall enters a) creature[^.]* is pushed .*)"
    r" the creature then makes) a $"
)
_FELLS_ON_A_FAILURE = re.compile(
    r"(?<=on a failure, a creature )drops to 0 (?:hit points|hp)(?=\. on a success, a creature takes \d)"
)
_FELLS_THE_WEAK = re.compile(
    r"(?P<aside>if the (?:target|creature) has \d+ hit points or fewer, it (?:dies|drops to 0 hit points))\."
    r" (?:otherwise, (?:the target|it)|it otherwise)(?= takes \d)"
)
_ON_A_SUCCESS = tuple(
    f"on a {success}, {who} takes "
    for success in ("success", "successful save")
    for who in ("it", "a creature", "the creature", "the target")
)
_PLAIN_DICE = re.compile(r"(\d+)d(\d+)")
_FIRST_FAILURE = re.compile(r"\bfirst (?=failure: \d)")
# With these words between a failed save and its damage, the damage may never come.
_MAY_NOT_COME = re.compile(r"\b(?:if|when|whenever|unless|fails|following|options?|start of|ends its)\b")


def in_usual_order(text: str, owner: str) -> str:
    """`text` is plain text. What is moved to its end is quoted from there, as any later effect is."""
    if not (rolls := rolls_in(text)):
        return text
    for reword in (
        _with_fall_as_damage,
        _with_half_in_words,
        _with_first_turn_now,
        _with_aside_last,
        _with_areas_joined,
        _with_wall_as_line,
    ):
        if (reworded := reword(text, rolls)) != text:
            return in_usual_order(reworded, owner)
    if choice := _OR_IN_WATER.search(text, 0, rolls[0].start):
        on_land = text[: choice.start()] + text[choice.end() :]
        return f"{in_usual_order(on_land, owner).rstrip('.')}. {choice['wet']}."
    if stays := _THOSE_WHO_STAY.search(text, 0, rolls[0].start):
        text = f"{text[: stays.start()]}each creature in that area{text[stays.end() :]}"
        text = _BEFORE_THE_TARGETS.sub(". ", text)
    text = _EVERYONE.sub("each creature", _FIRST_FAILURE.sub("", text))
    text = text.replace("if the target is a creature, it must", "the target must")
    text = _THAT_ALWAYS_HITS.sub(" at ", text)
    text = _DEALT_TO_EACH.sub(r". each creature \g<where> takes \g<damage>", text)
    text = _DIAMETER.sub(lambda across: f"{int(across[1]) // 2}-foot-radius", text)
    if saves := saves_in(text):
        start = sentence_start(text, saves[0].start())
        first, later = _parted(text[:start], owner, lasts=bool(stays or _APPEARS.search(text)))
        later += ["[later damage to a creature that enters the area or stays in it]"] if stays else []
        return ". ".join([*first, text[start:].rstrip("."), *later]) + "." if later else text
    if _DEALS.search(text) and not _NEEDS_A_HIT.search(text):
        return _UNERRINGLY.sub("", _DEALS.sub(". the target takes ", text, count=1))
    return text


def _with_fall_as_damage(text: str, rolls: list[Roll]) -> str:
    """A drop to 0 hit points is damage of the type that a success takes. One that only fells the weak is an aside."""
    if " 0 h" not in text and " dies." not in text:
        return text
    if weak := _FELLS_THE_WEAK.search(text, 0, rolls[0].end):
        return f"{text[: weak.start()]}the target{text[weak.end() :].rstrip('.')}. {weak['aside']}."
    return _FELLS_ON_A_FAILURE.sub(f"takes {FELLING_DAMAGE} {rolls[0].type} damage", text)


def _with_half_in_words(text: str, rolls: list[Roll]) -> str:
    """A success may be given half of the failure's dice, and not told to take half."""
    if len(rolls) != 2 or not text.endswith(_ON_A_SUCCESS, 0, rolls[1].start):
        return text
    full, less = (_PLAIN_DICE.fullmatch(roll.dice) for roll in rolls)
    if (
        full
        and less
        and rolls[0].type == rolls[1].type
        and (int(full[1]), full[2]) == (2 * int(less[1]), less[2])
    ):
        return f"{text[: rolls[1].start]}half as much damage{text[rolls[1].end :]}"
    return text


def _with_aside_last(text: str, rolls: list[Roll]) -> str:
    """Moves the first aside that stands before the damage to the end."""
    for pattern in (_RUN_UP, _FOR_A_WHILE, _OTHER_SAVE, _PUSHED_FIRST, _BEFORE_A_FAILURE):
        if found := pattern.search(text, 0, rolls[0].start):
            kept = " saving throw" if pattern is _OTHER_SAVE else ""
            return (
                f"{text[: found.start()]}{kept}{text[found.end() :].rstrip('.')}. {found['aside']}.".strip()
            )
    return text


def _with_areas_joined(text: str, rolls: list[Roll]) -> str:
    """Several spheres or cones are one that covers as much ground, as meteor swarm's are on the list of spells."""
    lead, rest = text[: rolls[0].start], text[rolls[0].start :]
    several = _SEVERAL_AREAS.search(lead)
    if not several or len(_SIZE_OF_EACH.findall(lead)) != 1 or len(_SEVERAL_AREAS.findall(lead)) != 1:
        return text
    scale = math.sqrt(CARDINALS[several["count"]])
    lead = _SEVERAL_AREAS.sub(r"a \g<area>", lead)
    lead = _SIZE_OF_EACH.sub(lambda size: str(round(int(size[0]) * scale)), lead)
    lead = _ANY_OF_THEM.sub("that area", lead).replace("each point", "that point")
    return f"{lead}{rest.rstrip('.')}. [placing its {several['count']} areas apart]."


def _with_wall_as_line(text: str, rolls: list[Roll]) -> str:
    """A thin wall stands in one row of squares, and hurts those who are there when it appears."""
    wall = _THIN_WALL.search(text, 0, rolls[0].start)
    saves = saves_in(text[: rolls[0].start]) if wall else []
    whom = _CAUGHT_BY_A_WALL.search(text, 0, saves[0].start()) if len(saves) == 1 else None
    if not (wall and whom and wall.end() < whom.start()):
        return text
    # Whatever it needs in order to raise the wall stays in front.
    caught = f"each creature in a {wall['long']}-foot line must make a {text[whom.end() :].rstrip('.')}"
    return (
        f"{text[: wall.start()]}{caught}. {text[wall.start() : whom.start()]}{whom['pushed'] or ''}".strip()
    )


def _with_first_turn_now(text: str, rolls: list[Roll]) -> str:
    """A creature that fails its save cannot escape the damage at the start of its next turn, so that counts."""
    if (reordered := _EACH_TURN_FIRST.sub(r"\2 \1", text)) != text:
        return reordered
    first = added_together(text, rolls)[0]
    start, end = first[0].start, first[-1].end
    each_turn = _EACH_TURN.match(text, end)
    saves = saves_in(text[:start]) if each_turn else []
    fails = _OR_ELSE.match(text, saves[0].end(), start) if len(saves) == 1 else None
    if not (each_turn and fails) or halves_damage(text):
        return text
    lead = text[: fails.end()]
    # One that saves as its turn starts has that turn in which to get free.
    if "starts its turn" in lead or _MAY_NOT_COME.search(text, len(lead), start):
        return text
    later = f"{text[len(lead) : each_turn.end()]} [after the first]{text[each_turn.end() :]}"
    return f"{lead}take {text[start:end]}. {later}"


def _parted(lead: str, owner: str, lasts: bool) -> tuple[list[str], list[str]]:
    """Parts the sentences before the save from their asides: harm to the monster, and how long an area lasts."""
    first, later = [], []
    for sentence in filter(None, lead.split(". ")):
        has_shape = shape_in(sentence)
        # A measure that is not a known shape may be the area's true size.
        may_last = lasts and (has_shape or " feet" not in sentence)
        hurts_itself = rolls_in(sentence) and words_in(sentence, owner).startswith("it takes")
        if hurts_itself or (may_last and not has_shape and _ONLY_DESCRIBES.search(sentence)):
            later.append(sentence)
        elif may_last and (how_long := _HOW_LONG.search(sentence)):
            first.append(sentence[: how_long.start()])
            later.append(how_long[0].strip(", "))
        else:
            first.append(sentence)
    return first, later
