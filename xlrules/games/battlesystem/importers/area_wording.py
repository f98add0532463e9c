"""Rewords the rarer kinds of area, so that the targets and their first damage come before everything else."""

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

_THE_AREA = r"(?:it|(?:the|this|that) (?:[a-z']+ )?[a-z]+)"
_ENTERS = rf"(?:enters|moves into) {_THE_AREA}(?: for the first time(?: on a turn)?)?"
_STARTS_THERE = rf"starts its turn (?:there|in(?:side)? {_THE_AREA})"
_STAYS = rf"(?:{_ENTERS} or {_STARTS_THERE}|{_STARTS_THERE}(?: or {_ENTERS})?)"
# Those who are in such an area when it appears cannot leave it before their turns start.
_THOSE_WHO_STAY = re.compile(
    rf"\bwhen(?:ever)? a creature(?: other than the [a-z ]+?)? {_STAYS}, (?:it|th(?:e|at) creature)(?= must| takes)"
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
_DIAMETER = re.compile(r"\b(\d{0,3}[02468])-foot[- ]diameter(?= sphere)")
# These lead to damage that needs no save or attack roll.
_DEALS = re.compile(
    r", dealing (?=\d)|\. the [a-z ]+ (?:deals (?=\d[^.]* to the target)|hits its target automatically[^.]* for )"
)
_UNERRINGLY = re.compile(r" to the target(?:, striking unerringly)?")
_NEEDS_A_HIT = re.compile(r"\b(?:on a|if \w+|when \w+) hits?\b|\battacks?\b(?! roll required)")
# This follows a save's DC, and leads to what a failure does.
_OR_ELSE = re.compile(r"(?: sav(?:e|ing throw),? or|[^.]*\. (?:on a fail(?:ure|ed save),?|failure:)) ")
_EACH_TURN = re.compile(r" at (?:the )?(?:start|beginning) of (?:each of its turns|its turn)\b")
# A monster can take a run-up on open ground.
_RUN_UP = re.compile(
    r"^(?P<aside>if (?:the [a-z ]+|[a-z]+) (?:jumps|moves) (?:at least )?\d+ (?:feet|ft)\+?"
    r"(?: as part of its move(?:ment)?)?),?(?= it can (?:then )?use this)"
)
_OTHER_SAVE = re.compile(rf"(?<=[a-z]) (?P<aside>or {ABILITY} saving throw \([a-z' ]+ choice\))")
_PUSHED_FIRST = re.compile(r" (?P<aside>is pushed [^.]*) and(?= must make)")
# These sentences may stand between a save and its damage, and say nothing of either.
_BEFORE_A_FAILURE = re.compile(
    r"(?<=saving throw\.) (?P<aside>(?:on a success|an? [a-z]+ (?:creature|target) fails)(?:(?!dc |damage).)*?)\."
    r"(?= on a fail(?:ure|ed save),)"
)
# With these words between a failed save and its damage, the damage may never come.
_MAY_NOT_COME = re.compile(r"\b(?:if|when|whenever|unless|fails|following|options?|start of|ends its)\b")


def in_usual_order(text: str, owner: str) -> str:
    """`text` is plain text. What is moved to its end is quoted from there, as any later effect is."""
    if not (rolls := rolls_in(text)):
        return text
    if (reworded := _with_asides_last(_with_first_turn_now(text, rolls), rolls[0].start)) != text:
        return in_usual_order(reworded, owner)
    if choice := _OR_IN_WATER.search(text, 0, rolls[0].start):
        on_land = text[: choice.start()] + text[choice.end() :]
        return f"{in_usual_order(on_land, owner).rstrip('.')}. {choice['wet']}."
    if stays := _THOSE_WHO_STAY.search(text, 0, rolls[0].start):
        text = f"{text[: stays.start()]}each creature in that area{text[stays.end() :]}"
        text = _BEFORE_THE_TARGETS.sub(". ", text)
    text = _DIAMETER.sub(lambda across: f"{int(across[1]) // 2}-foot-radius", text)
    if saves := saves_in(text):
        start = sentence_start(text, saves[0].start())
        first, later = _parted(text[:start], owner, lasts=bool(stays or _APPEARS.search(text)))
        later += ["later damage to a creature that enters the area or stays in it"] if stays else []
        return ". ".join([*first, text[start:].rstrip("."), *later]) + "." if later else text
    if _DEALS.search(text) and not _NEEDS_A_HIT.search(text):
        return _UNERRINGLY.sub("", _DEALS.sub(". the target takes ", text, count=1))
    return text


def _with_asides_last(text: str, damage: int) -> str:
    """Moves the first aside that stands before the damage to the end."""
    for pattern in (_RUN_UP, _OTHER_SAVE, _PUSHED_FIRST, _BEFORE_A_FAILURE):
        if found := pattern.search(text, 0, damage):
            kept = " saving throw" if pattern is _OTHER_SAVE else ""
            return (
                f"{text[: found.start()]}{kept}{text[found.end() :].rstrip('.')}. {found['aside']}.".strip()
            )
    return text


def _with_first_turn_now(text: str, rolls: list[Roll]) -> str:
    """A creature that fails its save cannot escape the damage at the start of its next turn, so that counts."""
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
    return f"{lead}take {text[start:end]}. {text[len(lead) : end]} on later turns{text[each_turn.end() :]}"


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
