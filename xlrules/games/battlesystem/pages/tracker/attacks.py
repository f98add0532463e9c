"""A row's attack: the routine that is used, the AC that it must hit, and how many can make it."""

from dataclasses import replace

from xlrules.engine import Number, Text, least, total, when, when_first, words, words_first
from xlrules.games.battlesystem.pages.tracker import changes, entries, fighters, powers, ranks
from xlrules.games.battlesystem.pages.tracker.entries import attacker, is_attack, log, table, target
from xlrules.games.battlesystem.rules import bestiary, room, strikes, units
from xlrules.games.battlesystem.rules.attacks_on import AttacksOn
from xlrules.games.battlesystem.rules.cover import behind_cover
from xlrules.games.battlesystem.rules.damage_types import DefenceTexts, Multipliers
from xlrules.games.battlesystem.rules.routines import AttackColumns, AttackRules, RoutineAttack, routine
from xlrules.model.lineup import MORE_THAN_ANY_ROSTER

attackers_profile, _listed = fighters.profile(attacker), fighters.profile(target)
cover = table.step(
    "targets_cover", when(entries.cover_row > 0, entries.cover, changes.cover(target, table.row))
)
# The rules take an AC and the routine's own bonuses, so whatever else helps the attacker comes off the AC.
_helped = entries.bonus.otherwise(0) + changes.attack_bonus_gained(attacker, table.row)
_ac = table.step(
    "ac_to_hit",
    behind_cover(_listed.ac, cover)
    + entries.ac_change.otherwise(0)
    + changes.ac_gained(target, table.row)
    - _helped,
)


def _attack_made(own: RoutineAttack, monsters: AttackColumns) -> AttackRules:
    unit, row = attacker.roster_row, ranks.routine_row
    return AttackRules(
        words(row > 0, monsters.name.at(row), own.name.at(unit)),
        when(row > 0, monsters.count.at(row), own.count.at(unit)),
        when(row > 0, monsters.bonus.at(row), own.bonus.at(unit)),
        words(row > 0, monsters.dice.at(row), own.damage.at(unit)),
    )


defences = DefenceTexts(
    *(fighters.text(target, one) for one in (units.resistances, units.immunities, units.vulnerabilities))
)
uses_weapon = is_attack & entries.spell_row.equals(0)
# Any other damage is taken to be a spell's, or a breath's.
multipliers = Multipliers(
    table, defences, words(uses_weapon, fighters.text(attacker, units.weapons), "magical")
)
_written = list(map(_attack_made, units.attacks, bestiary.attacks))
_routine = routine(table, _written, few_cells=True)
made = AttacksOn(
    multipliers,
    _routine,
    # A routine that the DM has picked is never swapped for another.
    words(uses_weapon & ~entries.attacks_as.given, fighters.text(attacker, units.other_attacks_in_use)),
    _ac,
)
made.check_entries(log.attacker.typed)
numbers = [strikes.AttackNumbers(one.count, one.bonus, one.mean, one.static) for one in made.attacks]

_edge = when(entries.advantage.given, when(entries.advantage.is_("advantage"), 1, -1))
_worth = strikes.advantage_as_a_bonus(_ac - made.attacks[0].bonus)
targets_profile = replace(_listed, ac=table.step("ac_for_a_unit", _ac - _edge * _worth))

_room = when(ranks.needs_room, room.room_around_a_size(target.count, fighters.size(target)), attacker.count)
most_attackers = table.step(
    "most_attackers", entries.creatures.otherwise(least(changes.frontage(attacker, table.row), _room))
)

# A creature's d20 rows in one round go through its routine in order, and then start it again.
_turn = table.step(
    "turn", when(entries.is_single & uses_weapon, entries.typed_round * MORE_THAN_ANY_ROSTER + attacker.row)
)
in_routine = total(*(one.count for one in made.attacks))
_earlier = table.one.sum_between(_turn, _turn, table.row, 1, table.row - 1)
nth = table.step("nth_attack", _earlier - in_routine * _earlier.over(in_routine).rounded_down() + 1)
_is_among = [nth <= total(*(one.count for one in made.attacks[: last + 1])) for last in range(len(numbers))]


def _of_this_attack(first: Text, further: list[Text], spell: Text) -> Text:
    return words(uses_weapon, words_first(list(zip(_is_among, [first, *further], strict=True))), spell)


single_name = _of_this_attack(
    made.attacks[0].name, [one.name.otherwise("Strike") for one in _written[1:]], powers.spell_name
)
# This is the damage that the row's Amount was rolled on, for one creature's attack or for an area.
damage = table.text_step(
    "damage_rolled",
    _of_this_attack(made.attacks[0].dice, [one.unconditional for one in _routine[1:]], powers.damage),
)
_bonuses: list[Number] = [one.bonus for one in made.attacks]
_bonus = when(uses_weapon, when_first(list(zip(_is_among, _bonuses, strict=True)), 0), powers.attack_bonus)
d20_needed = table.step("d20_needed", strikes.lowest_hit(_ac - _bonus))
hits = entries.d20.otherwise(0) >= d20_needed
