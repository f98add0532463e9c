"""The Tracker sheet, which carries each unit's state down its rows. A row is one blow, by `rules/fight.py`."""

from dataclasses import replace

from xlrules.engine import BLANK, Choice, Column, Number, Table, Text, choose, join, least, when, words
from xlrules.engine.choices import fixed_listing
from xlrules.engine.kinds import SHARE, WHOLE, percent, whole
from xlrules.games.battlesystem.pages import fighters
from xlrules.games.battlesystem.rules import bestiary, crt, fight, plan, strikes, units
from xlrules.games.battlesystem.rules.attacks_on import AttacksOn
from xlrules.games.battlesystem.rules.damage_types import DefenceTexts, Multipliers
from xlrules.games.battlesystem.rules.notation import DAMAGE_TYPES
from xlrules.games.battlesystem.rules.routines import AttackColumns, AttackRules, RoutineAttack, routine
from xlrules.model.break_point import is_broken
from xlrules.model.pages import At, Block, Page
from xlrules.model.pairs import pick_option
from xlrules.model.turn_log import Layout, TurnLog
from xlrules.model.turn_outcome import Losses

_MOST_ROUNDS = 999

setup = Table("tracker_setup", room=1)
method = pick_option(setup, "method", {"3d6": "", "CRT": "2d6"}, "3d6 or CRT, for the whole battle.")
break_point = setup.number(
    "break_point", percent(0.01, 1), "A unit is marked Broken once it has lost this share.", 1
)
_by_crt = setup.flag_step("by_crt", method.is_("CRT"))
_how = setup.text_step(
    "how",
    words(
        _by_crt, join(crt.title, ": roll 2d6, and low is good."), "Roll 3d6 for the whole unit: high is good."
    ),
)


class _RoundLog(TurnLog):
    def _moments(self) -> Number:
        self.round = self.table.number(
            "round", whole(1, _MOST_ROUNDS), "Optional. Blows with the same Round land at once.", BLANK
        )
        # A row with no Round is a moment of its own.
        return self.round.otherwise(_MOST_ROUNDS + self.table.row)


log = _RoundLog(
    units.campaign,
    plan.plan,
    {"attack": "", "area damage": "area;spell", "flat damage": "flat"},
    "Blank means attack. Area damage, such as a fireball, is dealt to each creature caught; flat damage just once.",
)
table, status, attacker, target = log.table, log.status, log.attacker.row, log.target.row
roll = table.number("roll", whole(2, 18), "An attack's 3d6, or 2d6 on the CRT, as rolled.", BLANK)
amount = table.number("amount", WHOLE, "Area or flat damage, in hit points, as rolled.", BLANK)
creatures = table.number(
    "creatures",
    WHOLE,
    "How many attack (blank means all), or are caught in the area.",
    BLANK,
    label="How many",
)
saved = table.number("saved", WHOLE, "How many of those caught save, and take half.")
_attacks_as = choose(
    table, "attacks_as", bestiary.listing, "Optional: use another routine, such as Hill Giant with rock."
)
_type = choose(
    table,
    "damage_type",
    fixed_listing("damage_types", dict.fromkeys(DAMAGE_TYPES, "")),
    "Optional: the type of area or flat damage, for a target that may resist it.",
    label="Type",
)
log.start(only_if=setup.sound & crt.summary.sound)
_is_attack, _is_area = log.action.is_("attack"), log.action.is_("area damage")


def _in_figures(count: Number) -> Text:
    return words(count.equals(1), "1 figure", join(count, " figures"))


def _fate_of(unit: fight.Profile, standing: Number) -> Text:
    return words(standing <= 0, "Destroyed", words(is_broken(unit.count, standing, break_point), "Broken"))


_hurt = log.running("hurt")
_attacker = fight.Standing(
    fighters.profile(log.attacking), _by_crt, table.step("attackers_hurt_so_far", _hurt.attackers)
)
_target = fight.Standing(fighters.profile(log.struck), _by_crt, _hurt.targets)
_able = table.step("attackers_standing", _attacker.creatures)
_before = table.step("targets_standing", _target.creatures)
_roll, _amount, _caught = roll.otherwise(0), amount.otherwise(0), creatures.otherwise(0)

