"""An army workbook whose ratings are calls to the cell functions."""

from dataclasses import replace

from xlrules import udfs
from xlrules.engine import Column
from xlrules.excel.cells.calling import call
from xlrules.excel.cells.ranges import Range, as_range
from xlrules.excel.lambdas.embedding import embedded
from xlrules.excel.workbooks.calls import Calls
from xlrules.excel.workbooks.examples import write_examples, write_samples
from xlrules.model.functions import ResultFunction
from xlrules.model.system import System
from xlrules.rosters.grid import Cell
from xlrules.rosters.locate.defined_names import entry_name
from xlrules.rosters.rating import Roster
from xlrules.sheets import styles
from xlrules.sheets.army import Army, army_book
from xlrules.sheets.conditional import tint_when
from xlrules.sheets.roster_sheet import result_style
from xlrules.xlsx.book import Book
from xlrules.xlsx.cells import Area
from xlrules.xlsx.sheet_writer import SheetWriter

NOT_ASKED = "Not checked yet: these are stored values. Press Enable Editing, if Excel offers it."
NOT_ANSWERING = "The xlrules functions are not answering. Follow the steps below."

_CLASSIC_STEPS = (
    "On Windows, close Excel and run: xlrules addin install",
    "Open this workbook again, and press Ctrl+Alt+F9.",
    "If the box is still not green, run: xlrules addin doctor",
)
_LITE_STEPS = (
    "On the Home tab, press Add-ins, search for xlwings Lite, and add it. It needs the internet.",
    "Open xlwings Lite, and trust this workbook when it asks. Then press Ctrl+Alt+F9.",
    "If Lite shows its own sample code, paste in the main.py that came with this workbook,"
    " add a line numpy to requirements.txt, and restart Lite.",
)
_LAMBDA_STEPS = (
    "Open this workbook in Excel 365, 2024 or Excel on the web. There is nothing to install.",
    "Older Excel and LibreOffice have no LAMBDA. For those, run: xlrules build FILE --in-place --functions native",
)
_STEPS = {"classic": _CLASSIC_STEPS, "lite": _LITE_STEPS, "lambda": _LAMBDA_STEPS}
_HEADING = styles.aligned(styles.SMALL_HEADING, True)


def function_workbook(roster: Roster, route: str) -> bytes:
    """For the lambda route, the caller then embeds the names."""
    army = army_book(roster)
    book, calls = army.book, Calls(army.book, route)
    _write_status(book.add_sheet("Add-in", "Start"), calls, roster.system)
    write_examples(book.add_sheet("Functions", "Workings"), calls)
    write_samples(book.add_sheet("Samples", "Workings"))
    ranges = _write_arguments(book.add_sheet("Arguments"), army, roster.system)
    _write_ratings(army, calls, roster.system, ranges)
    book.open_at("Add-in")
    return calls.save()


def functions_template() -> bytes:
    """A workbook with the LAMBDAs, and an example of each."""
    calls = Calls(book := Book(), "lambda")
    write_examples(book.add_sheet("Functions"), calls)
    write_samples(book.add_sheet("Samples"))
    return embedded(calls.save(), "The template")


def _write_status(sheet: SheetWriter, calls: Calls, system: System) -> None:
    roster, width = system.roster.title, 100
    means = "named LAMBDAs" if calls.route == "lambda" else "Python, through xlwings"
    box = replace(styles.STRONG, size=12, fit="wrap", indent=1)
    text = replace(styles.LABEL, size=11)
    lines = [
        (f"{system.title}, rated by cell functions", styles.TITLE),
        (
            f"The ratings beside each name on {roster} are worked out by {means}.",
            styles.PURPOSE,
        ),
        (NOT_ASKED, box),
        ("To set it up", styles.SECTION),
        *((f"{number}.  {step}", text) for number, step in enumerate(_STEPS[calls.route], 1)),
        ("Where to look", styles.SECTION),
        (f"{roster}: one call in row 2 rates every row. So do not delete row 2, or sort that sheet.", text),
        (
            "Functions: a working example of every function. Change the figures on Samples, and they follow.",
            text,
        ),
        ("Start: what each of the other sheets is for. They use ordinary formulas.", text),
    ]
    for row, (line, style) in enumerate(lines):
        sheet.put(row, 0, line, style)
        gap = 14 if style in (box, styles.SECTION) else 4
        sheet.heights[row] = styles.height_for(styles.lines_needed(line, width, style), style) + gap
    calls.spill(
        sheet, 2, 0, f'IFERROR({calls.to("XLRULES_STATUS")},"{NOT_ANSWERING}")', [[NOT_ASKED]], [[box]]
    )
    for tone, test in ("green", f'A3="{udfs.XLRULES_STATUS()}"'), ("red", f'A3<>"{NOT_ASKED}"'):
        tint_when(sheet, test, [Area(2, 0, 2, 0)], tone)
    sheet.set_widths([width])
    sheet.set_up_printing(landscape=False)
    sheet.openpyxl.sheet_properties.tabColor = styles.ACCENT


