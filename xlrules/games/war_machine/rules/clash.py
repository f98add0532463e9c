"""The rules of a battle, each as a function of the figures that it needs.

Source: the War Machine, in TSR's D&D Companion Set and Rules Cyclopedia.
"""

from xlrules.engine import Amount, Condition, Number, NumberColumn, Table, Text, cell_at, largest, when, words
from xlrules.games.war_machine.rules import lists
from xlrules.games.war_machine.rules.house_rules import Rules
from xlrules.games.war_machine.rules.rating import reaches
from xlrules.model.bands import row_covering, row_reached

# Each gap between two rolls of d100, and how many of the 10,000 pairs give it.
GAPS = [{"gap": gap, "ways": 100 - abs(gap)} for gap in range(-99, 100)]
_gaps = Table("d100_gaps", rows=GAPS)
_gap, _ways = _gaps.given("gap"), _gaps.given("ways")


def chance_to_win(lead: Number) -> Number:
    """The chance to win of a side that is this far ahead before the dice. Ties are rolled again."""
    wins, losses = _ways.sum_below(_gap, lead), _ways.sum_below(_gap, 0 - lead)
    return wins / (wins + losses)


def numbers_points(rules: Rules, troops: Number, enemy_troops: Number) -> Number:
    ratio = troops / enemy_troops
    beyond = (largest(0, ratio - lists.ratio_up_to.max()) / rules.ratio_step).rounded_up()
    points = lists.ratio_points.at(row_covering(lists.ratio_up_to, ratio)) + rules.ratio_points * beyond
    return when((enemy_troops > 0) & (troops > enemy_troops), points)


def class_points(rules: Rules, rank: Number, enemy_rank: Number) -> Number:
    """The points for outclassing the enemy, which are none if its class is unknown, with a rank of 0."""
    return when((enemy_rank > 0) & (rank - enemy_rank >= rules.class_gap), rules.class_points)


def against_fliers(
    rules: Rules, enemy_fliers: Number, grounded: Number, some: Number, every: Number
) -> Number:
    """One of three figures: for an enemy with too few fliers to matter, with some, and with nothing else."""
    return when(
        reaches(enemy_fliers, rules.all_fliers),
        every,
        when(reaches(enemy_fliers, rules.some_fliers), some, grounded),
    )


def even_part(troops: Number, parts: Number, parts_before: Number) -> Number:
    """One of so many even parts. The first ones take the troops that are left over."""
    return ((troops - parts_before) / parts).rounded_up()


def _against(columns: list[NumberColumn], mine: Number, theirs: Number) -> Number:
    row = lists.tactic.row.position_of(mine)
    return when((mine > 0) & (theirs > 0) & (row > 0), cell_at(columns, row, theirs))


def tactic_points(mine: Number, theirs: Number) -> Number:
    """Tactics are numbered from 1, in the order of `lists.TACTICS`. 0 is none."""
    return _against(lists.tactic_points, mine, theirs)


def tactic_casualties(mine: Number, theirs: Number) -> Number:
    return _against(lists.tactic_casualties, mine, theirs)


def no_battle(mine: Number, theirs: Number) -> Condition:
    one, other = (lists.passive.at(lists.tactic.row.position_of(tactic)) for tactic in (mine, theirs))
    return (mine > 0) & one & other


def result_row(margin: Number) -> Number:
    """The row of the combat results table. `margin` is this side's total minus the enemy's."""
    return row_reached(lists.difference, largest(margin, 0 - margin))


def casualty_share(
    rules: Rules,
    row: Number,
    won: Condition,
    from_tactics: Amount,
    spared: Condition,
    in_stronghold: Condition,
) -> Number:
    listed = when(won, lists.winner_casualties.at(row), lists.loser_casualties.at(row))
    share = (listed + from_tactics).within(0, 1)
    return share * when(~won & spared, rules.mercy, 1) * when(in_stronghold, rules.garrison_casualties, 1)


def casualties(troops: Number, share: Amount) -> Number:
    return (troops * share).rounded_up()


def leaves_the_field(row: Number, won: Condition, in_stronghold: Condition) -> Condition:
    return ~in_stronghold & ((won & lists.WINNER.leaves.at(row)) | (~won & lists.LOSER.leaves.at(row)))


def _routs_in_the_open(row: Number, won: Condition) -> Condition:
    return (won & lists.WINNER.routs.at(row)) | (~won & lists.LOSER.routs.at(row))


def routs(row: Number, won: Condition, in_stronghold: Condition) -> Condition:
    return ~in_stronghold & _routs_in_the_open(row, won)


def fatigue(row: Number, won: Condition, in_stronghold: Condition) -> Text:
    listed = words(won, lists.winner_fatigue.at(row), lists.loser_fatigue.at(row))
    return words(in_stronghold & _routs_in_the_open(row, won), "serious", listed)


def location(row: Number, won: Condition, in_stronghold: Condition) -> Text:
    listed = words(won, lists.winner_location.at(row), lists.loser_location.at(row))
    return words(in_stronghold, "holds the stronghold", listed)