table.check(_is_attack & attacker.equals(0), "Pick the attacker, or another Action.", log.attacker.typed)
table.check(
    _by_crt & _target.unit.lacks_hit_dice,
    "The CRT needs the target's Hit dice. Type them on Units.",
    log.target.typed,
)
table.check(
    _by_crt & _is_attack & _attacker.unit.lacks_ratio,
    "The CRT needs the attacker's Hit dice. Type them on Units.",
    log.attacker.typed,
)
table.check((attacker > 0) & (_able <= 0), "The attacker has already been destroyed.", log.attacker.typed)
table.check(_before <= 0, "The target has already been destroyed.", log.target.typed)
table.check(
    _is_attack & (amount.given | (saved > 0)), "An attack takes a Roll, not an Amount or saves.", amount
)
table.check(
    ~_is_attack & (roll.given | _attacks_as.given), "Damage takes an Amount, not a Roll or a routine.", roll
)
table.check(
    ~_is_attack & ~_is_area & (creatures.given | (saved > 0)),
    "To hit several creatures, pick area damage.",
    creatures,
)
table.check(_is_attack & _type.given, "An attack has its own damage types: clear Type.", _type.typed)
table.check(_by_crt & (_roll > 12), "The CRT uses 2d6: type a Roll from 2 to 12.", roll)
table.check(~_by_crt & _roll.equals(2), "This method uses 3d6: type a Roll from 3 to 18.", roll)
# Up to its full strength, a number above those left means all of them, as a frontage does.
table.check(
    _caught > when(_is_attack, log.attacking.count, log.struck.count),
    "How many is more than that unit began with.",
    creatures,
)
table.check(creatures.given & (saved > _caught), "More have saved than were caught.", saved)


_routine_row = table.step(
    "routine_row", when(_attacks_as.given, _attacks_as.row, plan.plan.monster_row.at(log.attacking.plan_row))
)


def _attack_made(own: RoutineAttack, monsters: AttackColumns) -> AttackRules:
    unit, is_monster = log.attacking.roster_row, _routine_row > 0
    return AttackRules(
        words(is_monster, monsters.name.at(_routine_row), own.name.at(unit)),
        when(is_monster, monsters.count.at(_routine_row), own.count.at(unit)),
        when(is_monster, monsters.bonus.at(_routine_row), own.bonus.at(unit)),
        words(is_monster, monsters.dice.at(_routine_row), own.damage.at(unit)),
    )


_defences = DefenceTexts(
    *(fighters.text(log.struck, one) for one in (units.resistances, units.immunities, units.vulnerabilities))
)
# Damage that is not an attack is taken to be a spell's, or a breath's.
_multipliers = Multipliers(
    table, _defences, words(_is_attack, fighters.text(log.attacking, units.weapons), "magical")
)
_made = AttacksOn(
    _multipliers,
    routine(table, map(_attack_made, units.attacks, bestiary.attacks)),
    # A routine that the DM has picked is never swapped for another.
    words(~_attacks_as.given, fighters.text(log.attacking, units.other_attacks_in_use)),
    _target.unit.ac,
)
_made.check_entries(log.attacker.typed)
_attacks = _made.attacks
_multiplier = table.step("multiplier", when(_type.given, _multipliers.at(_type.row), 1))
_attack = fight.UnitAttack(
    table,
    _attacker.unit,
    table.step("attacking", least(_able, creatures.otherwise(_able))),
    [strikes.AttackNumbers(one.count, one.bonus, one.mean, one.static) for one in _attacks],
    _target.unit,
    _roll,
)
_area = fight.area_damage(table, _target.unit.hp, _before, _amount, _caught, saved, _multiplier)
_hit_points = table.step(
    "hit_points_dealt",
    when(_is_attack, _attack.hit_points, when(_is_area, _area, (_amount * _multiplier).rounded_down())),
)
_hit_dice = table.step(
    "hit_dice_dealt", when(_is_attack, _attack.hit_dice, fight.as_hit_dice(_target.unit, _hit_points))
)
_dealt = _target.by_method(fight.wounds_dealt(table, _target.unit, _hit_dice), _hit_points)

