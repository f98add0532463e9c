"""A battle, put into the figures and words that the terminal and a workbook both show."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from xlrules.engine.dice import Distribution
from xlrules.engine.kinds import AVERAGE, FINE_SHARE, SHARE, TEXT, WHOLE
from xlrules.model.unit import Unit
from xlrules.odds.outcomes import Detail, Outcome, UnitOutcome
from xlrules.odds.plans import all_warnings
from xlrules.odds.sides import Side
from xlrules.odds.spreads import likely_range, span_text

# The headings of the table of units, after the first, and the kind of figure under each.
UNIT_COLUMNS = {"Count": WHOLE, "Average survivors": AVERAGE, "Destroyed": FINE_SHARE}
PLAN_COLUMNS = {"Count": WHOLE, "Average losses": AVERAGE, "Destroyed": FINE_SHARE, "Flees": FINE_SHARE}


def planned_figures(unit: UnitOutcome) -> list[float | str]:
    """Its figures under `PLAN_COLUMNS`."""
    return [unit.count, unit.losses, unit.destroyed, unit.fled]


@dataclass(frozen=True)
class Report:
    a: Side
    b: Side
    method: str
    seed: int
    outcome: Outcome
    # The unit whose count was searched for, and the chance that was asked for.
    balanced: Unit | None = None
    chance: float | None = None

    @property
    def warnings(self) -> list[str]:
        return all_warnings(self.outcome, self.a, self.b)

    @property
    def basis(self) -> str:
        outcome = self.outcome
        if outcome.exact:
            return f"Exact odds, by the {self.method} method."
        return (
            f"From {outcome.trials:,} simulated battles by the {self.method} method (seed {self.seed}):"
            f" each chance is within ±{outcome.margin * 100:.1f} points, at 95%."
        )

    @property
    def length(self) -> str:
        """A sentence on how long it lasts, which is empty for a battle that one roll settles."""
        rounds = self.outcome.rounds
        if len(rounds.chances) == 1 and rounds.lowest <= 1:
            return "" if rounds.lowest else "Neither side can hurt the other, or neither will attack."
        likely = span_text(*likely_range(rounds))
        return f"It lasts {rounds.mean:,.1f} rounds on average. Nine battles in ten take {likely}."

    @property
    def verdict(self) -> str:
        """The answer to a search for balance."""
        goal = (
            "at least an even fight" if self.chance is None else f"a {SHARE.show(self.chance)} chance to win"
        )
        return f"It takes {self.balanced} to give their side {goal}." if self.balanced else ""

    @property
    def spreads(self) -> dict[str, Distribution]:
        """The distributions to draw, by title. One with a single likely value is left out."""
        outcome = self.outcome
        sides = (("A", self.a, outcome.a_survivors), ("B", self.b, outcome.b_survivors))
        spreads = {
            f"Survivors of {side.name or f'side {name}'}": spread
            for name, side, spread in sides
            if side.count
        }
        spreads["Rounds"] = outcome.rounds
        return {title: spread for title, spread in spreads.items() if spread.chances.max() < 0.999}

    @property
    def unit_tables(self) -> list[Detail]:
        """How each unit fares. A plan also gives losses and flight, and sets its lone characters apart."""
        units = self.outcome.units
        if not self.a.orders:
            rows = [[f"{unit.side.upper()}: {unit.name}", *unit.figures] for unit in units]
            return [
                Detail(
                    "",
                    "Unit by unit",
                    ["Unit", *UNIT_COLUMNS],
                    rows,
                    column_kinds=[TEXT, *UNIT_COLUMNS.values()],
                )
            ]
        sides, may_flee = {"a": self.a, "b": self.b}, any(unit.fled for unit in units)
        columns = {name: kind for name, kind in PLAN_COLUMNS.items() if may_flee or name != "Flees"}
        rows = [
            [f"{sides[unit.side]}: {unit.name}", *planned_figures(unit)[: len(columns)]]
            for unit in units
            if unit.count > 1
        ]
        alone: list[list[str | float]] = [
            [f"{sides[unit.side]}: {unit.name}", unit.destroyed] for unit in units if unit.count == 1
        ]
        tables = [
            Detail("", "Unit by unit", ["Unit", *columns], rows, column_kinds=[TEXT, *columns.values()]),
            Detail("", "Lone characters", ["Who", "Chance to drop"], alone),
        ]
        return [table for table in tables if table.rows]

    @property
    def record(self) -> dict[str, Any]:
        """One row's worth of plain values."""
        outcome = self.outcome
        record: dict[str, Any] = {"a": str(self.a), "b": str(self.b), "method": self.method}
        for name in ("a_wins", "b_wins", "draw", "a_losses", "b_losses", "exact", "margin", "trials"):
            record[name] = getattr(outcome, name)
        for name in ("a_survivors", "b_survivors", "rounds"):
            spread = getattr(outcome, name)
            low, high = likely_range(spread)
            record |= {name: spread.mean, f"{name}_low": low, f"{name}_high": high}
        found = (
            {"balanced_unit": self.balanced.name, "balanced_count": self.balanced.count}
            if self.balanced
            else {}
        )
        return record | {"seed": self.seed} | found

    @property
    def full_record(self) -> dict[str, Any]:
        """The record, with the lists and tables that only JSON can hold."""
        record = self.record | {
            "units": [asdict(unit) | {"losses": unit.losses} for unit in self.outcome.units],
            "guesses": [asdict(guess) for guess in self.outcome.guesses],
            "assumptions": list(self.outcome.assumptions),
            "warnings": self.warnings,
            "left_out": list(self.outcome.left_out),
        }
        for name in ("a_survivors", "b_survivors", "rounds"):
            spread = getattr(self.outcome, name)
            possible = spread.chances > 1e-12
            record[f"{name}_chances"] = dict(
                zip(
                    map(str, spread.outcomes[possible].tolist()),
                    spread.chances[possible].tolist(),
                    strict=True,
                )
            )
        for detail in self.outcome.details:
            labels, headings = _told_apart(row[0] for row in detail.rows), _told_apart(detail.headings[1:])
            record[detail.key] = {
                label: dict(zip(headings, row[1:], strict=True))
                for label, row in zip(labels, detail.rows, strict=True)
            }
            if detail.note:
                record[f"{detail.key}_note"] = detail.note
        return record


def _told_apart(labels: Iterable[str | float]) -> list[str]:
    """Numbers a label that repeats, as in "Guard 2", since the keys of a JSON object must differ."""
    keys: list[str] = []
    for label in labels:
        key, number = str(label), 1
        while key in keys:
            number += 1
            key = f"{label} {number}"
        keys.append(key)
    return keys
