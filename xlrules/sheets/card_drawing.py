"""Draws cards on a sheet. Every line and shade is a conditional format, so that an unused card is blank paper."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from xlrules.engine import NumberColumn, TextColumn, Values
from xlrules.sheets import styles
from xlrules.sheets.card_layout import HEIGHT, SMALLEST, WIDTH, Patch
from xlrules.sheets.card_views import View
from xlrules.sheets.conditional import HiddenCells
from xlrules.sheets.workings import Workings
from xlrules.xlsx.cell_styles import ConditionalStyle
from xlrules.xlsx.cells import Area, column_letter, joined
from xlrules.xlsx.sheet_writer import SheetWriter

_PEN = styles.INK
_RULED, _BOXED = (
    ConditionalStyle(bottom=styles.RULE),
    ConditionalStyle(left=_PEN, right=_PEN, top=_PEN, bottom=_PEN),
)


@dataclass(frozen=True)
class Face:
    """One card: its patches, and the row of the view that fills them."""

    patches: Sequence[Patch]
    view: View
    slot: int


@dataclass(frozen=True)
class CardDrawing:
    """Without `workings`, the cards are plain values. `colours` are by the number in `colour`."""

    sheet: SheetWriter
    values: Values
    workings: Workings | None
    colour: NumberColumn
    colours: Mapping[int, str]

    def draw(self, face: Face, top: int, left: int) -> None:
        sheet, looks = self.sheet, defaultdict(list)
        for patch in face.patches:
            first_row, first_column, last_row, last_column = patch.area
            area = Area(top + first_row, left + first_column, top + last_row, left + last_column)
            self._put(area, face.view.shown(patch.wording), face.slot, patch.style)
            looks[patch.look].append(area)
        in_use = _filled(area)  # the footer, which comes last
        bottom, right = top + HEIGHT - 1, left + WIDTH
        for edge, border in (
            (Area(top - 1, left - 1, top - 1, right), ConditionalStyle(bottom=_PEN)),
            (Area(bottom + 1, left - 1, bottom + 1, right), ConditionalStyle(top=_PEN)),
            (Area(top, left - 1, bottom, left - 1), ConditionalStyle(left=_PEN)),
            (Area(top, right, bottom, right), ConditionalStyle(right=_PEN)),
        ):
            sheet.format_when(in_use, [edge], border)
        sheet.format_when(in_use, joined(looks["ruled"]), _RULED)
        sheet.format_when(in_use, joined(looks["panel"]), ConditionalStyle(fill=styles.PANEL))
        for box in looks["box"]:
            sheet.format_when(_filled(box), [box], _BOXED)
            sheet.format_when(in_use, [box], _RULED)
        if looks["badge"]:
            self._colour_badge(looks["badge"], face.slot, in_use)

    def write_notice(self, area: Area, notice: TextColumn, slots: Sequence[int]) -> None:
        """Shows each notice that any of these cards has, once."""
        formula = None
        if self.workings:
            shown = [self.workings.shown(notice, slot) for slot in slots]
            repeats = (
                ",".join(["FALSE", *(f"EXACT({one},{other})" for other in shown[:at])])
                for at, one in enumerate(shown)
            )
            firsts = (f'IF(OR({repeat}),"",{one})' for repeat, one in zip(repeats, shown, strict=True))
            formula = "TRIM(" + '&" "&'.join(['""', *firsts]) + ")"
        value = " ".join(filter(None, dict.fromkeys(self.values.column(notice)[slot] for slot in slots)))
        span = area.last_column - area.first_column + 1
        style = replace(styles.SMALL_PRINT, size=SMALLEST)
        self.sheet.put(area.first_row, area.first_column, value, style, formula, span)

    def _put(self, area: Area, column: TextColumn, slot: int, style: styles.Style) -> None:
        formula = self.workings.shown(column, slot) if self.workings else None
        self.sheet.put(area.first_row, area.first_column, self.values.column(column)[slot], style, formula)
        self.sheet.merge(area)

    @cached_property
    def _numbers(self) -> HiddenCells:
        """The number of each card's colour, from the top of the sheet down."""
        return HiddenCells(self.sheet)

    def _colour_badge(self, badge: Sequence[Area], slot: int, in_use: str) -> None:
        own = self.values.column(self.colour)[slot].item()
        if self.workings:
            self._numbers.put(slot, own, self.workings.shown(self.colour, slot))
        for number, colour in self.colours.items():
            if self.workings:
                is_this = f"{self._numbers.column}${slot + 1}={number}"
                self.sheet.format_when(is_this, badge, ConditionalStyle(fill=colour))
            elif own == number:
                self.sheet.format_when(in_use, badge, ConditionalStyle(fill=colour))
        self.sheet.format_when(in_use, badge, ConditionalStyle(fill=styles.INK))


def _filled(area: Area) -> str:
    return f'${column_letter(area.first_column)}${area.first_row + 1}<>""'
