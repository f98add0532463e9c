"""Prints the function that says who wins, one unit against one. Its dice are arithmetic, so it is not volatile."""

import math

from xlrules.engine import Column, Table
from xlrules.engine.formulas import literal
from xlrules.engine.kinds import MOST_CREATURES, whole
from xlrules.excel.lambdas.arrays import UNREADABLE, is_blank, stacked
from xlrules.excel.lambdas.data_sheet import DataSheet
from xlrules.excel.lambdas.entries import cleaned
from xlrules.excel.lambdas.house_rules import HouseRules
from xlrules.excel.lambdas.names import Names, first_complaint, let
from xlrules.excel.lambdas.pairs import Pairs
from xlrules.excel.lambdas.programs import Frame, program
from xlrules.model.roll_tables import Duel
from xlrules.odds.sides import ALL

TRIALS, MOST_ROUNDS = 1000, 100
# The 95% margin of a sampled chance, where that is widest, at an even chance.
_MARGIN = round(1.96 * math.sqrt(0.25 / TRIALS), 3)
# Squares below this modulus have at most 15 digits, which Excel holds exactly. The two factors are large primes.
_MODULUS, _BY_TRIAL, _BY_ROUND = 30_000_001, 1_299_709, 15_485_863
_FRONTAGE = Table("duel").number("frontage", whole(1, MOST_CREATURES), "")
_SIDES = "side_a", "side_b"


def who_wins(names: Names, data: DataSheet, rules: HouseRules, pairs: Pairs, duel: Duel) -> str:
    given = [*pairs.inputs[None], duel.frontage, duel.roll, duel.standing, duel.hurt]
    inputs: dict[Frame, list[Column]] = {None: given}
    start = program(names, data, "steps", inputs, [duel.problem, duel.count])
    typed = "INDEX(frontage_grid,1,1)"
    bindings = [
        rules.binding,
        ("width", f"IF({typed}={literal(ALL)},{MOST_CREATURES},{cleaned(names, _FRONTAGE, typed)})"),
        ("pair_a", pairs.of(_SIDES)),
        ("pair_b", pairs.of(_SIDES[::-1])),
    ]
    is_range = "ROWS({0})*COLUMNS({0})>1".format
    refusals = [
        (
            f"OR({is_range('method_grid')},INDEX(method_grid,1,1)<>{literal(duel.method)})",
            literal(f"method: Give {duel.method}. Any other needs xlwings."),
        ),
        (
            f"NOT({is_blank('roster_grid')})",
            '"roster: A LAMBDA cannot look a unit up. Give each side as a range."',
        ),
        (
            f"OR({is_range('frontage_grid')},width={UNREADABLE})",
            literal(f'frontage: Type "{ALL}", or {_FRONTAGE.kind.expects}'),
        ),
        *((f'INDEX(pair_{side},1,1)<>""', f"INDEX(pair_{side},1,1)") for side in "ab"),
    ]
    ready = [(f"by_{side}", f"HSTACK(DROP(pair_{side},0,1),width)") for side in "ab"]
    ready += [(f"start_{side}", start({None: f"by_{side}"})) for side in "ab"]
    ready += [("count_a", "INDEX(start_b,1,2)"), ("count_b", "INDEX(start_a,1,2)")]
    problems = [(f'INDEX(start_{side},1,1)<>""', f'"side_{side}: "&INDEX(start_{side},1,1)') for side in "ab"]

    strike = program(names, data, "steps", inputs, [duel.hurt_after, duel.standing_after])
    blow = names.helper("blow", "by,roll,standing,hurt", strike({None: "HSTACK(by,roll,standing,hurt)"}))
    # A state is the hurt and the head count of side a, and then those of side b.
    on_a = blow("by_b", _roll(duel.dice, 1), "INDEX(state,1,4)", "INDEX(state,1,1)")
    on_b = blow("by_a", _roll(duel.dice, 0), "INDEX(state,1,2)", "INDEX(state,1,3)")
    fight = f"""REDUCE(HSTACK(0,count_a,0,count_b),SEQUENCE({MOST_ROUNDS}),LAMBDA(state,j,
        IF(INDEX(state,1,2)*INDEX(state,1,4)=0,state,LET(luck,{_luck(names)},HSTACK({on_a},{on_b})))))"""
    known = "by_a,by_b,count_a,count_b"
    table = names.helper("duel", known, _table(names, stacked(names, str(TRIALS), fight)))(known)
    return let(bindings, first_complaint(refusals, let(ready, first_complaint(problems, table))))


def _luck(names: Names) -> str:
    """A well-mixed whole number for trial `i` and round `j`."""
    # Excel's MOD fails on a large quotient in some versions, so the remainder is spelt out.
    rest = names.helper("rest", "x", f"x-INT(x/{_MODULUS})*{_MODULUS}")
    steps = [("a", rest(f"{_BY_TRIAL}*i+{_BY_ROUND}*j")), ("b", rest("a*a+i")), ("d", rest("b*b+j"))]
    body = let(steps, rest("d*d+a"))
    return names.helper("luck", "i,j", body)("i", "j")


def _roll(dice: int, side: int) -> str:
    """Each die is one digit of the luck, in base 6."""
    return "+".join(f"MOD(INT(luck/{6 ** (side * dice + die)}),6)+1" for die in range(dice))


def _table(names: Names, endings: str) -> str:
    """Python's table of odds. An unfinished fight could go either way, so their share widens the margin."""

    def share(a: str, b: str) -> str:
        return f"SUM((left_a{a}0)*(left_b{b}0))/{TRIALS}"

    def line(side: str, wins: str, note: str) -> str:
        losses = f"1-SUM(left_{side})/{TRIALS}/count_{side}"
        return f'HSTACK("Side {side.upper()}",{wins},{share("=", "=")},{losses},{_MARGIN}+unfinished,{note})'

    headings = [
        "Side",
        "Wins",
        "Draw",
        "Losses",
        "Margin",
        f"From {TRIALS:,} sampled fights. Traits are left out.",
    ]
    note = f'ROUND(100*unfinished,1)&"% were unfinished after {MOST_ROUNDS} rounds."'
    return f"""LET(ends,{endings},left_a,CHOOSECOLS(ends,2),left_b,CHOOSECOLS(ends,4),unfinished,{share(">", ">")},
        VSTACK({names.constant([headings])},{line("a", share(">", "="), note)},{line("b", share("=", ">"), '""')}))"""
