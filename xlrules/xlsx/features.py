"""The features of a new workbook that openpyxl describes: charts, prompts and printing."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from openpyxl import Workbook
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.packaging.extended import ExtendedProperties
from openpyxl.writer.theme import theme_xml
from openpyxl.xml.functions import tostring

from xlrules.xlsx.parts import OFFICE_TYPES, OPEN_XML, PACKAGE_TYPES, RELATIONS, Part

_AUTHOR = (
    f'<cp:coreProperties xmlns:cp="{OPEN_XML}/package/2006/metadata/core-properties"'
    ' xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:creator>xlrules</dc:creator></cp:coreProperties>'
)


def _text(tree: Any) -> str:
    xml: bytes = tostring(tree)
    return xml.decode()


def _office_part(name: str, kind: str, xml: str, links: tuple[Part, ...] = ()) -> Part:
    return Part(name, f"{OFFICE_TYPES}.{kind}+xml", f"{RELATIONS}/{kind}", [xml], links)


class Features:
    """Holds an openpyxl workbook that has no cells, and turns its settings into XML. openpyxl never saves it."""

    def __init__(self) -> None:
        self._workbook: Any = Workbook()
        self._workbook.remove(self._workbook.worksheets[0])
        self.sheet: Callable[[str], Any] = cache(self._workbook.create_sheet)

    def sheet_contents(self, name: str, chart_numbers: Iterator[int]) -> tuple[dict[str, str], list[Part]]:
        """The XML of a sheet's settings by tag, and the part that draws its charts if it has any."""
        sheet = self.sheet(name)
        settings = {
            "sheetPr": sheet.sheet_properties,
            "dataValidations": sheet.data_validations,
            "printOptions": sheet.print_options,
            "pageMargins": sheet.page_margins,
            "pageSetup": sheet.page_setup,
            "headerFooter": sheet.HeaderFooter,
            "rowBreaks": sheet.row_breaks,
        }
        elements = {tag: _text(one.to_tree()) for tag, one in settings.items() if one}
        if not sheet._charts:
            return elements, []
        return elements | {"drawing": '<drawing r:id="rId1"/>'}, [_drawing(sheet._charts, chart_numbers)]

    def print_ranges(self, name: str) -> dict[str, str]:
        """A sheet's repeated headings and print area, under the names that Excel keeps them by."""
        sheet = self.sheet(name)
        ranges = {"_xlnm.Print_Titles": sheet.print_titles, "_xlnm.Print_Area": sheet.print_area}
        return {name: address for name, address in ranges.items() if address}

    @staticmethod
    def theme() -> Part:
        """Office's standard colours and fonts, which charts fall back on."""
        _declaration, _, xml = theme_xml.partition("?>")
        return _office_part("xl/theme/theme1.xml", "theme", xml)

    @staticmethod
    def properties() -> list[Part]:
        """The parts that name the file's author and the program that wrote it."""
        relation = f"{OPEN_XML}/package/2006/relationships/metadata/core-properties"
        return [
            Part("docProps/core.xml", f"{PACKAGE_TYPES}.core-properties+xml", relation, [_AUTHOR]),
            _office_part("docProps/app.xml", "extended-properties", _text(ExtendedProperties().to_tree())),
        ]


def _drawing(charts: list[Any], numbers: Iterator[int]) -> Part:
    drawing: Any = SpreadsheetDrawing()
    drawing.charts = charts
    numbered = {next(numbers): chart for chart in charts}
    chart_type, relation = f"{OFFICE_TYPES}.drawingml.chart+xml", f"{RELATIONS}/chart"
    parts = tuple(
        Part(f"xl/charts/chart{number}.xml", chart_type, relation, [_text(chart._write())])
        for number, chart in numbered.items()
    )
    return _office_part(f"xl/drawings/drawing{min(numbered)}.xml", "drawing", _text(drawing._write()), parts)
