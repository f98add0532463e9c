"""What else must change when a sheet gains columns or a row: its tables, filter, widths and dimension."""

from copy import deepcopy
from itertools import count

from xlrules.xlsx.cells import Area, column_letter, parse_area, quoted_sheet
from xlrules.xlsx.package import Element, new_element

# Excel insists on the order of a workbook's elements.
_BEFORE_NAMES = ("{*}sheets", "{*}functionGroups", "{*}externalReferences")


def adjoins(element: Element, heading_row: int, column: int, list_end: int | None = None) -> bool:
    """Whether a table or filter has these headings, and ends just left of `column`.

    One that starts right of the column `list_end` belongs to another list.
    """
    area = parse_area(element.get("ref", ""))
    if area is None or (list_end is not None and area.first_column > list_end):
        return False
    return (area.first_row, area.last_column + 1) == (heading_row, column)


def widen(element: Element, last_column: int) -> None:
    """Stretches a range, and the filter and sort inside it. Otherwise sorting would scramble the rows."""
    for ranged in element.iter("{*}table", "{*}autoFilter", "{*}sortState", "{*}dimension"):
        if (area := parse_area(ranged.get("ref", ""))) and area.last_column < last_column:
            ranged.set("ref", str(area._replace(last_column=last_column)))


def lengthen(element: Element, last_row: int) -> None:
    """Stretches a range, and the filter inside it, down to a row."""
    for ranged in element.iter("{*}table", "{*}autoFilter", "{*}dimension"):
        if (area := parse_area(ranged.get("ref", ""))) and area.last_row < last_row:
            ranged.set("ref", str(area._replace(last_row=last_row)))


def grow_table(table: Element, headings: list[str], last_column: int) -> None:
    widen(table, last_column)
    columns = table.find("{*}tableColumns")
    last_id = max(int(column.get("id")) for column in columns)
    for number, heading in enumerate(headings, last_id + 1):
        columns.append(new_element(columns, "tableColumn", id=number, name=heading))
    columns.set("count", str(len(columns)))


def grow_filter_name(workbook: Element, sheet: str, last_column: int) -> None:
    """Excel keeps a second copy of a filter's range, as a hidden name."""
    tabs = [tab.get("name") for tab in workbook.iterfind("{*}sheets/{*}sheet")]
    path = f".//{{*}}definedName[@name='_xlnm._FilterDatabase'][@localSheetId='{tabs.index(sheet)}']"
    for name in workbook.iterfind(path):
        start, _, reference = name.text.rpartition("!")
        if area := parse_area(reference):
            name.text = f"{start}!{reference.split(':')[0]}:${column_letter(last_column)}${area.last_row + 1}"


def mark_cell(workbook: Element, sheet: str, cell: Area, mark: str) -> None:
    """Gives a cell a hidden name, such as mark_1, unless it has one. A name follows its cell when that is moved."""
    if (names := workbook.find("{*}definedNames")) is None:
        names = new_element(workbook, "definedNames")
        [*workbook.iterchildren(*_BEFORE_NAMES)][-1].addnext(names)
    marks = {one.get("name"): one.text for one in names if one.get("name", "").rpartition("_")[0] == mark}
    targets = [f"{tab}!{cell.absolute}" for tab in (quoted_sheet(sheet), sheet)]
    if set(targets).isdisjoint(marks.values()):
        free = next(name for number in count(1) if (name := f"{mark}_{number}") not in marks)
        names.append(added := new_element(workbook, "definedName", name=free, hidden=1))
        added.text = targets[0]


def set_widths(frame: Element, first_column: int, widths: list[int]) -> None:
    """Gives a run of columns their own widths, cutting them out of any wider run, which may be hidden."""
    if (runs := frame.find("{*}cols")) is None:
        runs = new_element(frame, "cols")
        frame.find("{*}sheetData").addprevious(runs)
    first, last = first_column + 1, first_column + len(widths)
    pieces = [
        new_element(frame, "col", min=number, max=number, width=width, customWidth=1)
        for number, width in enumerate(widths, first)
    ]
    for run in runs.iterfind("{*}col"):
        low, high = int(run.get("min")), int(run.get("max"))
        for start, end in (low, min(high, first - 1)), (max(low, last + 1), high):
            if start <= end:
                piece = deepcopy(run)
                piece.attrib.update({"min": str(start), "max": str(end)})
                pieces.append(piece)
        for number in range(max(low, first), min(high, last) + 1):  # ours keep the look that they had
            pieces[number - first].set("style", run.get("style", "0"))
    runs[:] = sorted(pieces, key=lambda piece: int(piece.get("min")))


def calculate_on_load(workbook: Element) -> None:
    """Has Excel recalculate on opening, so that the DM's own formulas catch up with the new values."""
    if (settings := workbook.find("{*}calcPr")) is None:
        settings = new_element(workbook, "calcPr")
        [*workbook.iterchildren(*_BEFORE_NAMES, "{*}definedNames")][-1].addnext(settings)
    settings.set("fullCalcOnLoad", "1")


def first_gap(taken: list[Area], rows: Area, width: int) -> int:
    """The first column right of `rows` that starts a clear run of this width beside them."""
    start = rows.last_column + 1
    for area in sorted(taken, key=lambda area: area.first_column):
        if area.overlaps(rows._replace(first_column=start, last_column=start + width - 1)):
            start = area.last_column + 1
    return start
