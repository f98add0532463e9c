"""Prints the function that says who wins, one unit against one. Its dice are arithmetic, so it is not volatile."""

import math
from collections.abc import Sequence

from xlrules.engine import Column, Table
from xlrules.engine.formulas import literal
from xlrules.engine.kinds import MOST_CREATURES, whole
from xlrules.excel.lambdas.arrays import is_range, stacked
from xlrules.excel.lambdas.data_sheet import DataSheet
from xlrules.excel.lambdas.entries import cleaned, is_complaint
from xlrules.excel.lambdas.folding import Reading
from xlrules.excel.lambdas.house_rules import HouseRules
from xlrules.excel.lambdas.names import Names, first_complaint, let
from xlrules.excel.lambdas.pairs import Pairs
from xlrules.excel.lambdas.programs import Frame, as_stored, program
from xlrules.model.roll_tables import Duel
from xlrules.odds.sides import ALL

TRIALS, MOST_ROUNDS, _BATCH = 1000, 100, 10
# The 95% margin of a sampled chance, where that is widest, at an even chance.
_MARGIN = round(1.96 * math.sqrt(0.25 / TRIALS), 3)
# Squares below this modulus have at most 15 digits, which Excel holds exactly. The two factors are large primes.
_MODULUS, _BY_TRIAL, _BY_ROUND = 30_000_001, 1_299_709, 15_485_863
_FRONTAGE = Table("duel").number("frontage", whole(1, MOST_CREATURES), "")
_SIDES = "side_a", "side_b"


def who_wins(names: Names, data: DataSheet, rules: HouseRules, pairs: Pairs, duels: Sequence[Duel]) -> str:
    """With no method it fights by the first, and says so."""
    typed = "INDEX(frontage_grid,1,1)"
    # The second pair has the same units, with their rows and their row numbers swapped.
    swapped = "IF(COLUMNS(units)=1,units,HSTACK(VSTACK(1,2),DROP(CHOOSEROWS(units,2,1),0,1)))"
    bindings = [
        rules.binding,
        ("width", f"IF({typed}={literal(ALL)},{MOST_CREATURES},{cleaned(names, _FRONTAGE, typed)})"),
        ("method", f'IF(INDEX(method_grid,1,1)="",{literal(duels[0].method)},INDEX(method_grid,1,1))'),
        ("units", pairs.units.both(_SIDES, ["roster"])),
        ("pair_a", pairs.of("units", *_SIDES)),
        ("pair_b", pairs.of(swapped, *_SIDES[::-1])),
    ]
    other_method = literal(
        f"method: Give {' or '.join(one.method for one in duels)}. Any other needs xlwings."
    )
    refusals = [
        (is_range("method_grid"), other_method),
        (
            f"OR({is_range('frontage_grid')},{is_complaint('width')})",
            literal(f'frontage: Type "{ALL}", or {_FRONTAGE.kind.expects}'),
        ),
        *((f'INDEX(pair_{side},1,1)<>""', f"INDEX(pair_{side},1,1)") for side in "ab"),
    ]
    fights = [(f"method={literal(one.method)}", _fought(names, data, rules, pairs, one)) for one in duels]
    return let(bindings, first_complaint([*refusals, *fights], other_method))


