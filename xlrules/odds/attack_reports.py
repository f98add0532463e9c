"""What a game gives `xlrules table` to show of one round of attacks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from xlrules.model.pages import Page
from xlrules.model.unit import Unit
from xlrules.odds.methods import SheetEntries
from xlrules.odds.spreads import TextTable


@dataclass(frozen=True)
class AttackReport:
    """The parts that are functions are slow, and only some forms of output need them."""

    title: Sequence[str]
    # A sentence that says how the attack is settled.
    basis: str
    tables: Callable[[], Sequence[TextTable]]
    records: Sequence[Mapping[str, float]]
    # Sentences that go with the records when the title and basis are not shown.
    notices: Sequence[str]
    # For its own workbook: a page of its odds, what is typed on the live sheets given the names of the two units'
    # rows, and the sheet to open at.
    page: Callable[[], Page]
    sheet_entries: Callable[[Sequence[str]], SheetEntries]
    opens_at: str
    # These are as in a battle's `Outcome`.
    warnings: Sequence[str] = ()
    left_out: Sequence[str] = ()


# Takes the attacker, the defender, the method's name, and 1 for advantage or -1 for disadvantage.
Reporter = Callable[[Unit, Unit, str, int], AttackReport]
