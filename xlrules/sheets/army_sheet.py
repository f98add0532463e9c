"""The army sheet: one force on one printed page, with every line of its rating."""

from collections import Counter
from dataclasses import replace
from math import ceil

from xlrules.engine import Column, Text, join, largest, words
from xlrules.model.card_text import Wording
from xlrules.model.cards import figure
from xlrules.model.pages import At, Block, Item, Note, Page
from xlrules.model.reasons import explained
from xlrules.rosters.rating import Roster
from xlrules.sheets import styles
from xlrules.sheets.army_lines import CARRIED_ON, ArmyLines, Look
from xlrules.sheets.army_tables import TEXT, ArmyTables, height_of
from xlrules.sheets.card_wrapping import joined, nth_piece
from xlrules.sheets.chosen_force import ChosenForce
from xlrules.sheets.conditional import tint
from xlrules.sheets.live_drawing import COLUMNS, WIDTHS, LiveDrawing, print_on_one_page, shared_out
from xlrules.sheets.sides import COLOURS, sides_of
from xlrules.sheets.styles import SERIF, Style
from xlrules.sheets.workings import Workings
from xlrules.xlsx.cell_styles import ConditionalStyle
from xlrules.xlsx.cells import Area
from xlrules.xlsx.sheet_writer import SheetWriter

# In points: the height that fills a page at the sheet's width, and what the name and the figures take of it.
_PAGE_HEIGHT, _HEAD_HEIGHT = 965, 154
_LOWEST_ROW, _HIGHEST_ROW = 15, 20
# With more rows than this, the print would be too small to read.
_MOST_ROWS = 72
# Rows are allowed for headings, notices and wrapped reasons.
_SPARE_ROWS = 7
# A rating seldom shows all its lines, which leaves room for about this many contingents.
_PARTS_THAT_FIT, _FEWEST_PART_SLOTS = 14, 24
_SMALL_PRINT = replace(styles.SMALL_PRINT, font=SERIF, size=8, italic=True, align="center", vertical="bottom")
_LONGEST_TITLE = 52

_LABEL, _VALUE, _DETAIL, _ASIDE = range(12), range(12, 16), range(16, 45), range(45, COLUMNS)
_BADGE, _ACROSS = range(52, COLUMNS), range(COLUMNS)
_NEXT_STEPS = "Each next step changes one figure, and gives the gain on its own line. "
_SHARES = "More of one kind of troops means turning some of those who serve now into that kind. "
_GAIN = "2F5D45"


