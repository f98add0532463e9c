"""The log of a war: one row for each thing that happened to one force, and the date that counts as today."""

from dataclasses import replace

from xlrules.engine import (
    BLANK,
    Amount,
    Condition,
    Kind,
    Listing,
    Number,
    NumberColumn,
    Table,
    Text,
    choose,
    fixed_listing,
    join,
    largest,
    rarely,
    when,
    words,
)
from xlrules.engine import operations as op
from xlrules.engine.kinds import LONGEST_TEXT, TEXT, WHOLE, whole
from xlrules.model import notations

_LOSSES = (
    "(?:(?:total|our|men|troops) )?(?:casualties|loss(?:es)?|lost|desert(?:ed|ers|ions)|captured|missing|mia)"
)
LOG = "log"
MONTHS_A_YEAR = 12
LAST_YEAR = 99_999
_END_OF_TIME = (2 * LAST_YEAR + 2) * MONTHS_A_YEAR
# No row of a log is more years than this from its middle one.
_FARTHEST_YEARS = 500
# A bar marks each end of the note. "Total defeat" is no total.
_SAYS_TOTAL = op.holds_any(
    [
        *("total|", "total.|", "total:|", "total (", "total for", "total of", "total so far"),
        *("|total losses|", "|sum|", "|sums|", "|sum of", "|average|", "|averages|", "|weighted av"),
        *("|avg|", "|mean|", "|median|", "|maximum|", "|minimum|"),
    ]
)
_YEAR, _MONTH = replace(whole(-LAST_YEAR, LAST_YEAR), number_format="0"), whole(1, MONTHS_A_YEAR)
_MONTHS_AWAY = whole(0, 120, notation=notations.MONTHS)
# The book rolls 1d4 for the months that the wounded are away.
_USUAL_MONTHS_AWAY = 3
# Excel keeps at most this many characters in a cell.
_REMARK = replace(TEXT, longest=32_767)
_OUTCOMES = fixed_listing(
    "battle_outcomes",
    {
        "victory": "won; win; w",
        "defeat": "lost; loss; defeated; l",
        "rout": "routed",
        "draw": "drawn; tie; stalemate",
    },
)


def date_of(year: Number, month: Amount) -> Number:
    """A date is a count of months. It is above 0 in every year, so that 0 can mean no date."""
    return (year + LAST_YEAR) * MONTHS_A_YEAR + month


def _date_or(year: Number, month: Number, otherwise: Amount) -> Number:
    return when(year.given & month.given, date_of(year, month), otherwise)


def year_of(date: Number) -> Number:
    return ((date - 1) / MONTHS_A_YEAR).rounded_down() - LAST_YEAR


def month_of(date: Number) -> Number:
    return date - date_of(year_of(date), 0)


def date_text(date: Number) -> Text:
    """A date as --today takes it, such as 1015-3."""
    return join(year_of(date), "-", month_of(date))


