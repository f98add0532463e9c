"""The writer of every new workbook.

Cells, styles and the zip are written here, because openpyxl is slow at cells and cannot store a value beside
a formula. Without that value, Protected View, phone previews and pandas show blanks. openpyxl describes
charts, prompts and printing, and is imported only for a workbook that has them.
"""

from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import count
from typing import TYPE_CHECKING, Any, BinaryIO

from xlrules.xlsx.cell_styles import CellStyle, ConditionalStyle, style_sheet
from xlrules.xlsx.cells import element, escape, quoted_sheet
from xlrules.xlsx.parts import (
    MAIN,
    OFFICE,
    OFFICE_TYPES,
    RELATIONS,
    Part,
    append_part,
    spreadsheet_part,
    write_package,
)
from xlrules.xlsx.sheet_writer import SheetWriter
from xlrules.xlsx.zipping import FAST, SMALL

if TYPE_CHECKING:
    from xlrules.xlsx.features import Features

# Excel saves this to mark an array formula as one that spills.
_SPILL_METADATA = f"""\
<metadata xmlns="{MAIN}" xmlns:xda="{OFFICE}/spreadsheetml/2017/dynamicarray">
<metadataTypes count="1"><metadataType name="XLDAPR" minSupportedVersion="120000" copy="1" pasteAll="1"
 pasteValues="1" merge="1" splitFirst="1" rowColShift="1" clearFormats="1" clearComments="1" assign="1"
 coerce="1" cellMeta="1"/></metadataTypes>
<futureMetadata name="XLDAPR" count="1"><bk><extLst><ext uri="{{bdbb8cdc-fa1e-496e-a857-3c3f30c029c3}}">
<xda:dynamicArrayProperties fDynamic="1" fCollapsed="0"/></ext></extLst></bk></futureMetadata>
<cellMetadata count="1"><bk><rc t="1" v="0"/></bk></cellMetadata>
</metadata>""".split("\n")
# Has Excel recalculate when it opens the file. The calcId is the one that openpyxl writes.
_CALCULATE_ON_LOAD = '<calcPr calcId="124519" fullCalcOnLoad="1"/>'
# Characters in each cell of the record, well within what any spreadsheet program allows.
_RECORD_CELL = 8_000


def record_cells(text: str) -> list[str]:
    """Cuts a record's text into pieces that each fit a cell."""
    return [text[start : start + _RECORD_CELL] for start in range(0, len(text), _RECORD_CELL)]


def _sheet_part(number: int) -> str:
    return f"xl/worksheets/sheet{number}.xml"


