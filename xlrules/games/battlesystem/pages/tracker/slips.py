"""Entries that are more often slips than meant. What now points them out, and the row still counts."""

from xlrules.engine import join, largest, when, words, words_first
from xlrules.games.battlesystem.pages.tracker import attacks, entries
from xlrules.games.battlesystem.pages.tracker.entries import attacker, is_massed, log, table
from xlrules.model.lineup import MORE_THAN_ANY_ROSTER
from xlrules.model.turn_log import OWN_SIDE

_round_above = largest(1, entries.typed_round.at(table.row - 1))
_is_out_of_order = (entries.this_round < _round_above) | (entries.this_round > _round_above + 1)

_turn = table.step(
    "units_turn",
    when(table.sound & entries.roll.given, entries.this_round * MORE_THAN_ANY_ROSTER + attacker.row),
)
_counts_rounds = (entries.typed_round > 0) | log.has_initiative
_has_attacked = table.one.sum_between(_turn, _turn, table.row, 1, table.row - 1) > 0
# A unit that splits its attacks gives How many.
_attacks_again = entries.roll.given & ~entries.creatures.given & _counts_rounds & _has_attacked

notice = join(
    words(_is_out_of_order, join("Check the Round: the row above is in round ", _round_above, ". ")),
    words_first(
        [
            (log.strikes_own_side, OWN_SIDE),
            (_attacks_again, "It has already attacked in this round. "),
            (is_massed & attacker.count.equals(1), "This is a unit's roll, not a d20. "),
            (
                entries.is_single & attacks.uses_weapon & (attacker.count > 1),
                "With a d20, only one of them attacks. ",
            ),
        ]
    ),
)
