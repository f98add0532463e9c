"""How many creatures one figure stands for, and what follows from that.

Source: The Sage DM, "Using Battlesystem V1 in D&D 5E". The ratio of a unit under half a figure is our ruling.
"""

from dataclasses import dataclass

from xlrules.engine import BLANK, Condition, Number, NumberColumn, largest, when, when_first
from xlrules.engine.kinds import SIGNED, WHOLE
from xlrules.engine.tables import Steps
from xlrules.games.battlesystem.rules import house_rules as rules


@dataclass(frozen=True)
class Scale:
    ratio: NumberColumn
    modifier: NumberColumn
    figures: NumberColumn


def figures_for(count: Number, ratio: Number) -> Number:
    return when((count > 0) & (ratio.otherwise(0) > 0), largest(1, (count / ratio).rounded()))


def is_under_half_a_figure(count: Number, ratio: Number) -> Condition:
    return count * 2 < ratio


def scale(table: Steps, prefix: str, count: Number, hit_dice: Number, override: Number) -> Scale:
    """`override` is the DM's own ratio, or 0 to use the usual one.

    With blank or 0 `hit_dice` there is no usual ratio, so the results are blank for a unit that would need it.
    """
    known = table.flag_step(f"{prefix}has_ratio", (hit_dice.otherwise(0) > 0) | (override > 0) | (count <= 1))
    hit_dice = hit_dice.otherwise(0)
    usual = table.step(
        f"{prefix}usual_ratio",
        when(hit_dice <= rules.most_for_ten, 10, when(hit_dice <= rules.most_for_five, 5, 2)),
    )
    ratio = table.step(
        f"{prefix}ratio",
        when(
            known,
            when(override > 0, override, when((count <= 1) | is_under_half_a_figure(count, usual), 1, usual)),
            BLANK,
        ),
        WHOLE,
        f"10 up to {rules.most_for_ten} hit dice, 5 up to {rules.most_for_five}, then 2;"
        " 1 for a lone creature or under half a figure",
    )
    by_ratio = [(ratio.equals(each), rules.modifiers[each]) for each in (10, 5, 2)]
    modifier = when(known, when_first(by_ratio, rules.modifiers[1]), BLANK)
    return Scale(
        ratio,
        table.step(f"{prefix}ratio_modifier", modifier, SIGNED, f"the modifier at {ratio}:1"),
        table.step(
            f"{prefix}figures",
            when(known, figures_for(count, ratio), BLANK),
            WHOLE,
            f"{count} creatures / {ratio}, rounded",
        ),
    )