def _write_arguments(sheet: SheetWriter, army: Army, system: System) -> dict[str, Range]:
    """Copies what the DM types into unbroken ranges, and gives the cells of each by its argument's name.

    The roster's own rows cannot be passed, because its ratings stand among them.
    """
    typed, ranges, left = army.workings.contents.cells, {}, 0

    def define(name: str, top: int, cells: Range) -> None:
        ranges[name] = cells
        sheet.book.define(
            f"my_{name}", sheet.address(Area(top, left, top + len(cells) - 1, left + len(cells[0]) - 1))
        )

    for table in (*system.army_tables, system.log):
        for index, (field, entry) in enumerate(army.rosters[table].entries.items(), left):
            sheet.put(0, index, field.label, _HEADING)
            sheet.fill(1, index, typed[field], styles.RESULT, f'IF({entry}="","",{entry})')
        headings: list[Cell] = [field.label for field in table.fields]
        rows = list(map(list, zip(*(typed[field] for field in table.fields), strict=True)))
        if table is system.roster:
            define("headers", 0, [headings])
            define("rows", 1, rows)
        else:
            define("log" if table is system.log else "contingents", 0, [headings, *rows])
        left += len(headings) + 1

    # Any problem with the date goes along with it, so that the functions refuse it too.
    workings, parts = army.workings, (system.campaign.log.calendar.problem, system.campaign.log.today_text)
    today = "".join(workings.values.column(one)[0] for one in parts)
    sheet.put(0, left, "Today", _HEADING)
    sheet.put(1, left, today, styles.RESULT, "&".join(workings.cell(one, 0) for one in parts))
    define("today", 1, [[today or None]])
    left += 2

    fields = [field for table in (system.house_rules, *system.lists) for field in table.fields]
    width = max(len(typed[field]) for field in fields)
    sheet.put(0, left, "Rule", _HEADING)
    rules: Range = []
    for row, field in enumerate(fields, 1):
        rules.append([_rule_name(system, field), *typed[field], *[None] * (width - len(typed[field]))])
        sheet.put(row, left, rules[-1][0], styles.RESULT)
        for index, cell in enumerate(typed[field], 1):
            entry = f"INDEX({entry_name(field)},{index})" if len(typed[field]) > 1 else entry_name(field)
            sheet.put(row, left + index, cell, styles.RESULT, f'IF({entry}="","",{entry})')
    define("rules", 1, rules)

    sheet.set_widths([*[13] * left, 30])
    sheet.heights[0] = 40
    sheet.freeze(1)
    sheet.set_up_printing(landscape=True, one_page_wide=False)
    sheet.openpyxl.sheet_properties.tabColor = styles.RULE
    return ranges


def _rule_name(system: System, field: Column) -> str:
    return field.name if field.table is system.house_rules else field.key


def _write_ratings(army: Army, calls: Calls, system: System, ranges: dict[str, Range]) -> None:
    """Replaces the results that stand beside the name. One with no function of its own uses XLRULES_RESULT."""
    listed = army.rosters[system.roster]
    functions = {each.result: each for each in system.functions.records if isinstance(each, ResultFunction)}
    for result, index in listed.columns.items():
        if not 0 < index < listed.columns[system.roster.problem]:
            continue
        function = functions.get(result) or next(
            each for each in udfs.FUNCTIONS if each.name == "XLRULES_RESULT"
        )
        texts = {"system": system.key, "result": result.label}
        written = {name: f'"{text}"' for name, text in texts.items()} | {
            name: calls.with_blanks(f"my_{name}") for name in ranges
        }
        arguments = [written.get(each.name, '""') for each in function.parameters]
        answer = as_range(
            call(function, *({**texts, **ranges}.get(each.name) for each in function.parameters))
        )
        style = styles.aligned(result_style(result, main=True), result.kind.is_text)
        calls.spill(
            listed.sheet, 1, index, calls.to(function.name, *arguments), answer, [[style]] * len(answer)
        )