class Log:
    """The fields that every game's log has. A game may add its own, and then hands the log to a `Campaign`."""

    def __init__(self, forces: Listing) -> None:
        table = self.table = Table(LOG)
        table.section = "Log"
        self.year = table.number(
            "year", _YEAR, "The year, in your own calendar.", required=True, aliases=["yr"]
        )
        self.month = table.number("month", _MONTH, "The month, from 1 to 12.", required=True)
        self.force = choose(
            table,
            "force",
            forces,
            "Whom it happened to. Keep each one's rows in date order.",
            required=True,
            aliases=["unit", "army", "division", "name"],
        )
        self.battle = choose(
            table,
            "battle",
            _OUTCOMES,
            "How the battle ended for them. Leave it blank if there was none.",
            aliases=["result", "outcome"],
        )
        self.foe = table.text(
            "foe", "Whom they fought. Put semicolons between several.", _REMARK, aliases=["enemy", "against"]
        )
        self.dead = table.number(
            "dead",
            WHOLE,
            "Those lost for good, with any deserters and any wounded who were left behind.",
            aliases=["killed", "slain", "deaths", "died", "kia", "fallen"],
            hinted_by=_LOSSES,
        )
        self.wounded = table.number(
            "wounded",
            WHOLE,
            "Those who will come back, with the survivors of a rout.",
            aliases=["injured", "wia"],
            hinted_by=_LOSSES,
        )
        self.back_in = table.number(
            "back_in",
            _MONTHS_AWAY,
            f"The months until the wounded return: roll 1d4. Blank means {_USUAL_MONTHS_AWAY}.",
            _USUAL_MONTHS_AWAY,
            aliases=["back in months", "months away"],
        )
        self.recruits = table.number(
            "recruits",
            WHOLE,
            "Raw troops who join.",
            aliases=["recruited"],
            hinted_by="reinforcements?|replacements?|new troops|joined",
        )

        # A row's date moves the calendar on even while another of its entries is bad.
        self.date = table.step("date", _date_or(self.year, self.month, BLANK), always=True)
        self._declare_today()
        # Holds on the roster for a force that has any row in the log, even one with no date.
        names_any = self.calendar.step("last_force_named", self.force.row.max(), always=True) > 0
        self.has_rows = forces.table.flag_step(
            "is_in_log", rarely(names_any, table.one.sum_where(self.force.row, forces.table.row), 0) > 0
        )

    def _declare_today(self) -> None:
        calendar = self.calendar = Table("today", room=1)
        blank = "Leave both blank for the date of the log's latest row."
        self.today_year = calendar.number("year", _YEAR, f"Today's year. {blank}", BLANK)
        self.today_month = calendar.number("month", _MONTH, f"Today's month, from 1 to 12. {blank}", BLANK)
        self.at_war = calendar.flag("at_war", "Yes doubles all pay.")
        # These are typed on the sheet where a battle is fought. A bad one there must not stop every rating.
        self.battle_year, self.battle_month = (
            calendar.number(
                f"battle_{name}",
                kind,
                f"{help} Leave both blank for today.",
                BLANK,
                label=name.title(),
                dispensable=True,
            )
            for name, kind, help in (
                ("year", _YEAR, "The battle's year."),
                ("month", _MONTH, "Its month, from 1 to 12."),
            )
        )
        for typed, missing in (self.today_year, self.today_month), (self.today_month, self.today_year):
            calendar.check(
                typed.given & ~missing.given, "Type both the year and the month, or neither.", missing
            )
        self._declare_span()
        self.battle_date = calendar.step(
            "battle_date", _date_or(self.battle_year, self.battle_month, 0), always=True
        )
        # A battle that is later than the log moves time on, so that the wounded who are back by then fight in it.
        reached = largest(self.latest, self.battle_date)
        self.today = calendar.step("date", _date_or(self.today_year, self.today_month, reached), always=True)
        self.today_text = calendar.text_step(
            "date_text", words(self.today > 0, date_text(self.today)), always=True
        )

    def _declare_span(self) -> None:
        """Finds the first and latest dates. A mistyped year, such as 14 or 10144 among 1014s, is neither."""
        calendar, reach = self.calendar, _FARTHEST_YEARS * MONTHS_A_YEAR

        def rows_before(date: Amount) -> Number:
            return self.table.one.sum_below(self.date, date)

        dated = calendar.step("dated_rows", rows_before(_END_OF_TIME), always=True)

        def nth_date(name: str, nth: Number) -> NumberColumn:
            return calendar.step(name, rarely(dated > 0, self.date.nth_smallest(nth), 0), always=True)

        middle = nth_date("middle_date", (dated / 2).rounded_down() + 1)
        self.latest = nth_date("latest_date", rows_before(middle + reach + 1))
        self.start = nth_date("first_date", rows_before(middle - reach) + 1)
        self.has_begun = self.latest > 0
        self.table.check(
            (self.date < self.start) | (self.date > self.latest),
            f"The year is over {_FARTHEST_YEARS} years from other rows'. Type each year in full.",
            self.year,
        )

    def add_note(self) -> None:
        """Adds the last field, after any of the game's own."""
        aliases = ["notes", "remarks", "comment", "comments"]
        self.note = self.table.text("note", "Your own words.", _REMARK, aliases=aliases)
        said = (
            Text(op.NAME_KEY, self.note.first(LONGEST_TEXT))
            .swapped("in total", "")
            .swapped("totals", "total")
        )
        self.table.check(
            Condition(_SAYS_TOTAL, join("|", said, "|")),
            "The note calls this row a total, so it may count others again. If so, delete it. If not, reword that.",
            self.dead,
        )

    def entry(self, name: str, kind: Kind, help: str, like: NumberColumn) -> NumberColumn:
        """Adds a field that may be left blank, under the same headings as the roster's field `like`."""
        return self.table.number(name, kind.replacing, help, BLANK, aliases=like.aliases)

    def total(self, amounts: NumberColumn, by: NumberColumn, first: Amount, last: Amount) -> Number:
        """On the roster: the sum over each force's rows whose `by` is from `first` to `last`."""
        force = self.force.listing.table.row
        return rarely(self.has_rows, amounts.sum_between(self.force.row, force, by, first, last), 0)

    def so_far(self, amounts: NumberColumn, months: int | None = None) -> Number:
        """On the roster: each force's sum up to today. With `months`, only rows less than that old count."""
        return self.total(amounts, self.date, 1 if months is None else self.today - (months - 1), self.today)

    def own(self, amounts: NumberColumn, by: NumberColumn, first: Amount, last: Amount) -> Number:
        """On the log: the sum over the rows of each row's own force whose `by` is from `first` to `last`."""
        return amounts.sum_between(self.force.row, self.force.row, by, first, last)

    def above(self, amounts: NumberColumn) -> Number:
        """On the log: the sum over the same force's earlier rows."""
        return self.own(amounts, self.table.row, 1, self.table.row - 1)
