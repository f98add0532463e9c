"""One attack's mean damage for the LAMBDAs, by the match-up page's own rules."""

from xlrules.engine import BLANK, Column, Condition, Table, join, when, words, words_first
from xlrules.engine.expressions import Operand
from xlrules.engine.kinds import whole
from xlrules.games.d20.odds import MODIFIERS
from xlrules.games.d20.pages.averages import average, limit
from xlrules.games.d20.pages.match_up import action, attack, pair, sides
from xlrules.games.d20.rules import scales, units
from xlrules.model.contests import Answer, Contest, has_more_names, nth_name

_entries = Table("attack_arguments")
_names = _entries.text("modifiers", "")
_increments = _entries.number("increments", whole(0, 1000), "", BLANK)

_KNOWN = [row["name"] for row in MODIFIERS.table.rows]
_listed = Table("attack_modifiers", rows=[{}] * len(_KNOWN))
_name = nth_name(_listed, _names, _listed.row - 1)
_row = MODIFIERS.find(_listed, "modifier", _name)
_unknown = _listed.step("is_unknown", when(_name.given & _row.equals(0))).position_of(1)


def _has(modifier: str) -> Condition:
    return _row.position_of(_KNOWN.index(modifier) + 1) > 0


_scale = units.own_scale.at(sides.row)
_rules: dict[Column, Operand] = {
    pair.unit: sides.row,
    # The page's other checks are on entries that a call does not have.
    sides.problem: words(scales.differs(_scale, units.own_scale.max()), scales.TWO_SCALES),
    action.row: when(_has("charge"), action.row_of("charge")),
    attack.facing.row: when(
        _has("rear"), attack.facing.row_of("rear"), when(_has("flank"), attack.facing.row_of("flank"))
    ),
    attack.ability: when(_has("class ability")),
    attack.ranged: when(_increments.given),
    sides.columns["increments"]: _increments.otherwise(0),
}
_problem = words_first(
    [
        (has_more_names(_names, len(_KNOWN)), "modifiers: That is too many."),
        (_unknown > 0, join('modifiers: There is no modifier "', _name.at(_unknown), '".')),
    ],
    sides.problem.at(1).otherwise(sides.problem.at(2)).otherwise(limit.problem.at(1)),
)
CONTEST = Contest(
    ("attacker", "defender"),
    True,
    _entries,
    _rules,
    _problem,
    None,
    [Answer("D20_AVERAGE_DAMAGE", {"": average.at(1)}, 1)],
    {sides: 2},
)
