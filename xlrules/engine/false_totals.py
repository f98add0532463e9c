"""Finds a part of a force, such as a contingent, that may be a total of others, or stand for several."""

from xlrules.engine import operations as op
from xlrules.engine.choices import Choice
from xlrules.engine.expressions import Condition, Text, join
from xlrules.engine.notation import before, is_among
from xlrules.engine.tables import NumberColumn, TextColumn

# Names as they are looked up, without their spaces or a final s.
_TOTALS = (
    *("sum", "grandsum", "unit", "mean", "all", "inall", "alltold"),
    *("combined", "altogether", "together", "overall"),
    *("alltroop", "allunit", "allforce", "allrank", "allmen", "allsoldier", "everyone", "everybody"),
    *("wholearmy", "wholeforce", "wholeunit", "entirearmy", "entireforce", "entireunit"),
    *("totaltroop", "totalmen", "totalstrength", "totalcount", "totalforce", "totalarmy", "totalunit"),
    *("tot", "tot.", "ttl", "strength", "fullstrength", "headcount", "personnel", "unitaverage"),
    *("wholecompany", "wholedivision", "wholelegion", "entirecompany", "entiredivision", "entirelegion"),
    *("dead", "wounded", "casualtie", "losse", "killed", "deserter"),
)
_SAYS_TOTAL = op.holds_any(
    ["total;", ";sum;of;", ";of;wh", ";incl", ";average;", ";avg", ";whole;", ";entire;"]
)
# With its digits gone, a name shows where "x4" or "4 x" stood.
_TIMES = op.holds_any([" x ", "×", " each "])


def says_times(name: Text) -> Condition:
    """Whether a name has a multiplier, as "Foot (x4)" and "Banners 1-4 (each)" do."""
    spaced = join(" ", Text(op.NAME_KEY, name).swapped("(", " ").swapped(")", " "), " ")
    shape = Text(op.WITHOUT_DIGITS, spaced)
    return (shape.length < spaced.length) & Condition(_TIMES, shape)


def name_key(name: Text) -> Text:
    """A name without any bracket or colon, in the form that is looked up."""
    return Text(op.LOOSE_KEY, before(name, "(").swapped(":", ""))


def has_owners_name(name: TextColumn, owner: Choice) -> Condition:
    return name_key(name).equals(name_key(owner.typed))


def check_not_a_total(name: TextColumn, count: NumberColumn, by_figures: Condition, own: str) -> None:
    """Stops a row whose name or figures suggest a total or a multiple. `own` is what a true part should be given."""
    # Each word stands between semicolons here, so "Total foot" is found and "Totally Lost" is not.
    by_word = name_key(join(";", name.swapped("_", " ").swapped(" ", ";")))
    says_total = Condition(_SAYS_TOTAL, by_word)
    name.table.check(
        says_total | is_among(name_key(name), tuple(f"{word};" for word in _TOTALS)) | by_figures,
        f"This row may be a total or part of others. If so, delete it. If not, give it its own {own}.",
        count,
    )
    name.table.check(
        says_times(name),
        f"The name may stand for several, but only {count.label} counts. Type the whole number there, and rename it.",
        count,
    )
