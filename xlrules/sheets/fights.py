"""Army workbooks that open at one fight, with its units already picked."""

from xlrules.model.unit import Unit
from xlrules.odds.attack_reports import AttackReport
from xlrules.odds.methods import head_counts, method_named
from xlrules.odds.reports import Report
from xlrules.odds.snapshots import battle_page
from xlrules.rosters.output.battle_roster import roster_for_battle
from xlrules.rosters.rating import Roster
from xlrules.sheets.army import army_workbook


def battle_workbook(report: Report, roster: Roster) -> bytes:
    method, fighting = method_named(report.a, report.method), [*report.a.units, *report.b.units]
    army, page = roster_for_battle(fighting, method.roster_cells(fighting), roster), battle_page(report)
    entries = method.sheet_entries(report.a, report.b, army.names[: len(fighting)])
    return army_workbook(army, entries, [page], page.name)


def hit_table_workbook(roster: Roster, attacker: Unit, defender: Unit, report: AttackReport) -> bytes:
    fighting = [attacker, defender]
    army = roster_for_battle(fighting, head_counts(fighting), roster, with_the_rest=True)
    return army_workbook(army, report.sheet_entries(army.names[:2]), [report.page()], report.opens_at)