_done = table.flag_step(
    "done", (_is_attack & roll.given) | (~_is_attack & amount.given & (~_is_area | creatures.given))
)
_aftermath = fight.Aftermath(table, _target, when(_done, _dealt))
_after = _aftermath.after
left = table.step("left", _after.creatures, WHOLE)
killed = table.step("killed", when(_done, _before - left, BLANK), WHOLE)
_all_hurt = log.record(_hurt, _aftermath.harm)

_target_number = _target.unit.ac - _attacks[0].bonus
_prompt = words(
    _is_attack,
    words(_by_crt, "Roll 2d6.", join("Roll 3d6. The target number is ", _target_number, ".")),
    words(_is_area, "Type the Amount, and How many are caught.", "Type the Amount."),
)
_lost_now = table.step("figures_removed", _after.figures_lost - _target.figures_lost)
_report_by_crt = join(
    words(_is_attack, join("Row ", _attack.rows[0], ": ")),
    (_hit_dice * 10).rounded() / 10,
    " hit dice.",
    words(_lost_now > 0, join(" Remove ", _in_figures(_lost_now), ".")),
    words(_after.has_wounded_figure, " A figure is wounded."),
)
_report_by_3d6 = join(
    words(_is_attack, join((_attack.shares[0] * 100).rounded(), "% hit, for ")), _hit_points, " damage."
)
_fate = table.text_step("fate", _fate_of(_target.unit, left))
_report = join(words(_by_crt, _report_by_crt, _report_by_3d6), words(_fate.given, join(" ", _fate, "!")))
_remark = words(
    _is_attack & _made.cannot_hurt,
    "The target is immune to all of its attacks.",
    join(
        words(_made.choice > 0, join("It uses its ", _attacks[0].name, ". ")), words(_done, _report, _prompt)
    ),
)

_now = fight.Standing(fighters.profile(log.watched), _by_crt, _all_hurt)
# A unit with no hit dice has no figures, and nothing can strike it on the CRT.
_is_off_the_table = _by_crt & _now.unit.lacks_ratio
status_left = status.step("left", when(_is_off_the_table, _now.unit.count, _now.creatures), WHOLE)
_figures_left = status.step("figures_left", _now.unit.figures - _now.figures_lost)
state = status.text_step("state", _fate_of(_now.unit, status_left).otherwise("Fighting"))
_STATUS: list[Column] = [
    status_left,
    status.step("lost", _now.unit.count - status_left, WHOLE),
    status.step("strength", status_left.over(_now.unit.count), SHARE),
    status.text_step(
        "on_the_table",
        words(
            _by_crt,
            words(
                _is_off_the_table,
                "No hit dice",
                join(_in_figures(_figures_left), words(_now.has_wounded_figure, ", 1 wounded")),
            ),
            join(_now.harm_to_destroy, " hp"),
        ),
        label="Figures or hp",
    ),
    state,
    status.step("ac", _now.unit.ac, WHOLE),
]


remark = log.remark(_remark)


def page() -> Page:
    columns: list[Column | Choice] = [
        log.round,
        log.attacker,
        log.action,
        log.target,
        roll,
        amount,
        _type,
        creatures,
        saved,
        _attacks_as,
        killed,
        left,
    ]
    settings = Block(
        "",
        (),
        [[method.typed.label, At(method.typed), At(_how), break_point.label, At(break_point)]],
        spans=[2, 1, 6, 1, 1],
        problems=[setup, crt.columns, crt.rows, crt.summary],
    )
    tracker = log.page(
        "One row a blow: type the dice as rolled. Blows with the same Round land at once.",
        Layout(
            [7, 21, 15, 21, 12, 8.5, 11, 8.5, 8.5, 21, 8.5, 8.5, *[9] * 6],
            standings=[2, 1, 1, 1, 2, 1, 1, 1, 1, 1, 1, 2, 2, 1],
            rows=[*[1] * 12, 6],
        ),
        _STATUS,
        Losses(~state.equals("Fighting"), _now.unit.count - status_left),
        [*columns, remark],
        [settings],
    )
    return replace(
        tracker, opening=lambda names: {method.typed: ["3d6"], break_point: [1], **tracker.opening(names)}
    )
