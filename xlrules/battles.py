"""Battle odds from Python."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from xlrules.errors import XlrulesError
from xlrules.odds.methods import fight
from xlrules.odds.outcomes import Outcome
from xlrules.odds.plans import side_of, with_guesses
from xlrules.odds.sampling import Sampling
from xlrules.odds.sides import Frontage, Side
from xlrules.rosters.options import Options
from xlrules.rosters.parse.dates import read_date_if_given
from xlrules.rosters.plan_files import read_plan
from xlrules.rosters.plans import planned_sides
from xlrules.rosters.rating import Roster
from xlrules.rosters.reading import read_roster
from xlrules.rosters.sides import bestiary_only, read_side

if TYPE_CHECKING:
    import pandas as pd

Value = TypeVar("Value")
# One value for both sides, or a pair.
Each: TypeAlias = Value | tuple[Value, Value]


def battle(
    a: str = "",
    b: str = "",
    *,
    plan: str | PathLike[str] | None = None,
    roster: "str | PathLike[str] | pd.DataFrame | None" = None,
    rules: str | PathLike[str] | None = None,
    log: "pd.DataFrame | None" = None,
    today: str | None = None,
    method: str | None = None,
    seed: int = 0,
    frontage: Each[Frontage] = None,
    targets: Each[str | None] = None,
    break_point: Each[float] = 1,
    volleys: Each[int] = 0,
    advantage: Each[int] = 0,
    tactic: Each[str] = "",
    modifiers_a: Sequence[str] = (),
    modifiers_b: Sequence[str] = (),
    siege_weeks: int = 0,
    food_weeks: int | None = None,
) -> Outcome:
    """Who wins, as in `battle("200 guards", "12 hill giants, 60 cultists", frontage=(40, None)).a_wins`.

    `plan` is a workbook or CSV with a battle plan, to fight in place of `a` and `b`.
    With a `log`, units fight as they stand `today`, as in "1015-3".
    A pair gives side A's value, then side B's. `advantage` is 1, or -1 for disadvantage.
    A `frontage` of "all" lets everyone attack, with or without room.
    The weeks are for a siege of the side that has the modifier "stronghold".
    """
    rated = _rated(roster, rules, log, today)
    each = {
        "frontage": frontage,
        "targets": targets,
        "break_point": break_point,
        "volleys": volleys,
        "advantage": advantage,
        "tactic": tactic,
    }
    terms: list[dict[str, Any]] = []
    for index, modifiers in enumerate((modifiers_a, modifiers_b)):
        own: dict[str, Any] = {
            name: value[index] if isinstance(value, tuple | list) and len(value) == 2 else value
            for name, value in each.items()
        }
        if own["targets"] is None:
            del own["targets"]
        names = (modifiers,) if isinstance(modifiers, str) else tuple(modifiers)
        terms.append(own | {"modifiers": names, "siege_weeks": siege_weeks, "food_weeks": food_weeks})
    if plan is None:
        first, second = (Side(read_side(text, rated), **own) for text, own in zip((a, b), terms, strict=True))
    elif a or b:
        raise XlrulesError("Give either two sides or a plan.")
    else:
        planned = planned_sides(
            read_plan(Path(plan), None if roster is None else rated, _options(rules, today))
        )
        first, second = (side_of(side, **own) for side, own in zip(planned, terms, strict=True))
    sampling = Sampling(seed)
    return with_guesses(fight(first, second, method, sampling), first, second, method, sampling)


def _options(rules: str | PathLike[str] | None, today: str | None) -> Options:
    return Options(rules_file=Path(rules) if rules else None, today=read_date_if_given(today))


def _rated(
    roster: "str | PathLike[str] | pd.DataFrame | None",
    rules: str | PathLike[str] | None,
    log: "pd.DataFrame | None",
    today: str | None,
) -> Roster:
    options = _options(rules, today)
    if roster is None:
        if log is not None:
            raise XlrulesError("A log needs the roster that it goes with.")
        return bestiary_only(options)
    if isinstance(roster, str | PathLike) and log is None:
        return read_roster([Path(roster)], options)
    from xlrules.rosters import frames

    frame = frames.read_roster(roster) if isinstance(roster, str | PathLike) else roster
    return frames.rate_frame(frame, rules=rules, log=log, today=today)
