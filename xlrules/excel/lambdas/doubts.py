"""Contingents that Python may put in doubt, in `rosters/parse/doubts.py`.

Its tests need patterns and loops. These are simpler and catch more, so that a LAMBDA withholds a rating
wherever Python does.
"""

from xlrules.engine import Choice, Condition, Number, NumberColumn, Text, TextColumn, any_of, when, words
from xlrules.engine import operations as op
from xlrules.engine.expressions import join
from xlrules.engine.notation import holds
from xlrules.engine.tables import Extension

_TOTAL_WORDS = ("sum", "sums", "average", "averages", "all", "combined", "altogether", "overall")
_PUNCTUATION = ".,:;!()[]-–—=_'\"/"


def doubt_about_parts(choice: Choice, count: NumberColumn) -> Text:
    """A message on each force that has such a contingent."""
    table = choice.typed.table
    steps, name = Extension(table, "lambda_doubts"), table.columns["name"]
    assert isinstance(name, TextColumn)
    texts = [one for one in table.fields if isinstance(one, TextColumn) and one is not choice.typed]
    lowered = steps.text_step("lowered_name", Text(op.NAME_KEY, name))

    def in_force(label: str, amount: Number, force: Number = choice.row) -> Number:
        return steps.step(label, amount).sum_where(choice.row, force)

    bare = steps.flag_step("bare", ~any_of(one.given for one in texts if one is not name))
    any_named, any_kit = in_force("named", when(name.given)) > 0, in_force("with_kit", when(~bare)) > 0
    lacks_name = steps.flag_step("lacks_name", any_named & ~name.given)
    place = steps.step("place", table.one.sum_between(choice.row, choice.row, table.row, 1, table.row))
    two_above = count.sum_between(choice.row, choice.row, place, place - 2, place - 1)
    has_several = table.one.sum_where(choice.row, choice.row) > 2
    adds_up = (has_several & (count * 2).equals(count.sum_where(choice.row, choice.row))) | (
        (place > 2) & (count >= two_above)
    )
    is_total = (adds_up & (lacks_name | (bare & (any_kit | ~any_named)))) | (lacks_name & bare)
    is_total |= _says_total(steps, lowered, texts)
    forces = choice.listing.table.row
    return words(
        in_force("may_be_a_total", when(is_total), forces) > 0,
        "One of its contingents may be a total of others. Delete it, or give it its own name and role.",
        words(
            in_force("lacks_its_role", when(_names_a_role(choice, lowered)), forces) > 0,
            "One of its contingents is named like a role, but its Role is blank. Type which it is.",
        ),
    )


def _says_total(steps: Extension, lowered: Text, texts: list[TextColumn]) -> Condition:
    spaced = join(" ", lowered.swapped("∗", " "), " ")
    for mark in _PUNCTUATION:
        spaced = spaced.swapped(mark, " ")
    spaced = steps.text_step("spaced_name", spaced)
    in_any_text = holds(Text(op.NAME_KEY, join("", *texts)), "total")
    return in_any_text | any_of(holds(spaced, f" {word} ") for word in _TOTAL_WORDS)


def _names_a_role(choice: Choice, lowered: Text) -> Condition:
    role = choice.typed.table.columns["role"]
    assert isinstance(role, TextColumn) and role.listing is not None
    _, *others = (str(row["name"]) for row in role.listing.table.rows)
    spellings = dict.fromkeys(other.removesuffix(plural) for other in others for plural in ("", "s", "es"))
    return ~role.given & any_of(lowered.equals(spelling) for spelling in spellings)
