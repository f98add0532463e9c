"""Army workbooks that open at one fight, with its units already picked."""

from xlrules.model.unit import Unit
from xlrules.odds.attack_reports import AttackReport
from xlrules.odds.methods import head_counts, method_named
from xlrules.odds.reports import Report
from xlrules.odds.snapshots import battle_page
from xlrules.rosters.output.battle_roster import roster_for_battle
from xlrules.rosters.output.listed import as_rows, entries
from xlrules.rosters.plan_files import with_plan_rows
from xlrules.rosters.plans import plan_of
from xlrules.rosters.rating import Roster
from xlrules.sheets.army import army_workbook


def battle_workbook(report: Report, roster: Roster) -> bytes:
    method, fighting = method_named(report.a, report.method), [*report.a.units, *report.b.units]
    page = battle_page(report)
    if report.a.orders:
        army = _with_count_found(roster, report)
    else:
        army = _with_sides(roster_for_battle(fighting, method.roster_cells(fighting), roster), report)
    typed = method.sheet_entries(report.a, report.b, army.names[: len(fighting)])
    return army_workbook(army, typed, [page], page.name)


def _with_count_found(roster: Roster, report: Report) -> Roster:
    """The plan as it was fought, which after a search for balance has another head count."""
    plan = plan_of(roster.system)
    rows = as_rows(entries(roster, plan.table))
    for row, name in zip(rows, roster.values.column(plan.name), strict=True):
        if report.balanced and name == report.balanced.name:
            row["count"] = report.balanced.count
    return with_plan_rows(roster, rows)


def _with_sides(army: Roster, report: Report) -> Roster:
    """Puts sides that were typed on the Plan sheet. Their units are the first on the roster."""
    if army.system.plan is None:
        return army
    sides = [name for name, side in (("Side A", report.a), ("Side B", report.b)) for _ in side.units]
    return with_plan_rows(
        army, [{"side": side, "unit": name} for side, name in zip(sides, army.names, strict=False)]
    )


def hit_table_workbook(roster: Roster, attacker: Unit, defender: Unit, report: AttackReport) -> bytes:
    fighting = [attacker, defender]
    army = roster_for_battle(fighting, head_counts(fighting), roster, with_the_rest=True)
    return army_workbook(army, report.sheet_entries(army.names[:2]), [report.page()], report.opens_at)
