"""The Campaign sheet: today's date, how each side stands, and what is coming."""

from dataclasses import replace

from xlrules.engine import (
    BLANK,
    Column,
    Extension,
    Table,
    Text,
    join,
    when,
    words,
    words_first,
)
from xlrules.engine.kinds import Kind
from xlrules.engine.overflow import left_out_notice
from xlrules.model.log import date_text
from xlrules.model.outlook import plural
from xlrules.model.pages import At, Block, Page
from xlrules.model.pay import GOLD
from xlrules.rosters.rating import Roster
from xlrules.sheets import styles
from xlrules.sheets.forecast_lists import ForecastList
from xlrules.sheets.live_drawing import COLUMNS, WIDTHS, LiveDrawing, print_on_one_page
from xlrules.sheets.page_sheet import page_columns
from xlrules.sheets.side_totals import CELL, NAME, SideTotals, draw_table
from xlrules.sheets.strength_chart import StrengthChart
from xlrules.sheets.styles import Style
from xlrules.sheets.workings import Workings
from xlrules.xlsx.cells import Area
from xlrules.xlsx.sheet_writer import SheetWriter

_CHART_HEIGHT = 230
_ACROSS = range(COLUMNS)
_SENTENCE = replace(CELL, size=10.5, align="left", indent=1)
_REMARK = replace(styles.SMALL_PRINT, indent=1)
_UNLESS_ZERO = Kind(number_format="#,##0;;")


class CampaignSheet:
    name = "Campaign"

    def __init__(self, roster: Roster) -> None:
        system = self._system = roster.system
        self._drawing, self._totals = LiveDrawing(), Table("campaign", rows=[{}])
        self._steps, self._log = Extension(system.roster, "campaign"), system.campaign.log
        self._draw_sides(roster)
        self._chart_row = self._drawing.add_rows(_CHART_HEIGHT)
        for topic in system.outlook.topics(system.campaign):
            lines = ForecastList(system, topic)
            self._drawing.add_rows(8)
            draw_table(self._drawing, [(lines.heading, COLUMNS - 1, lines.text, _SENTENCE)], lines.colour, 20)
        self.columns = self._drawing.columns | self._chart.columns

    def heading(self) -> Page:
        log = self._log
        date = self._totals.text_step("today", self._today())
        elsewhere = {column for page in self._system.pages() for column in page_columns(page)}
        fields = [field for field in log.calendar.fields if field not in elsewhere]
        block = Block(
            "",
            [*(field.label for field in fields), "Today"],
            [[*map(At, fields), At(date, strong=True)]],
            spans=[*[5] * len(fields), COLUMNS - 5 * len(fields)],
            problems=[log.calendar, self._totals],
        )
        purpose = f"Today's date, how each side stands, and what is coming. It follows {log.table.title}."
        return Page(self.name, purpose, WIDTHS, [block])

    def draw(self, sheet: SheetWriter, workings: Workings) -> None:
        top = max(sheet.heights) + 1
        print_on_one_page(sheet, 0, self._drawing.write(sheet, workings, top))
        self._chart.draw(sheet, workings, Area(top + self._chart_row, 0, top + self._chart_row, COLUMNS - 1))

    def _today(self) -> Text:
        log, title = self._log, self._log.table.title
        today, is_typed = join("It is ", log.today_text), log.today_year.given
        return words_first(
            [
                (
                    ~log.has_begun,
                    f"To begin, type a row on {title}: a year, a month, a force and what happened to it.",
                ),
                (
                    ~is_typed & (log.today > log.latest),
                    join(
                        today, ", the date typed for the battle in hand. Type a year and a month for another."
                    ),
                ),
                (
                    ~is_typed,
                    join(today, f", the latest date on {title}. Type a year and a month for another."),
                ),
                (log.latest > log.today, join(today, f", as typed. Later rows on {title} do not count yet.")),
            ],
            join(
                today,
                f", as typed. Clear both cells for the latest date on {title}, ",
                date_text(log.latest),
                ".",
            ),
        )

    def _left_out(self) -> Text:
        """Says what the figures on the sheet do not include."""
        system, roster, log, steps = self._system, self._system.roster, self._log.table, self._steps
        is_faulty = steps.step("is_left_out", when(roster.used & ~roster.sound), always=True)
        is_uncounted = steps.step("has_no_head_count", when(roster.sound & (system.campaign.at_first < 1)))
        sentences = [left_out_notice(system.roster_tables)]
        for flags, why in ((is_faulty, "for a problem"), (is_uncounted, "for want of a head count")):
            count, first = flags.sum(), system.name.at(flags.position_of(1)).otherwise("a row with no name")
            others = words(count > 1, join(" and ", plural(count - 1, "other", "others")))
            sentences.append(words(count > 0, join(f"Left out {why}: ", first, others, ". ")))
        faults = system.campaign.faulty_rows
        first_fault = join("Mend row ", faults.position_of(1) + 1, f" of {log.title}")
        more = words(faults.sum() > 1, join(", and ", faults.sum() - 1, " more"))
        return join(sentences[0], *sentences[1:], words(faults.sum() > 0, join(first_fault, more, ".")))

    def _draw_sides(self, roster: Roster) -> None:
        system, drawing, totals = self._system, self._drawing, self._totals
        campaign, sound = system.campaign, system.roster.sound
        amounts = {
            "strength": campaign.strength,
            "wounded": campaign.wounded_away,
            "dead": campaign.dead,
            "recruits": campaign.recruits,
            "pay": system.pay.known,
            "unknown": system.pay.unknown,
        }
        sides = SideTotals(roster, totals, self._steps.step("campaign_rated", when(sound)), amounts)
        self._chart, sums = StrengthChart(system, sides, totals), sides.sums
        none_known = (sums["unknown"] > 0) & sums["pay"].equals(0)
        pay = sides.table.step("shown_pay", when(none_known, BLANK, sums["pay"]), GOLD)
        columns: list[tuple[str, int, Column, Style]] = [
            ("Side", 15, sides.name, NAME),
            (system.roster.title, 5, sums["forces"], CELL),
            ("Strength today", 7, sums["strength"], replace(CELL, bold=True)),
            ("Wounded away", 6, sums["wounded"], CELL),
            ("Dead", 6, sums["dead"], CELL),
            ("Recruits", 6, sums["recruits"], CELL),
            ("Monthly pay, in gold", 7, pay, CELL),
            (
                "Troops left out of the pay",
                7,
                sides.table.step("unpaid", sums["unknown"], _UNLESS_ZERO),
                CELL,
            ),
        ]
        left_out = totals.text_step("left_out", self._left_out())
        drawing.put(drawing.add_rows(18), _ACROSS, left_out, replace(styles.PROBLEM, fit="shrink", indent=1))
        draw_table(drawing, columns, sides.colour)
        is_drawn = self._chart.is_drawn
        undrawn = sides.name.at(is_drawn.position_of(0))
        remark = join(
            words(self._log.at_war, "Pay is doubled for war. ", "Pay is at the rates of peace. "),
            system.pay.ruling,
            words(undrawn.given, join(" A side with another's colour, such as ", undrawn, ", has no line.")),
        )
        drawing.put(drawing.add_rows(26), _ACROSS, totals.text_step("remark", remark), _REMARK)
