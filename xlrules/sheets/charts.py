"""Charts in the workbook's colours."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any, NamedTuple

from openpyxl.chart import BarChart, DoughnutChart, LineChart
from openpyxl.chart.data_source import (
    AxDataSource,
    NumData,
    NumDataSource,
    NumRef,
    NumVal,
    StrData,
    StrRef,
    StrVal,
)
from openpyxl.chart.marker import DataPoint
from openpyxl.chart.series import Series, SeriesLabel
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.text import RichText, Text
from openpyxl.chart.title import Title
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from openpyxl.drawing.text import (
    CharacterProperties,
    Font,
    Paragraph,
    ParagraphProperties,
    RegularTextRun,
    RichTextProperties,
)

from xlrules.engine import Column, Kind
from xlrules.engine.kinds import WHOLE
from xlrules.engine.operations import as_text
from xlrules.model.pages import Chart
from xlrules.sheets import styles
from xlrules.sheets.workings import Workings
from xlrules.xlsx.cell_styles import FONT
from xlrules.xlsx.cells import Area, hex_escaped
from xlrules.xlsx.columns import GENERAL
from xlrules.xlsx.sheet_writer import SheetWriter

_COLOURS = [styles.ACCENT, styles.SLATE, "C59A3D", styles.MUTED]


class Cells(NamedTuple):
    """A column of cells, with their values. A preview draws a chart from the values that are stored in it."""

    address: str
    values: Sequence[float | str]

    @property
    def numbers(self) -> dict[int, float]:
        return {place: value for place, value in enumerate(self.values) if not isinstance(value, str)}

    def as_numbers(self) -> Any:
        points = [NumVal(place, v=as_text(value)) for place, value in self.numbers.items()]
        return NumRef(self.address, NumData(GENERAL, len(self.values), points))

    def as_labels(self) -> Any:
        if len(self.numbers) == len(self.values):
            return AxDataSource(numRef=self.as_numbers())
        return AxDataSource(strRef=self.as_texts())

    def as_texts(self) -> Any:
        points = [
            StrVal(place, hex_escaped(as_text(value)))
            for place, value in enumerate(self.values)
            if value != ""
        ]
        return StrRef(self.address, StrData(len(self.values), points))


def cells_of(workings: Workings, column: Column) -> Cells:
    return Cells(workings.span(column), workings.shown_values(column))


def _series(name: Cells | str, labels: Cells, amounts: Cells) -> Any:
    label = SeriesLabel(v=name) if isinstance(name, str) else SeriesLabel(name.as_texts())
    return Series(tx=label, cat=labels.as_labels(), val=NumDataSource(amounts.as_numbers()))


def _lettering(size: int, colour: str, bold: bool = False) -> Any:
    return CharacterProperties(sz=size * 100, b=bold, solidFill=colour, latin=Font(typeface=FONT))


def _small_text() -> Any:
    lettering = _lettering(9, styles.INK)
    return RichText(p=[Paragraph(pPr=ParagraphProperties(defRPr=lettering), endParaRPr=lettering, r=[])])


def _title(text: str, lettering: Any) -> Any:
    paragraph = Paragraph(pPr=ParagraphProperties(defRPr=lettering), r=[RegularTextRun(lettering, text)])
    return Title(tx=Text(rich=RichText(p=[paragraph])), overlay=False)


def _hairline() -> Any:
    return GraphicalProperties(ln=LineProperties(solidFill=styles.RULE, w=6350))


def _stroke(line: Any, colour: str) -> None:
    line.graphicalProperties.line, line.smooth = LineProperties(solidFill=colour, w=22225), False


def _dress(chart: Any, title: str, kind: Kind) -> None:
    chart.title = _title(title, _lettering(11, styles.INK, bold=True))
    chart.graphical_properties, chart.roundedCorners, chart.varyColors = _hairline(), False, False
    for axis in (chart.x_axis, chart.y_axis):
        axis.delete, axis.txPr, axis.graphicalProperties = False, _small_text(), _hairline()
    chart.y_axis.majorGridlines.spPr = _hairline()
    chart.y_axis.number_format = kind.number_format.replace(".0%", "%")
    chart.y_axis.scaling.min = 0


def add_chart(
    sheet: SheetWriter, spec: Chart, labels: Cells, series: Mapping[str, Cells], kind: Kind, frame: Area
) -> None:
    chart: Any = LineChart() if spec.style == "lines" else BarChart()
    for (name, amounts), colour in zip(series.items(), cycle(_COLOURS)):
        line = _series(name, labels, amounts)
        if spec.style == "lines":
            _stroke(line, colour)
        else:
            line.graphicalProperties.solidFill = colour
            line.invertIfNegative = False  # if it is left out, Excel draws a bar below 0 in white
        chart.series.append(line)
    _dress(chart, spec.title, kind)
    highest = max((value for one in series.values() for value in one.numbers.values()), default=0)
    if kind.form == "share" and highest > 0.8:  # the axis would run on to 120%
        chart.y_axis.scaling.max = 1
    if spec.axis:
        chart.x_axis.title = _title(spec.axis, _lettering(9, styles.MUTED))
    if len(series) > 1:
        chart.legend.position, chart.legend.txPr = "b", _small_text()
    else:
        chart.legend = None
    if spec.style != "lines":
        chart.gapWidth = 45
    _place(sheet, chart, frame)


def add_lines(
    sheet: SheetWriter,
    title: str,
    labels: Cells,
    series: Sequence[tuple[Cells, Cells, str]],
    points_a_label: int,
    frame: Area,
) -> None:
    """Each series has its name, its amounts and its colour. It has no key, as the table above it is one."""
    chart: Any = LineChart()
    for name, amounts, colour in series:
        chart.series.append(line := _series(name, labels, amounts))
        _stroke(line, colour)
    _dress(chart, title, WHOLE)
    chart.legend = None
    chart.x_axis.tickLblSkip = chart.x_axis.tickMarkSkip = points_a_label
    # Level labels would be wrapped to the width of one point. An angle is in 60,000ths of a degree.
    chart.x_axis.txPr.bodyPr = RichTextProperties(rot=-30 * 60_000)
    _place(sheet, chart, frame)


def add_ring(
    sheet: SheetWriter, title: str, labels: Cells, amounts: Cells, colours: Sequence[str], frame: Area
) -> None:
    """Draws each amount as a slice in its own colour. It has no key, as the table beside it is one."""
    chart: Any = DoughnutChart(holeSize=55)
    ring = _series(title, labels, amounts)
    gap = LineProperties(solidFill=styles.WHITE)
    ring.dPt = [
        DataPoint(place, spPr=GraphicalProperties(solidFill=one, ln=gap)) for place, one in enumerate(colours)
    ]
    chart.series.append(ring)
    chart.title, chart.legend = _title(title, _lettering(10, styles.INK, bold=True)), None
    chart.graphical_properties = GraphicalProperties(ln=LineProperties(noFill=True))
    chart.roundedCorners = False
    _place(sheet, chart, frame)


def _place(sheet: SheetWriter, chart: Any, frame: Area) -> None:
    corners = (
        AnchorMarker(frame.first_column, 0, frame.first_row, 0),
        AnchorMarker(frame.last_column + 1, 0, frame.last_row + 1, 0),
    )
    chart.anchor = TwoCellAnchor("twoCell", *corners)
    sheet.openpyxl.add_chart(chart)
