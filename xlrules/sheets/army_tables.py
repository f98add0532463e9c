"""The card's look-up tables and casualty boxes, at the foot of the army sheet."""

from dataclasses import dataclass, replace

from xlrules.engine import Column
from xlrules.model.card_text import Wording
from xlrules.model.cards import Strip, Track
from xlrules.sheets import styles
from xlrules.sheets.card_views import View
from xlrules.sheets.live_drawing import COLUMNS, LiveDrawing, shared_out
from xlrules.sheets.sides import COLOURS
from xlrules.sheets.styles import Style
from xlrules.xlsx.cell_styles import ConditionalStyle
from xlrules.xlsx.cells import Area

TEXT = Style(font=styles.SERIF, size=11, fit="shrink")
_GAP, _HEADING, _ROW, _BOX = 12, 18, 17, 32
_TITLE_WIDTH, _LABEL_WIDTH = 24, 12


def height_of(table: Strip | Track) -> float:
    return _GAP + _HEADING + (_BOX if isinstance(table, Track) else _ROW * (1 + len(table.rows)))


@dataclass(frozen=True)
class ArmyTables:
    """`colour` is the number of the side's colour. It is blank when no force is shown, and then nothing is drawn."""

    drawing: LiveDrawing
    force: View
    colour: Column

    def draw(self, table: Strip | Track) -> None:
        self._draw_heading(table.title, table.note)
        if isinstance(table, Track):
            self._draw_track(table)
        else:
            self._draw_strip(table)

    def _draw_heading(self, title: Wording, note: Wording) -> None:
        drawing, shown = self.drawing, self.force.shown
        drawing.add_rows(_GAP)
        row, style = drawing.add_rows(_HEADING), replace(TEXT, indent=1)
        drawing.put(row, range(_TITLE_WIDTH), shown(title), replace(style, bold=True))
        drawing.put(
            row,
            range(_TITLE_WIDTH, COLUMNS),
            shown(note),
            replace(style, size=10, italic=True, align="right"),
        )
        fills = {
            number: ConditionalStyle(colour=styles.WHITE, fill=colour) for number, colour in COLOURS.items()
        }
        drawing.look_by(self.colour, Area(row, 0, row, COLUMNS - 1), fills)

    def _draw_strip(self, strip: Strip) -> None:
        drawing, shown = self.drawing, self.force.shown
        for place, (label, *cells) in enumerate([strip.headings, *strip.rows]):
            row, style = drawing.add_rows(_ROW), replace(TEXT, bold=place == 0)
            drawing.put(row, range(_LABEL_WIDTH), shown(label), replace(style, bold=True, indent=1))
            for across, cell in zip(shared_out(range(_LABEL_WIDTH, COLUMNS), len(cells)), cells, strict=True):
                drawing.put(row, across, shown(cell), replace(style, align="center"))
            look = ConditionalStyle(fill=styles.PANEL) if place == 0 else ConditionalStyle(bottom=styles.RULE)
            drawing.look_if_filled(Area(row, 0, row, COLUMNS - 1), look)

    def _draw_track(self, track: Track) -> None:
        drawing, line = self.drawing, styles.SLATE
        row, style = (
            drawing.add_rows(_BOX),
            replace(TEXT, size=9, colour=styles.SLATE, align="center", vertical="bottom"),
        )
        for across, box in zip(shared_out(range(COLUMNS), len(track.boxes)), track.boxes, strict=True):
            area = drawing.put(row, across, self.force.shown(box), style)
            drawing.look_if_filled(area, ConditionalStyle(left=line, right=line, top=line, bottom=line))
