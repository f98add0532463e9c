"""A 5E battle from a plan, with every die rolled in plain Python. Like `die_by_die`, it uses nothing from xlrules."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from benchmarks.die_by_die import MONSTERS, Area, Attack, Creature, Monster, Part, Troop, hit, take_turn


@dataclass(frozen=True)
class Row:
    """A row of the plan. `target` is a place on the other side, and `morale` is a bonus on the save."""

    count: int
    monster: Monster
    rear: bool = False
    cover: int = 0
    target: int | None = None
    frontage: int | None = None
    arrives: int = 1
    morale: int | None = None


class Unit(Troop):
    def __init__(self, row: Row, dice: random.Random) -> None:
        monster = replace(row.monster, ac=row.monster.ac + row.cover, dex=row.monster.dex + row.cover)
        super().__init__(row.count, monster, dice)
        self.row, self.fled = row, 0
        # These are set at the start of each round.
        self.number, self.sheltered, self.room_left = 0, False, 0


def _pick(unit: Unit, enemy: Sequence[Unit], open_to_it: Sequence[Unit], lot: float) -> Unit | None:
    """Its target if that is open to it, or else the unit of the enemy creature that the lot falls on."""
    if unit.row.target is not None and enemy[unit.row.target] in open_to_it:
        return enemy[unit.row.target]
    place = lot * sum(one.number for one in open_to_it)
    for one in open_to_it:
        place -= one.number
        if place < 0:
            return one
    return None


def _on_the_field(side: Sequence[Unit]) -> list[Unit]:
    return [one for one in side if one.number and one.creatures]


def _uses_area(unit: Unit, creature: Creature, enemy: Sequence[Unit], dice: random.Random) -> bool:
    area = unit.monster.area
    if not (area and creature.charged and creature.uses):
        return False
    worth_it = [one for one in _on_the_field(enemy) if len(one.creatures) >= area.worth_it]
    named = [] if unit.row.target is None else _on_the_field([enemy[unit.row.target]])
    target = _pick(unit, enemy, named or worth_it, dice.random())
    if target is None or target not in worth_it:
        return False
    creature.charged, creature.uses = False, creature.uses - 1
    target.suffer_area(area)
    return True


def _attack(unit: Unit, attackers: int, enemy: Sequence[Unit], allies: bool, dice: random.Random) -> None:
    monster, offset, at_first = unit.monster, dice.random(), _on_the_field(enemy)
    named = None if unit.row.target is None else enemy[unit.row.target]
    front = [one for one in at_first if not one.sheltered and one.room_left]
    for place in range(attackers):
        lot, there = (place + offset) / attackers, _on_the_field(enemy)
        routine: Sequence[Attack] = monster.bow
        target = None
        if not (unit.sheltered or (monster.bow and named in there and named and named.sheltered)):
            in_reach = [one for one in there if not one.sheltered and one.room_left]
            target = _pick(unit, enemy, front, lot)
            target = target if target in in_reach else _pick(unit, enemy, in_reach, dice.random())
        if target:
            target.room_left, routine = target.room_left - 1, monster.routine
        else:
            target = _pick(unit, enemy, at_first, lot)
            target = target if target in there else _pick(unit, enemy, there, dice.random())
        for attack in routine:
            if target and not target.creatures:
                reached = [one for one in _on_the_field(enemy) if routine is monster.bow or not one.sheltered]
                target = _pick(unit, enemy, reached, dice.random())
            if target:
                take_turn(monster, [attack], [target], allies, 0)


def battle(a: Sequence[Row], b: Sequence[Row], dice: random.Random) -> tuple[int, list[Unit], int]:
    """Gives 1 if A wins, -1 if B does and 0 for a draw; then every unit as it ended; then the rounds fought."""
    sides = [[Unit(row, dice) for row in side] for side in (a, b)]
    everyone, rounds = [*sides[0], *sides[1]], 0

    def fighting() -> list[bool]:
        return [any(one.creatures for one in side) for side in sides]

    while all(fighting()):
        rounds += 1
        for one in everyone:
            one.number, one.room_left = len(one.creatures) if one.row.arrives <= rounds else 0, one.room
        for side in sides:
            for one in side:
                one.sheltered = one.row.rear and any(other.number and not other.row.rear for other in side)
        acting = {one: one.creatures[: one.number][: one.row.frontage] for one in everyone}
        for side, enemy in (sides, sides[::-1]):
            attackers = [sum(not _uses_area(one, each, enemy, dice) for each in acting[one]) for one in side]
            for one, count in zip(side, attackers, strict=True):
                _attack(one, count, enemy, sum(other.number for other in side) >= 2, dice)
        goes_on = all(fighting())
        for one in everyone:
            one.end_round()
            left, bonus = len(one.creatures), one.row.morale
            checks = goes_on and 0 < left < one.number and 2 * left <= one.row.count
            if checks and bonus is not None and dice.randint(1, 20) + bonus < 10:
                one.fled, one.creatures = left, []
    a_stands, b_stands = fighting()
    return a_stands - b_stands, everyone, rounds


def _shooter(ac: int, hp: int, routine: Sequence[Attack], dex: int) -> Monster:
    return Monster(ac, hp, routine, routine, dex=dex)


# The 5E example's plan, for timing. This loop has no spell attacks, so the cleric's guiding bolt is a weapon here.
_FIREBALL = Area(Part(8, 6, 0, "fire"), 3.1416 * 20**2, 15, uses=4)
TOWN = [
    Row(1, replace(_shooter(16, 52, [hit(7, 1, 6, 4, "piercing")], 7), sneak_dice=4), True, 2, target=0),
    Row(1, _shooter(18, 52, [hit(7, 4, 6, 0, "radiant")], 0), cover=2),
    Row(1, Monster(18, 67, [hit(7, 2, 6, 4, "slashing")] * 2, dex=1), cover=2),
    Row(1, replace(_shooter(15, 44, [hit(7, 2, 10, 0, "fire")], 2), area=_FIREBALL), True, 2),
    Row(40, _shooter(13, 16, [hit(4, 1, 8, 2, "piercing")] * 2, 2), True, 5, morale=1),
    Row(150, MONSTERS["guard"], cover=2, morale=7),
]
_CLUB, _ROCK = hit(8, 3, 8, 5, "bludgeoning"), hit(8, 3, 10, 5, "bludgeoning")
RAIDERS = [
    Row(1, MONSTERS["young red dragon"], arrives=3),
    Row(2, Monster(13, 105, [_CLUB] * 2, [_ROCK], "huge", dex=-1), rear=True),
    Row(12, Monster(11, 59, [hit(6, 2, 8, 4, "bludgeoning")], size="large", dex=-1), morale=-2),
    Row(300, Monster(13, 15, [hit(5, 1, 12, 3, "slashing")], dex=1), frontage=80, morale=0),
]