class Book:
    """A workbook under construction. It holds no dates, so the same contents always give the same bytes."""

    def __init__(self) -> None:
        self.sheets: dict[str, SheetWriter] = {}
        self.names: dict[str, str] = {}
        # Formulas refer to these other workbooks as [1], [2] and so on.
        self.external_links: list[Part] = []
        self.task_panes: Part | None = None
        self.has_formulas = self.has_spills = False
        self._tabs: list[SheetWriter] = []
        self._active: SheetWriter | None = None
        self._style_ids = {CellStyle(): 0}
        self._conditional_style_ids: dict[ConditionalStyle, int] = {}
        self._features: Features | None = None
        self._record: tuple[SheetWriter, Callable[[bytes], str]] | None = None

    def add_sheet(self, name: str, before: str | None = None) -> SheetWriter:
        self.sheets[name] = sheet = SheetWriter(self, name)
        self._tabs.insert(self._tabs.index(self.sheets[before]) if before else len(self._tabs), sheet)
        return sheet

    def define(self, name: str, formula: str) -> str:
        """Gives a name to a range or any other formula, and returns the name."""
        self.names[name] = formula
        return name

    def open_at(self, name: str) -> None:
        self._active = self.sheets[name]

    def style_id(self, style: CellStyle) -> int:
        return self._style_ids.setdefault(style, len(self._style_ids))

    def conditional_style_id(self, style: ConditionalStyle) -> int:
        return self._conditional_style_ids.setdefault(style, len(self._conditional_style_ids))

    def openpyxl_sheet(self, name: str) -> Any:
        if not self._features:
            from xlrules.xlsx.features import Features  # importing openpyxl takes about 50 ms

            self._features = Features()
        return self._features.sheet(name)

    def add_record(self, name: str, describe: Callable[[bytes], str]) -> None:
        """Adds a sheet that users cannot unhide, whose text is worked out from the rest of the saved workbook."""
        self._record = self.add_sheet(name), describe

    def save(self) -> bytes:
        self.write(file := BytesIO())
        if self._record:
            sheet, describe = self._record
            text = describe(file.getvalue())
            sheet.fill(0, 0, record_cells(text), CellStyle())
            append_part(
                file, _sheet_part(self._tabs.index(sheet) + 1), "".join(sheet.xml({}, selected=False))
            )
        return file.getvalue()

    def write(self, file: BinaryIO) -> None:
        features, active = self._features, self._active or self._tabs[0]
        parts, chart_numbers = [], count(1)
        for number, sheet in enumerate(self._tabs, 1):
            elements, drawings = features.sheet_contents(sheet.name, chart_numbers) if features else ({}, [])
            xml = None if self._is_record(sheet) else sheet.xml(elements, selected=sheet is active)
            parts.append(spreadsheet_part(_sheet_part(number), "worksheet", xml, drawings))
        parts += self.external_links  # `_xml` counts on the sheets coming first, and these next
        styles = style_sheet(self._style_ids, self._conditional_style_ids)
        parts.append(spreadsheet_part("xl/styles.xml", "styles", [styles]))
        if self.has_spills:
            parts.append(spreadsheet_part("xl/metadata.xml", "sheetMetadata", _SPILL_METADATA))
        if features:
            parts.append(features.theme())
        content_type = f"{OFFICE_TYPES}.spreadsheetml.sheet.main+xml"
        top = [Part("xl/workbook.xml", content_type, f"{RELATIONS}/officeDocument", self._xml(active), parts)]
        if features:
            top += features.properties()
        if self.task_panes:
            top.append(self.task_panes)
        write_package(file, top, SMALL if self.has_formulas else FAST)

    def _is_record(self, sheet: SheetWriter) -> bool:
        return self._record is not None and self._record[0] is sheet

    def _xml(self, active: SheetWriter) -> Iterator[str]:
        yield f'<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}"><workbookPr/>'
        yield f'<bookViews><workbookView activeTab="{self._tabs.index(active)}"/></bookViews><sheets>'
        for number, sheet in enumerate(self._tabs, 1):
            state = "veryHidden" if self._is_record(sheet) else "hidden" if sheet.hidden else None
            yield element("sheet", name=sheet.name, sheetId=number, state=state, **{"r:id": f"rId{number}"})
        yield "</sheets>"
        numbers = (number for number, _ in enumerate(self.external_links, len(self._tabs) + 1))
        if links := "".join(f'<externalReference r:id="rId{number}"/>' for number in numbers):
            yield element("externalReferences", links)
        if names := "".join(self._defined_names()):
            yield element("definedNames", names)
        if self.has_formulas:
            yield _CALCULATE_ON_LOAD
        yield "</workbook>"

    def _defined_names(self) -> Iterator[str]:
        for name, formula in self.names.items():
            yield element("definedName", escape(formula), name=name)
        for index, sheet in enumerate(self._tabs):
            if sheet.filter:  # without this copy of its range, some versions of Excel crash on sorting
                address = escape(f"{quoted_sheet(sheet.name)}!{sheet.filter.absolute}")
                yield element(
                    "definedName", address, name="_xlnm._FilterDatabase", localSheetId=index, hidden=1
                )
            if self._features:
                for name, address in self._features.print_ranges(sheet.name).items():
                    yield element("definedName", escape(address), name=name, localSheetId=index)