class ArmySheet:
    name = "Army sheet"

    def __init__(self, roster: Roster) -> None:
        self._system = system = roster.system
        self._card, self._drawing = system.deck.unit, LiveDrawing()
        self._force = force = ChosenForce(system)
        self._colour = force.form.step(
            "colour", largest(1, sides_of(system).colour_of(force.row)), always=True
        )
        links = roster.values.column(system.part_of.row).tolist() if system.part_of else []
        most_parts = min(_MOST_ROWS, max(Counter(filter(None, links)).values(), default=0))
        rows = self._rows_wanted(most_parts)
        foot_height = 28 if self._card.notice == "" else 58
        # The card's tables are added while the page has room, and the body takes what is left.
        height, tables = float(_PAGE_HEIGHT - _HEAD_HEIGHT - foot_height), []
        for table in filter(None, [self._card.track, *self._card.strips]):
            if height - height_of(table) >= rows * _LOWEST_ROW:
                height -= height_of(table)
                tables.append(table)
        rows = max(rows, ceil(height / _HIGHEST_ROW))
        lines = ArmyLines(
            system, force, self._colour, rows, max(_FEWEST_PART_SLOTS, most_parts + _SPARE_ROWS)
        )
        self._draw_head()
        self._draw_figures()
        self._draw_body(lines, rows, max(_LOWEST_ROW, height / rows // 0.75 * 0.75))  # a pixel is 0.75 points
        at_foot = ArmyTables(self._drawing, force, force.table.step("colour", self._colour + 0))
        for table in sorted(tables, key=lambda one: one is self._card.track):
            at_foot.draw(table)
        self._draw_foot(lines, foot_height)
        self.columns = self._drawing.columns

    def _rows_wanted(self, most_parts: int) -> int:
        lines = sum(1 + len(result.parts) for result in explained(self._system))
        card_lines = len(self._card.lines)
        return min(_MOST_ROWS, lines + _SPARE_ROWS + card_lines + max(0, most_parts - _PARTS_THAT_FIT))

    def heading(self) -> Page:
        """The rows above the printed page, with the drop-down."""
        field = self._force.choice.typed
        row: list[Item] = [field.label, At(field), Note(field.help)]
        block = Block("", (), [row], spans=[6, 24, COLUMNS - 30])
        purpose = (
            f"One {field.name} on one page, with the reason for each point and what would earn the next."
        )
        return Page(self.name, purpose, WIDTHS, [block])

    def draw(self, sheet: SheetWriter, workings: Workings) -> None:
        top = max(sheet.heights) + 2
        print_on_one_page(sheet, top, self._drawing.write(sheet, workings, top))
        sheet.openpyxl.oddFooter.left.text = sheet.openpyxl.oddFooter.right.text = None

    def _draw_head(self) -> None:
        drawing, force, card, form = self._drawing, self._force, self._card, self._force.form
        fills = {number: ConditionalStyle(fill=colour) for number, colour in COLOURS.items()}
        band = replace(TEXT, colour=styles.WHITE, fill=styles.INK, indent=1)
        side, rank = force.shown(card.side), force.shown(card.rank.text if card.rank else "")
        above = form.text_step("above", joined("  ·  ", side, rank), always=True)
        # The end of a very long name goes on the line below.
        title = form.text_step("title", nth_piece(force.name, force.form.row, _LONGEST_TITLE), always=True)
        rest, commander = force.name.without_first(title.length), force.shown(card.commander)
        below = joined("  ·  ", rest, commander)
        big = card.big_number

        def add_row(height: float, text: Column, style: Style, badge: Wording, badge_size: float) -> int:
            row = drawing.add_rows(height)
            drawing.put(row, range(_BADGE.start), text, style)
            drawing.put(
                row, _BADGE, force.shown(badge), replace(style, size=badge_size, align="center", indent=0)
            )
            return row

        add_row(26, above, replace(band, bold=True, vertical="bottom"), big.label if big else "", 12)
        add_row(42, title, replace(band, size=28, bold=True), big.text if big else "", 32)
        last = form.text_step("below", below, always=True)
        row = add_row(26, last, replace(band, size=13, italic=True, vertical="top"), "", 12)
        drawing.look_by(self._colour, Area(0, 0, row, COLUMNS - 1), fills)

    def _draw_figures(self) -> None:
        """The card's figures, in a strip. The head count leads them if the card has none."""
        drawing, force, size = self._drawing, self._force, self._system.size
        figures = self._card.figures or [figure(size.label, size)]
        values, labels = drawing.add_rows(30), drawing.add_rows(21)
        panel = replace(TEXT, align="center", fill=styles.PANEL)
        for across, one in zip(shared_out(_ACROSS, len(figures)), figures, strict=True):
            drawing.put(
                values, across, force.shown(one.text), replace(panel, size=17, bold=True, vertical="bottom")
            )
            drawing.put(
                labels, across, force.shown(one.label), replace(panel, colour=styles.SLATE, vertical="top")
            )
        drawing.add_rows(9)

    def _draw_body(self, lines: ArmyLines, room: int, row_height: float) -> None:
        drawing = self._drawing
        top = drawing.add_rows(row_height, room)
        small = replace(TEXT, size=10.5, colour=styles.SLATE, indent=1)
        columns = {
            _LABEL: replace(TEXT, indent=1),
            _VALUE: replace(TEXT, align="right"),
            _DETAIL: replace(small, indent=2),
            _ASIDE: replace(small, colour=_GAIN, italic=True),
        }
        for text, (across, style) in zip(lines.texts, columns.items(), strict=True):
            drawing.put_down(top, across, text, style)
        bottom = top + room - 1
        drawing.look_by(lines.look, Area(top, 0, bottom, _VALUE[-1]), _looks(leading=True))
        drawing.look_by(lines.look, Area(top, _DETAIL[0], bottom, COLUMNS - 1), _looks(leading=False))

    def _draw_foot(self, lines: ArmyLines, height: float) -> None:
        drawing, force, system = self._drawing, self._force, self._system
        left_off = join("Rows that do not fit on this page: ", lines.rows_left_off, ". ")
        has_shares = any(field.kind.form == "share" for field in system.roster.fields)
        notice = force.shown(self._card.notice)
        text: Text = join(
            words(lines.rows_left_off > 0, left_off),
            words(force.table.ready, _NEXT_STEPS + (_SHARES if has_shares else "")),
            f"{system.credit} ",
            notice,
        )
        footer = force.form.text_step("footer", text, always=True)
        drawing.put(drawing.add_rows(height), _ACROSS, footer, _SMALL_PRINT)


def _looks(leading: bool) -> dict[int, ConditionalStyle]:
    """The looks of the label and value if `leading`, and otherwise of the two columns after them."""
    result = ConditionalStyle(colour=styles.INK if leading else "", bold=leading, top=styles.RULE)
    looks: dict[int, ConditionalStyle] = {
        Look.RESULT: result,
        Look.HEADLINE: replace(result, fill=styles.PANEL),
        Look.CONTINGENT: result if leading else replace(result, colour=styles.SLATE),
        Look.PROBLEM: replace(tint("red"), bold=leading),
        Look.NOTICE: replace(tint("amber"), bold=leading),
    }
    for code, first_row in list(looks.items()):
        if (later_rows := replace(first_row, top="")) != ConditionalStyle():
            looks[code + CARRIED_ON] = later_rows
    if leading:
        looks[Look.PART] = ConditionalStyle(colour=styles.SLATE)
    looks[Look.RULED] = ConditionalStyle(bottom=styles.RULE)
    for number, colour in COLOURS.items():
        looks[Look.HEADING + number] = ConditionalStyle(colour=styles.WHITE, bold=True, fill=colour)
        if leading:
            looks[Look.CAPTION + number] = ConditionalStyle(colour=colour, bold=True)
    return {int(code): look for code, look in looks.items()}
