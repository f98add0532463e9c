"""The areas of an action whose effects come at random or in turn, such as eye rays or roars."""

import re

from xlrules.games.battlesystem.importers.area_targets import shape_in
from xlrules.games.battlesystem.importers.areas import read_options
from xlrules.games.battlesystem.importers.entries import is_multiattack
from xlrules.games.battlesystem.importers.stat_block import Entry, StatBlock
from xlrules.games.battlesystem.importers.wording import Remarks, limit_in, plain, rolls_in, short_name
from xlrules.games.battlesystem.rules.notation import Area
from xlrules.rosters.files.prose import CARDINALS

_NUMBERED = re.compile(r"(?:^|(?<=[\n.:]))[\s•*]*\d\d?[.:] \**([A-Z][\w' -]{2,40})[.:]\**\s")
_PICKED_BY_CHANCE = re.compile(r"\brandom|\broll (?:an? |1)d\d")
_SO_MANY = re.compile(r"\b(two|three|four) (?:of the following|random)")
_AT_ONE_TARGET = re.compile(r"\b(?:target|creature)s? (?:that )?(?:it|he|she) can see within (\d+) feet")
_FIRST_TO_THIRD = re.compile(
    r"(?s)(?P<lead>.*?)\bFirst (?P<name>[A-Z]\w+)\..*\bThird (?P=name)\.\W*(?P<last>.*)"
)
_THOSE_WHO_SAVE = re.compile(r"(Each creature [^.]*) must make a saving throw\.")
_FACES = 6


def read_effects(action: Entry, block: StatBlock, form: str, remarks: Remarks) -> list[Area]:
    """Gives none for any other action, or if no effect is an area."""
    if not any(mark in action.text for mark in ("2.", "2:", "Third")):
        return []
    own = Remarks()
    effects = _at_random(action, block, own) or _in_turn(action, own)
    areas = [area for effect in effects for area in read_options(effect, form, own, block.name)]
    if areas:
        remarks.add(own)
    return areas


def _at_random(action: Entry, block: StatBlock, remarks: Remarks) -> list[Entry]:
    """A fight uses one area a round, so each effect recharges about as often as it would be picked."""
    lead, *listed = _NUMBERED.split(action.text)
    lead, name = plain(lead), short_name(action.name)
    effects = list(map(Entry, listed[::2], listed[1::2]))
    is_by_chance, several = _PICKED_BY_CHANCE.search(lead), _SO_MANY.search(lead)
    if not (effects[1:] and (is_by_chance or several) and limit_in(action.name).every_round):
        return []
    if rolls_in(lead):
        return []
    picks = (CARDINALS[several[1]] if several else 1) * _uses_a_round(name, block)
    faces = max(1, round(_FACES * picks / len(effects))) if is_by_chance else _FACES
    limit = f" (Recharge {_FACES + 1 - faces}-{_FACES})" if faces < _FACES else ""
    how = "each recharging about as often as it is picked" if limit else "whichever is best"
    remarks.notices.append(f"of the effects of its {name}, one a round counts, {how}.")
    reach = _AT_ONE_TARGET.search(lead)
    aim = f"It targets one creature it can see within {reach[1]} feet of it. " if reach else ""
    return [
        Entry(one.name + limit, one.text if _has_an_area(one.text) else aim + one.text) for one in effects
    ]


def _has_an_area(text: str) -> bool:
    words = plain(text)
    shape = shape_in(words[: rolls[0].start]) if (rolls := rolls_in(words)) else None
    return bool(shape and shape.square_feet)


def _uses_a_round(name: str, block: StatBlock) -> int:
    said = " ".join(plain(entry.text) for entry in filter(is_multiattack, block.actions))
    found = re.search(rf"\buses (?:its )?{re.escape(name.lower())} (twice|three times|four times)", said)
    return CARDINALS[found[1].replace("twice", "two").split()[0]] if found else 1


def _in_turn(action: Entry, remarks: Remarks) -> list[Entry]:
    """Of three uses that differ, such as a sphinx's roars, the third is counted if only it deals damage."""
    found = _FIRST_TO_THIRD.match(action.text)
    if not found or rolls_in(plain(action.text[: found.start("last")])):
        return []
    name, last = found["name"], found["last"]
    if whom := _THOSE_WHO_SAVE.search(found["lead"]):
        last = last.replace("Each creature", whom[1], 1)
    remarks.left_out += [f"First {name}", f"Second {name}", f"Third {name} (waiting for the other two)"]
    remarks.notices.append(f"its Third {name} counts at once, though it must use the other two first.")
    return [Entry(f"Third {name} (1/Day)", last)]
