"""The 5E odds sheet: a snapshot of one attack's exact odds."""

from xlrules.engine.kinds import AVERAGE, FINE_SHARE
from xlrules.games.battlesystem.odds.comparison import described, side_by_side
from xlrules.model.pages import Block, Fixed, Item, Page
from xlrules.model.unit import Unit
from xlrules.odds.outcomes import left_out_lines
from xlrules.odds.snapshots import LIKELY, SNAPSHOT, WIDTHS, histogram_block, made_from, range_cell


def kills_page(attacker: Unit, defender: Unit, advantage: int) -> Page:
    compared = side_by_side(attacker, defender, advantage)
    rows: list[list[Item]] = [
        [Fixed(one.label), Fixed(one.table.mean(), AVERAGE), range_cell(one.table.kills)]
        for one in compared.values()
        if one.table
    ]
    exact, words = compared["5e"], described(attacker, defender, "5e", beside_others=True)
    note = " ".join([LIKELY, *(f"{one.label}: {one.problem}" for one in compared.values() if one.problem)])
    blocks = [
        made_from([*words.warnings, *words.lines, *left_out_lines(words.left_out)]),
        Block(
            "The three methods, side by side",
            ["Method", "Average kills", "Likely range"],
            rows,
            note,
            [4, 2, 2],
        ),
    ]
    if exact.table:
        spread = exact.table.kills
        # Results under 1/1000 as likely as the likeliest would show as about 0%.
        every = [
            [Fixed(kills), Fixed(chance, FINE_SHARE), Fixed(exact.table.chance_of(kills), FINE_SHARE)]
            for kills, chance in zip(spread.outcomes.tolist(), spread.chances, strict=True)
            if chance >= spread.chances.max() / 1000
        ]
        note = "Every attack is rolled, and a killing blow's excess is lost. The rarest results are left off."
        blocks += [
            histogram_block(f"{exact.label}: kills in one round", "Kills", spread),
            Block("Exact odds", ["Kills", "Chance", "This many or more"], every, note, [2, 3, 3]),
        ]
    return Page("5E odds", SNAPSHOT.format("table"), WIDTHS, blocks)