def _fought(names: Names, data: DataSheet, rules: HouseRules, pairs: Pairs, duel: Duel) -> str:
    """The formula for a table of odds by one method. It reads `pair_a`, `pair_b` and the frontage in `width`."""
    state, after = [duel.roll, duel.standing, duel.hurt], [duel.hurt_after, duel.standing_after]
    known = [*pairs.inputs[None], duel.frontage]
    lists: dict[Frame, list[Column]] = {table: columns for table, columns in pairs.inputs.items() if table}
    # A round is worked out many thousands of times, so it is given only what it reads.
    read = Reading({**lists, None: [*known, *state]}).columns_read(after)
    read = [one for one in read if one in known]
    start = program(names, data, {None: known}, [duel.problem, duel.count, duel.name, *map(as_stored, read)])
    strike = program(names, data, {**lists, None: [*read, *state]}, after)
    arrays: dict[Frame, str] = {
        frame: f"list_{number}" for number, frame in enumerate(strike.frames) if frame
    }
    ready = [(f"start_{side}", start({None: f"HSTACK(DROP(pair_{side},0,1),width)"})) for side in "ab"]
    problems = [(f'INDEX(start_{side},1,1)<>""', f'"side_{side}: "&INDEX(start_{side},1,1)') for side in "ab"]

    def blow(by: str, side: int, standing: int, hurt: int) -> str:
        row = f"HSTACK({by},{_roll(duel.dice, side)},INDEX(state,1,{standing}),INDEX(state,1,{hurt}))"
        return strike(arrays | {None: row})

    # A state is the hurt and the head count of side a, and then those of side b.
    one_round = f"LET(luck,{_luck(names)},HSTACK({blow('by_b', 1, 4, 1)},{blow('by_a', 0, 2, 3)}))"
    is_over = "INDEX(state,1,2)*INDEX(state,1,4)=0"
    # Rounds go in batches, so that a fight which is over skips the rest quickly.
    fight = f"""REDUCE(HSTACK(0,count_a,0,count_b),SEQUENCE({MOST_ROUNDS // _BATCH},1,1,{_BATCH}),LAMBDA(before,start,
        IF({is_over.replace("state", "before")},before,
        REDUCE(before,SEQUENCE({_BATCH},1,start),LAMBDA(state,j,IF({is_over},state,{one_round}))))))"""
    sides = [(array, rules.arrays[frame]) for frame, array in arrays.items()]
    for side in "ab":
        sides += [(f"count_{side}", f"INDEX(start_{side},1,2)"), (f"by_{side}", f"DROP(start_{side},0,3)")]
    table = let(sides, _table(names, duel, stacked(names, str(TRIALS), fight)))
    taken = "pair_a,pair_b,width,rules,meant"
    return names.helper(taken, let(ready, first_complaint(problems, table)))(taken)


def _luck(names: Names) -> str:
    """A well-mixed whole number for trial `i` and round `j`."""
    # Excel's MOD fails on a large quotient in some versions, so the remainder is spelt out.
    rest = names.helper("x", f"x-INT(x/{_MODULUS})*{_MODULUS}")
    steps = [("a", rest(f"{_BY_TRIAL}*i+{_BY_ROUND}*j")), ("b", rest("a*a+i")), ("d", rest("b*b+j"))]
    body = let(steps, rest("d*d+a"))
    return names.helper("i,j", body)("i", "j")


def _roll(dice: int, side: int) -> str:
    """Each die is one digit of the luck, in base 6."""
    return "+".join(f"MOD(INT(luck/{6 ** (side * dice + die)}),6)+1" for die in range(dice))


def _table(names: Names, duel: Duel, endings: str) -> str:
    """The odds, laid out as Python gives them. Unfinished fights could go either way, so they widen the margin."""

    def share(a: str, b: str) -> str:
        return f"SUM((left_a{a}0)*(left_b{b}0))/{TRIALS}"

    def line(side: str, wins: str, note: str) -> str:
        losses = f"1-SUM(left_{side})/{TRIALS}/count_{side}"
        name = f"INDEX(start_{side},1,3)"
        return f"HSTACK({name},{wins},{share('=', '=')},{losses},{_MARGIN}+unfinished,{note})"

    how = f"By the {duel.method} method, from {TRIALS:,} sampled fights. Traits are left out."
    headings = ["Side", "Wins", "Draw", "Losses", "Margin", how]
    note = f'ROUND(100*unfinished,1)&"% were unfinished after {MOST_ROUNDS} rounds."'
    lines = line("a", share(">", "="), note), line("b", share("=", ">"), literal(duel.note))
    return f"""LET(ends,{endings},left_a,CHOOSECOLS(ends,2),left_b,CHOOSECOLS(ends,4),unfinished,{share(">", ">")},
        VSTACK({names.constant([headings])},{",".join(lines)}))"""
