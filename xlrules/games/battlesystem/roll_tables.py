"""The hit tables and a plain fight for the LAMBDAs, from the same rules as the match-up sheets and the odds."""

from collections.abc import Sequence

from xlrules.engine import (
    Column,
    Condition,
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
from xlrules.engine.operations import NAME_KEY, TRIM
from xlrules.games.battlesystem.functions import AT_LEAST
from xlrules.games.battlesystem.rules import bestiary, crt, fight, house_rules, room, units
from xlrules.games.battlesystem.rules.attacks_on import AttacksOn
from xlrules.games.battlesystem.rules.damage_types import DefenceTexts, Multipliers
from xlrules.games.battlesystem.rules.kinds import NONE
from xlrules.games.battlesystem.rules.routines import AttackRules, routine
from xlrules.games.battlesystem.rules.strikes import AttackNumbers
from xlrules.model.roll_tables import ATTACKER, DEFENDER, Duel, Repeats, RollTable, RollTables

_Columns = list[tuple[Text | str, Expression | str]]

_pair = Table("attacker_and_defender", rows=[{}])
_figures: dict[Column, Expression] = {}


def _figure(rule: Number) -> Number:
    given = _pair.given(f"figure_{len(_figures) + 1}")
    _figures[given] = rule
    return given


def _text_figure(rule: Text) -> Text:
    given = _pair.given_text(f"figure_{len(_figures) + 1}")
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
_LACKS_HIT_DICE = "It has no Hit dice, which the CRT needs."


def _notes() -> Text:
    """Names what is left out. It lists every trait, since only Python knows which can matter in one round."""
    lines = []
    for row, held in (
        (ATTACKER, (units.traits, units.area, units.spells, units.legendary)),
        (DEFENDER, (units.traits,)),
    ):
        traits, *others = (Text(NAME_KEY, one.at(row)) for one in held)
        things = [words(traits.given & ~traits.equals(NONE), join("; ", units.traits.at(row)))]
        things += [
            words(one.given & ~one.equals(NONE), f"; {noun}")
            for one, noun in zip(others, ("areas", "spells", "legendary attacks"), strict=False)
        ]
        listed = _pair.text_step(f"left_out_{row}", join("", *things))
        name = units.listing.names.at(row)
        lines.append(words(listed.given, join("Left out, for ", name, ": ", listed.without_first(2), ". ")))
    return _text_figure(Text(TRIM, join(*lines)))


_can_hurt = any_of(one.count * one.mean > 0 for one in _numbers)
_note = Text(TRIM, join(words(~_can_hurt, "It has no attack that can hurt them. "), _notes()))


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
        columns.append((_note, ""))
        return RollTable(function, method, table, "", columns, chance, kills)
    columns += [
        *_for_each_attack("Row", attack.rows),
        ("Hit dice", attack.hit_dice),
        ("Figures lost", after.figures_lost),
        ("Wound", when(after.has_wounded_figure)),
        ("Kills", kills),
        (join(crt.title, words(_note.given, ". "), _note), ""),
    ]
    problems = [
        (_attacker.lacks_ratio, f"attacker: {_LACKS_HIT_DICE}"),
        (_defender.lacks_hit_dice, f"defender: {_LACKS_HIT_DICE}"),
    ]
    table.only_if = ~(_attacker.lacks_ratio | _defender.lacks_hit_dice)
    return RollTable(function, method, table, words_first(problems), columns, chance, kills)


def _room() -> tuple[Number, Condition]:
    """How many have room to attack, and whether that is in doubt because the others may have something to shoot."""
    others = Text(NAME_KEY, units.other_attacks_in_use.at(ATTACKER))
    entries = when(others.given & ~others.equals(NONE), 1 + _times_in(others, "⁏"))
    in_melee = total(*(_times_in(others, f", {reach}") for reach in room.NEED_ROOM))
    made = [
        (one.count.at(ATTACKER) > 0, reach.at(ATTACKER))
        for one, reach in zip(units.attacks, units.ranges, strict=True)
    ]
    may_shoot = any_of(is_made & ~any_of(map(reach.equals, room.NEED_ROOM)) for is_made, reach in made)
    space = room.room_around_a_size(units.count.at(DEFENDER), units.creature_size.at(DEFENDER))
    return _figure(space), _figure(when(~house_rules.monster_traits | may_shoot | (entries > in_melee))) > 0


def _times_in(text: Text, part: str) -> Number:
    return (text.length - text.swapped(part, "").length) / len(part)


_space, _may_shoot = _room()
_powers = (Text(NAME_KEY, one.at(ATTACKER)) for one in (units.area, units.spells))
_has_powers = (
    _figure(when(house_rules.monster_traits & any_of(one.given & ~one.equals(NONE) for one in _powers))) > 0
)
_title = _text_figure(join(units.count.at(ATTACKER).grouped(), " ", units.listing.names.at(ATTACKER)))
_given = Table("one_round_given", rows=[{}])
_roll, _standing, _hurt, _frontage = map(_given.given, ("roll", "standing", "hurt", "frontage"))


def _duel(method: str, dice: int, note: str) -> Duel:
    """A plain fight. Python alone knows when to use an area or a spell, and who shoots for lack of room."""
    table, by_crt = Table(f"one_round_by_{method}", rows=[{}]), method == "crt"
    attackers = least(when(_frontage > 0, _frontage, _space), _standing)
    attack = fight.UnitAttack(table, _attacker, attackers, _numbers, _defender, _roll)
    dealt = fight.wounds_dealt(table, _defender, attack.hit_dice) if by_crt else attack.hit_points
    after = fight.Aftermath(table, fight.Standing(_defender, by_crt, _hurt), dealt).after
    is_crowded = _frontage.equals(0) & (_attacker.count > _space)
    problems = [
        (_has_powers, "A LAMBDA cannot count its areas or spells. Use xlwings."),
        (is_crowded & _may_shoot, 'Not all of them may have room to attack. Give a frontage, or "all".'),
    ]
    if by_crt:
        problems.append((_attacker.lacks_hit_dice, _LACKS_HIT_DICE))
    given = _roll, _standing, _hurt, _frontage
    return Duel(
        "BS_BATTLE",
        method,
        dice,
        *given,
        words_first(problems),
        _attacker.count,
        _title,
        after.hurt,
        after.creatures,
        note,
    )


_first = bestiary.attacks[0]
ROLL_TABLES = RollTables(
    figures=_figures,
    problem=words(_made.has_unread_entry, _UNREAD),
    tables=[_roll_table("BS_HIT_TABLE", "3d6", "3d6"), _roll_table("BS_CRT_ODDS", "crt", "2d6")],
    chance_function="BS_KILL_CHANCE",
    at_least=AT_LEAST,
    duels=[
        _duel("3d6", 3, "The add-in uses the 5e method unless told otherwise, and its odds differ."),
        _duel("crt", 2, "The CRT is a reconstruction, unless you gave your own."),
    ],
    spellings=bestiary.listing.keys,
    bestiary=Repeats(
        bestiary.name,
        [{" (2024)": ""}, {" (2024)": "", " with ": "s with "}],
        bestiary.other_attacks,
        [_first.count, " x ", _first.name, " +", _first.bonus, " ", _first.dice, ", ", bestiary.ranges[0]],
    ),
    examples={
        "BS_KILL_CHANCE": ("12 hill giants", "200 guards", 15, "3d6"),
        "BS_BATTLE": ("50 guards", "12 ogres"),
    },
)
