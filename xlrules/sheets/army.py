"""The live army workbook, for any system."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from xlrules.engine import Column, Table
from xlrules.model.pages import Page
from xlrules.model.system import System
from xlrules.rosters.grid import Cell
from xlrules.rosters.rating import Roster
from xlrules.sheets.army_sheet import ArmySheet
from xlrules.sheets.campaign_sheet import CampaignSheet
from xlrules.sheets.cards import NAME as CARDS
from xlrules.sheets.cards import CardsSheet
from xlrules.sheets.page_sheet import page_columns, write_page
from xlrules.sheets.roster_plan import roster_columns
from xlrules.sheets.roster_sheet import RosterSheet
from xlrules.sheets.standard_pages import house_rules_page
from xlrules.sheets.start_sheet import write_start
from xlrules.sheets.summary import Summary
from xlrules.sheets.typed_cells import contents
from xlrules.sheets.workings import Workings, needed_columns
from xlrules.sheets.workings_sheets import write_workings
from xlrules.upgrade import record
from xlrules.xlsx.book import Book


@dataclass(frozen=True)
class Army:
    """A finished workbook that can still be added to. A second `put` to a cell replaces the first."""

    book: Book
    rosters: dict[Table, RosterSheet]
    workings: Workings


def army_book(
    roster: Roster,
    typed: Mapping[Column, Sequence[Cell]] = {},
    extra_pages: Sequence[Page] = (),
) -> Army:
    """`typed` fills in fields on the system's pages."""
    system = roster.system
    summary, army_sheet = Summary(roster), ArmySheet(roster)
    cards, campaign = CardsSheet(roster), CampaignSheet(roster)
    before, after = (
        [*extra_pages, summary.heading()],
        [
            campaign.heading(),
            army_sheet.heading(),
            *system.pages(),
            cards.heading(),
            house_rules_page(system),
        ],
    )
    pages = [*before, *after]
    shown = {column for page in pages for column in page_columns(page)} | cards.columns
    shown |= summary.columns | campaign.columns | army_sheet.columns
    shown |= {column for table in system.roster_tables for column in roster_columns(system, table)}
    shown |= {table.message for table in system.roster_tables}
    columns = needed_columns(system, shown | {column.listing.names for column in shown if column.listing})

    book = Book()
    roster_titles = [table.title for table in system.roster_tables]
    for name in ("Start", *(page.name for page in before), *roster_titles, *(page.name for page in after)):
        book.add_sheet(name)
    sheets = book.sheets
    typed_tables = [table for table in columns if table.fields]
    workings = Workings(book, system, columns, contents(roster, pages, typed_tables, typed))
    rosters = {
        table: RosterSheet(sheets[table.title], roster, table, workings) for table in system.roster_tables
    }
    entries = {column: cell for one in rosters.values() for column, cell in one.entries.items()}
    for page in pages:
        entries |= write_page(sheets[page.name], page, workings)
    cards.draw(sheets[CARDS], workings)
    summary.draw(sheets[summary.name], workings)
    campaign.draw(sheets[campaign.name], workings)
    army_sheet.draw(sheets[army_sheet.name], workings)
    write_workings(workings, entries)
    notices = [table.notice for table in columns if table.notice]
    write_start(sheets["Start"], system, _purposes(system, before, after), notices)
    book.add_record(record.SHEET, partial(record.record_text, snapshots=[page.name for page in extra_pages]))
    return Army(book, rosters, workings)


def _purposes(system: System, before: Sequence[Page], after: Sequence[Page]) -> dict[str, str]:
    """What each sheet is for, in the order of the tabs. The roster comes between `before` and `after`."""
    roster = system.roster.title
    purposes = {page.name: page.purpose for page in before}
    purposes[roster] = "One row each, with the results beside the name. Add more in the spare rows."
    if system.parts:
        purposes[system.parts.title] = (
            f"Optional: who is in each one. Their figures fill in the blanks on {roster}."
        )
    purposes[system.log.title] = (
        f"The war so far: one row for each thing that happened. {roster} stays as the campaign began."
    )
    if system.plan:
        purposes[system.plan.table.title] = (
            "The next battle: a row for each unit, with its side and its orders."
        )
    purposes |= {page.name: page.purpose for page in after}
    purposes["Workings"] = "Every step of every rule. To see them, right-click any tab and choose Unhide."
    return purposes


def army_workbook(
    roster: Roster,
    typed: Mapping[Column, Sequence[Cell]] = {},
    extra_pages: Sequence[Page] = (),
    first: str = "Start",
) -> bytes:
    book = army_book(roster, typed, extra_pages).book
    book.open_at(first)
    return book.save()
