"""The Tracker's What now column, which says what to roll and then what happened."""

from xlrules.engine import Condition, Number, Text, join, words, words_first
from xlrules.engine import operations as op
from xlrules.games.battlesystem.pages.tracker import (
    attacks,
    blows,
    entries,
    fighters,
    initiative,
    powers,
    slips,
)
from xlrules.games.battlesystem.pages.tracker.entries import attacker, by_crt, log, table, target
from xlrules.games.battlesystem.rules import house_rules, morale, units
from xlrules.games.battlesystem.rules import plan as orders
from xlrules.model.break_point import is_broken

_dice_to_roll = powers.at_casters_level(attacks.damage)


def in_figures(count: Number) -> Text:
    return words(count.equals(1), "1 figure", join(count, " figures"))


def fate_of(count: Number, standing: Number) -> Text:
    fallen = words(count.equals(1), "Down", "Destroyed")
    return words(standing <= 0, fallen, words(is_broken(count, standing, entries.break_point), "Broken"))


def _on_one_creature() -> Text:
    is_excess = blows.whole > blows.hit_points
    return join(blows.whole, " damage.", words(is_excess, join(" It had ", blows.hit_points, " hp left.")))


def _by_a_unit() -> Text:
    """Gives the remark on a whole unit's attack, or on flat damage."""
    made, attack, is_massed = attacks.made, blows.attack, entries.is_massed
    removed = blows.after.figures_lost - blows.before.figures_lost
    on_the_crt = join(
        words(
            is_massed,
            join(in_figures((attack.figures * 100).rounded() / 100), " on row ", attack.rows[0], ": "),
        ),
        (blows.hit_dice * 10).rounded() / 10,
        " hit dice.",
        words((removed > 0) & ~blows.is_lone, join(" Remove ", in_figures(removed), ".")),
        words(
            blows.after.has_wounded_figure,
            words(blows.is_lone, " It has a wound, and a second drops it.", " A figure is wounded."),
        ),
    )
    by_3d6 = words(
        is_massed,
        join((attack.shares[0] * 100).rounded(), "% hit, for ", attack.hit_points, " damage."),
        join(blows.whole, " damage."),
    )
    dice = words(
        by_crt,
        "Roll 2d6.",
        join("Roll 3d6. The target number is ", blows.unit.ac - made.attacks[0].bonus, "."),
    )
    prompt = words(
        is_massed,
        join(dice, " ", blows.attacking, " attack with ", made.attacks[0].name, "."),
        "Type the Amount.",
    )
    return join(
        words(is_massed & (made.choice > 0), join("It uses its ", made.attacks[0].name, ". ")),
        words(blows.done, words(by_crt & (is_massed | ~blows.is_lone), on_the_crt, by_3d6), prompt),
    )


def _by_one_creature() -> Text:
    d20, edge = entries.d20.otherwise(0), entries.advantage
    dice = words(
        edge.given,
        join("Roll two d20, and type the ", words(edge.is_("advantage"), "higher", "lower")),
        "Roll d20",
    )
    traits = fighters.text(attacker, units.traits)
    adds_dice = Condition(op.holds_any(["d4", "d6", "d8", "d10", "d12"]), traits)
    damage = join(
        words(d20.equals(20), "A critical hit! Roll its dice twice: ", "A hit. Roll "),
        _dice_to_roll,
        ".",
        words(attacks.uses_weapon & adds_dice, join(" It has ", traits, ".")),
    )
    of_several = attacks.uses_weapon & (attacks.in_routine > 1)
    return join(
        attacks.single_name,
        words(of_several, join(", ", attacks.nth, " of ", attacks.in_routine)),
        ". ",
        words_first(
            [
                (d20.equals(0), join(dice, ": it hits on ", attacks.d20_needed, " or more.")),
                (~attacks.hits, "A miss."),
                (~blows.done, damage),
            ],
            _on_one_creature(),
        ),
    )


def _by_an_area() -> Text:
    needed = table.step("d20_to_save", powers.d20_to_save(attacks.cover))
    caught = blows.caught
    on_average = (caught * (21 - needed.otherwise(21)).within(0, 20) / 20).rounded()
    ability = words_first([(powers.ability.equals(one), one.title()) for one in units.saves])
    save = join(
        " ",
        ability,
        " DC ",
        powers.dc,
        ": each saves on a d20 of ",
        needed,
        "+ (about ",
        on_average,
        " would).",
    )
    prompt = join(
        words(
            powers.is_known,
            join(powers.name, ": ", _dice_to_roll, powers.limit, "."),
            words(entries.amount.given, "It is an area.", "Type the Amount."),
        ),
        words(caught > 0, join(" It catches ", caught, "."), " Type How many are caught, or pick a Spell."),
        words(needed.given & (caught > 0), save),
    )
    report = join(
        caught,
        " caught, and ",
        blows.saved,
        " saved",
        words(needed.given, join(" (on ", needed, "+)")),
        ". They lose ",
        blows.hit_points,
        " hp.",
    )
    return words(blows.done, report, prompt)


_left = blows.left.otherwise(blows.standing)
_fate = table.text_step("fate", fate_of(target.count, _left))
_must_check = orders.morale.at(target.plan_row) & morale.must_check(target.count, blows.standing, _left)
_blow = join(
    words(entries.is_area, _by_an_area(), words(entries.is_single, _by_one_creature(), _by_a_unit())),
    words(blows.done & _fate.given, join(" ", _fate, "!")),
    words(_must_check, " It checks morale at the end of the round."),
)
_morale = words(
    blows.done,
    words(blows.flees, join("It flees, with ", blows.standing, " left."), "It holds."),
    join("Roll d20: it holds on ", house_rules.morale_dc - blows.morale_bonus, " or more."),
)
_wound = words(
    blows.mends,
    "The wound is healed. ",
    join("The wound stays: it needs ", blows.wound_in_hit_points.rounded_down() + 1, " at once. "),
)
_healing = words(
    blows.done,
    join(
        words(blows.was_wounded, _wound),
        words(~blows.was_wounded | (blows.hit_points < 0), join(0 - blows.hit_points, " hp restored.")),
        words(_left > blows.standing, " Back up!"),
    ),
    "Type the Amount, which its hurt creatures share.",
)
_changes_any = (
    (entries.cover_row > 0) | entries.bonus.given | entries.ac_change.given | entries.creatures.given
)
_change = words(
    _changes_any,
    "This holds for the rows below.",
    "Fill in Cover, Bonus, AC ± or How many, which is its frontage.",
)
_initiative = words(
    initiative.is_rolled,
    join("Its initiative is ", initiative.on_this_row, "."),
    "Type its initiative under Amount, or else its d20 and its Bonus.",
)
_said = words_first(
    [
        (entries.is_initiative, _initiative),
        (log.is_alone, "It strikes no blow."),
        (entries.is_change, _change),
        (entries.is_morale, _morale),
        (entries.is_healing, _healing),
        (attacks.uses_weapon & attacks.made.cannot_hurt, "The target is immune to all of its attacks."),
        (
            entries.is_blow & ~entries.is_massed & blows.multiplier.equals(0),
            "The target is immune to that damage.",
        ),
    ],
    table.text_step("report", words(entries.is_blow, _blow)),
)
remark = log.remark(join(slips.notice, _said))
