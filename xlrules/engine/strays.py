"""A stray is a row whose choice names no one row of the other table. This finds the rows that may own one."""

import re

import numpy as np

from xlrules.engine import operations as op
from xlrules.engine.choices import Choice
from xlrules.engine.evaluation import Values
from xlrules.engine.expressions import Condition, Number, join, rarely, when, words
from xlrules.engine.operations import Array
from xlrules.engine.tables import NumberColumn, Span, Table, TextColumn

# A near name differs only within one sixth of its length, and a like name only within one half.
_NEAR, _LIKE = op.resembling(6), op.resembling(2)
# Any two names shorter than this are near each other, so a shorter stray is never a plain misspelling.
_SHORTEST_MISSPELLING = 4
# Half of a shorter name is a letter or two, which wholly different names often share.
_SHORTEST_RIVAL = 8
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = {"x" * (number // 10) + _UNITS[number % 10]: str(number) for number in range(1, 40)}
_NUMBERING = re.compile(r"\d+(?:st|nd|rd|th)?|(?<!\S)(?:[ivx]+|[a-z])(?!\S)")


def _step_name(choice: Choice) -> str:
    return f"may_own_a_stray_of_{choice.typed.table.name}"


def suspicion(choice: Choice) -> NumberColumn:
    """The step of the listing's table that is 1 on each row that may own a stray."""
    step = choice.listing.table.columns[_step_name(choice)]
    assert isinstance(step, NumberColumn)
    return step


def rows_that_may_own_a_stray(choice: Choice, values: Values) -> list[int]:
    """The rows of the listing's table that a stray could belong to, counted from 0."""
    return list(np.flatnonzero(values.column(suspicion(choice)) > 0))


def may_own_a_stray(choice: Choice, is_for_any: bool = False) -> Condition:
    """Adds a step that holds on each row of the listing's table that a stray could belong to.

    A stray is a plain misspelling if it and some name are each near the other. It could then belong to that
    row, or to a rival with a like name, as "Irno Legion" could to "Gold Legion". Any other stray is unclaimed,
    and could belong to a row with a like name or to any row that is chosen at all. If no row is chosen, it
    could belong to any.

    A log `is_for_any` force, whether or not it has other rows, so an unclaimed stray there could be anyone's.
    """
    listing, table = choice.listing, choice.typed.table
    owners, of_table = listing.table, f"of_{table.name}"
    assert choice.did_not_fit is not None
    stray = table.flag_step("stray", table.used & ~choice.given & ~choice.did_not_fit, always=True)
    key = table.text_step("stray_key", words(stray, choice.key), always=True)
    # The strays are counted once, so that a sheet with none searches for none.
    counts = Table(f"stray_{table.name}", rows=[{}])
    strays = counts.step("strays", table.step("strays", when(stray), always=True).sum(), always=True)
    stray_keys = table.text_step("stray_look_up_key", words(stray, join(";", key, ";")), always=True)
    near_stray = owners.step(
        f"near_stray_{of_table}",
        when(strays > 0, Number(_NEAR, listing.own_key, Span(stray_keys))),
        always=True,
    )

    nearest = table.step("nearest_owner", Number(_NEAR, key, Span(listing.keys)), always=True)
    longer_by = listing.own_key.at(nearest).length - key.length
    similar_length = (key.length >= _SHORTEST_MISSPELLING) & (longer_by >= -1) & (longer_by <= 1)
    misspelt = (nearest > 0) & (near_stray.at(nearest) > 0) & similar_length
    unclaimed = table.step("unclaimed", when(stray & ~misspelt), always=True)
    unclaimed_keys = table.text_step("unclaimed_look_up_key", words(unclaimed > 0, stray_keys), always=True)
    misspelt_keys = table.text_step("misspelt_look_up_key", words(misspelt, stray_keys), always=True)
    all_unclaimed = counts.step("unclaimed", unclaimed.sum(), always=True)

    is_nearest = table.one.sum_where(nearest, owners.row) > unclaimed.sum_where(nearest, owners.row)
    is_like = Number(_LIKE, listing.own_key, Span(unclaimed_keys)) > 0
    is_long = listing.own_key.length >= _SHORTEST_RIVAL
    is_rival = is_long & (Number(_LIKE, listing.own_key, Span(misspelt_keys)) > 0)
    is_chosen = table.one.sum_where(choice.row, owners.row) > 0
    may_claim = all_unclaimed > 0
    if not is_for_any:
        none_chosen = counts.flag_step("none_chosen", choice.row.max().equals(0), always=True)
        may_claim = is_like | may_claim & (is_chosen | none_chosen)
    suspected = (near_stray > 0) | is_nearest | is_rival | may_claim
    return owners.step(_step_name(choice), rarely(strays > 0, when(suspected), 0)) > 0


def blamed_keys(choice: Choice) -> list[TextColumn]:
    """One of these is filled on a stray that casts doubt. A stray that is taken for an unseen owner's casts none."""
    steps = (choice.typed.table.columns[f"{kind}_look_up_key"] for kind in ("unclaimed", "misspelt"))
    return [step for step in steps if isinstance(step, TextColumn)]


def is_blamed(choice: Choice, values: Values, row: int) -> bool:
    return any(values.column(step)[row] for step in blamed_keys(choice))


def without_strays(choice: Choice, values: Values, rows: Array) -> Values:
    """Stops these rows from counting as strays, since they are known to belong to an owner that is not at hand."""
    stray = choice.typed.table.columns["stray"]
    return values.plus({stray: np.where(rows, 0.0, values.column(stray))})


def with_other_owners_unseen(choice: Choice, values: Values) -> Values:
    """Adjusts the values for a roster that has only some of the owners.

    A stray then belongs to an unseen owner if its name is near none of theirs, or if it differs from one only in
    its numbering, as "Legion II" does from "Legion I".
    """
    columns, typed = choice.typed.table.columns, values.column(choice.typed)
    own = dict(map(_numbering, values.column(choice.listing.names)))
    others = map(_numbering, typed)
    is_sibling = np.array([own.get(words, numbers) != numbers for words, numbers in others], bool)
    values = without_strays(choice, values, is_sibling)
    return values.plus(
        {columns["unclaimed"]: np.where(typed == "", values.column(columns["unclaimed"]), 0.0)}
    )


def _numbering(name: str) -> tuple[str, list[str]]:
    """The name with a mark in place of each number or letter, and those as figures where they can be."""
    found = (one.rstrip("stndrh") if one[0].isdigit() else one for one in _NUMBERING.findall(name.lower()))
    return _NUMBERING.sub("#", name.lower()), [_ROMAN.get(one, one) for one in found]
