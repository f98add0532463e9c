"""The hit tables and a plain fight for the LAMBDAs, from the same rules as the match-up sheets and the odds."""

from collections.abc import Sequence

from xlrules.engine import (
    Column,
    Expression,
    Number,
    Table,
    Text,
    any_of,
    join,
    least,
    total,
    when,
    words,
    words_first,
)
from xlrules.engine.dice import parse_dice
from xlrules.engine.operations import NAME_KEY
from xlrules.games.battlesystem.functions import AT_LEAST
from xlrules.games.battlesystem.rules import crt, fight, house_rules, room, units
from xlrules.games.battlesystem.rules.attacks_on import AttacksOn
from xlrules.games.battlesystem.rules.damage_types import DefenceTexts, Multipliers
from xlrules.games.battlesystem.rules.kinds import NONE
from xlrules.games.battlesystem.rules.routines import AttackRules, routine
from xlrules.games.battlesystem.rules.strikes import AttackNumbers
from xlrules.model.roll_tables import ATTACKER, DEFENDER, Duel, RollTable, RollTables

_Columns = list[tuple[Text | str, Expression | str]]

_pair = Table("attacker_and_defender", rows=[{}])
_figures: dict[Column, Expression] = {}


def _figure(rule: Number) -> Number:
    given = _pair.given(f"figure_{len(_figures) + 1}")
    _figures[given] = rule
    return given


_PROFILE = units.count, units.ac, units.hp, units.hit_dice, units.ratio, units.ratio_modifier, units.figures
_attacker, _defender = (
    fight.Profile(*(_figure(one.at(row)) for one in _PROFILE)) for row in (ATTACKER, DEFENDER)
)
_lines = units.resistances, units.immunities, units.vulnerabilities
_defences = DefenceTexts(*(words(house_rules.monster_traits, line.at(DEFENDER)) for line in _lines))
_own = [
    AttackRules(
        one.name.at(ATTACKER), one.count.at(ATTACKER), one.bonus.at(ATTACKER), one.damage.at(ATTACKER)
    )
    for one in units.attacks
]
_made = AttacksOn(
    Multipliers(_pair, _defences, units.weapons.at(ATTACKER)),
    routine(_pair, _own),
    units.other_attacks_in_use.at(ATTACKER),
    units.ac.at(DEFENDER),
)
_numbers = [
    AttackNumbers(*map(_figure, (one.count, one.bonus, one.mean, one.static))) for one in _made.attacks
]
_UNREAD = "It needs another attack here. Write its Other attacks as in 2 x Longbow +4 1d8+2 piercing."


def _for_each_attack(label: str, figures: Sequence[Number]) -> _Columns:
    """A column for each attack that is made, numbered from the second on. With none, the first one stands."""
    is_made = [when(one.count > 0) for one in _numbers]
    columns: _Columns = [(words((is_made[0] > 0) | total(*is_made).equals(0), label), figures[0])]
    for place in range(1, len(figures)):
        number = total(*is_made[: place + 1])
        columns.append(
            (words(is_made[place] > 0, words(number > 1, join(f"{label} ", number), label)), figures[place])
        )
    return columns


def _roll_table(function: str, method: str, dice: str) -> RollTable:
    rolls, by_crt = parse_dice(dice).distribution(), method == "crt"
    rows = zip(rolls.outcomes.tolist(), rolls.chances.tolist(), strict=True)
    table = Table(f"rolls_of_{dice}", rows=[{"roll": roll, "chance": chance} for roll, chance in rows])
    roll, chance = table.given("roll"), table.given("chance")
    attack = fight.UnitAttack(table, _attacker, _attacker.count, _numbers, _defender, roll)
    dealt = fight.wounds_dealt(table, _defender, attack.hit_dice) if by_crt else attack.hit_points
    unhurt = fight.Standing(_defender, by_crt, _pair.given(f"hurt_by_{method}", default=0))
    after = fight.Aftermath(table, unhurt, dealt).after
    kills = table.step("kills", after.creatures_lost)
    columns: _Columns = [("Roll", roll), ("Chance", chance)]
    if not by_crt:
        columns += [*_for_each_attack("Hit share", attack.shares), ("Damage", dealt), ("Kills", kills)]
        return RollTable(function, method, table, "", columns, chance, kills)
    columns += [
        *_for_each_attack("Row", attack.rows),
        ("Hit dice", attack.hit_dice),
        ("Figures lost", after.figures_lost),
        ("Wound", when(after.has_wounded_figure)),
        ("Kills", kills),
        (crt.title, ""),
    ]
    lacks = "It has no Hit dice, which the CRT needs."
    problems = [
        (_attacker.lacks_ratio, f"attacker: {lacks}"),
        (_defender.lacks_hit_dice, f"defender: {lacks}"),
    ]
    table.only_if = ~(_attacker.lacks_ratio | _defender.lacks_hit_dice)
    return RollTable(function, method, table, words_first(problems), columns, chance, kills)


def _duel() -> Duel:
    """A plain fight by 3d6. Python alone knows when to use an area or a spell, and who shoots for lack of room."""
    table = Table("one_round", rows=[{}])
    roll, standing, hurt, frontage = map(table.given, ("roll", "standing", "hurt", "frontage"))
    attackers = when(frontage > 0, least(frontage, standing), standing)
    attack = fight.UnitAttack(table, _attacker, attackers, _numbers, _defender, roll)
    after = fight.Aftermath(table, fight.Standing(_defender, False, hurt), attack.hit_points).after
    powers = (Text(NAME_KEY, one.at(ATTACKER)) for one in (units.area, units.spells))
    has_powers = house_rules.monster_traits & any_of(one.given & ~one.equals(NONE) for one in powers)
    space = room.room_around_a_size(units.count.at(DEFENDER), units.creature_size.at(DEFENDER))
    is_crowded = frontage.equals(0) & (_attacker.count > _figure(space))
    problems = [
        (_figure(when(has_powers)) > 0, "A LAMBDA cannot count its areas or spells. Use xlwings."),
        (is_crowded, 'Not all of them may have room to attack. Give a frontage, or "all".'),
    ]
    given = roll, standing, hurt, frontage
    return Duel(
        "BS_BATTLE", "3d6", 3, *given, words_first(problems), _defender.count, after.hurt, after.creatures
    )


_EXAMPLES: dict[str, Sequence[str | float]] = {
    "BS_KILL_CHANCE": ("12 hill giants", "200 guards", 15, "3d6"),
    "BS_BATTLE": ("132 guards", "12 hill giants", "", "3d6"),
}
_TABLES = [_roll_table("BS_HIT_TABLE", "3d6", "3d6"), _roll_table("BS_CRT_ODDS", "crt", "2d6")]
ROLL_TABLES = RollTables(
    _figures, words(_made.has_unread_entry, _UNREAD), _TABLES, "BS_KILL_CHANCE", AT_LEAST, _duel(), _EXAMPLES
)
