"""Figures that may mean something else, to judge by their heading or their neighbours."""

import re
from collections.abc import Iterator, Mapping

import numpy as np

from xlrules.engine import Column
from xlrules.errors import quoted
from xlrules.rosters.cell_text import NUMERIC, tidy
from xlrules.rosters.locate.headings import Source, spelt_out, stems
from xlrules.rosters.parse.doubts.common import YES_OR_AMOUNT, Doubt, rows_where
from xlrules.rosters.parse.values import (
    Reading,
)

# Headings that may be for a whole unit, although the same words without "unit" are for one creature.
_UNITS_HP = re.compile(r"(?=.*\b(?:unit|force)\b)(?!.*\b(?:avg|average|each|per)\b)", re.IGNORECASE)
# Mail and Steel's own table of Magnitudes ends here.
_GREATEST_MAGNITUDE = 9
# Both scales of AC meet here.
_UNARMOURED = 10
_SO_MANY = re.compile(r"\d+ (?!to hit|melee|ranged)[a-z]")


def whole_units_hit_points(source: Source) -> Iterator[Doubt]:
    """Finds hit points under a heading such as "Unit HP", which may be those of all its creatures."""
    hp = source.table.columns.get("hp")
    if hp in source.fields and _UNITS_HP.match(
        (heading := tidy(source.headings[source.fields[hp]])).replace("_", " ")
    ):
        message = f"{quoted(heading)} may be those of the whole unit. Give one creature's, under {quoted(hp.label)}."
        yield from (
            (hp, row, message) for row in rows_where(source, source.fields[hp], YES_OR_AMOUNT.fullmatch)
        )


def counts_of_dice(source: Source) -> Iterator[Doubt]:
    """Finds hit dice that may be how many: any plain figure under "HD", and elsewhere one that is below a d4."""
    die = source.table.columns.get("hit_die")
    if die in source.fields:
        heading = tidy(source.headings[source.fields[die]])
        is_count = NUMERIC.fullmatch if stems(heading) == ["hd"] else re.compile(r"[0-3](\.\d*)?").fullmatch
        for row, cell in rows_where(source, source.fields[die], is_count).items():
            yield die, row, f"{quoted(cell)} under {quoted(heading)} may be how many. Type it as in d8."


def magnitudes(source: Source, readings: Mapping[Column, Reading]) -> Iterator[Doubt]:
    """Finds a "Size" whose figures are all so small that they may be Magnitudes, and not head counts."""
    troops, magnitude = (source.table.columns.get(name) for name in ("troops", "magnitude"))
    if magnitude is None or troops not in source.fields or magnitude in source.headed_as_results.values():
        return
    sizes = np.nan_to_num(readings[troops].values)
    if (
        stems(tidy(source.headings[source.fields[troops]])) == ["size"]
        and (sizes <= _GREATEST_MAGNITUDE).all()
    ):
        message = (
            f'This Size may be a Magnitude. Head the column "{troops.label}", and type how many there are.'
        )
        yield from ((troops, row, message) for row in np.flatnonzero(sizes).tolist())


def rolls_to_hit(source: Source, readings: Mapping[Column, Reading]) -> Iterator[Doubt]:
    """Finds a "To hit" so high, beside an AC so low, that it may be an older edition's roll and not a bonus."""
    bonus, ac = (source.table.columns.get(name) for name in ("attack_bonus", "ac"))
    if bonus in source.fields and ac in source.fields:
        is_old = (readings[bonus].values >= _UNARMOURED) & (readings[ac].values < _UNARMOURED)
        if is_old.any() and spelt_out(heading := tidy(source.headings[source.fields[bonus]])) == "to hit":
            message = f"{quoted(heading)} may be a THAC0. If it is a bonus, head it {quoted(bonus.label)}."
            yield from ((bonus, row, message) for row in np.flatnonzero(is_old).tolist())


def counts_of_attacks(source: Source) -> Iterator[Doubt]:
    """Finds "2 claws" among the bonuses under a heading that says only "Attack"."""
    bonus = source.table.columns.get("attack_bonus")
    if bonus in source.fields and stems(tidy(source.headings[source.fields[bonus]])) == ["attack"]:
        for row, cell in rows_where(source, source.fields[bonus], _SO_MANY.match).items():
            yield bonus, row, f"{quoted(cell)} may be how many attacks. Type a bonus with its sign, as in +2."


def leaders_levels(source: Source) -> Iterator[Doubt]:
    """Finds a bare "Level" just after the leader's name, where it may be the leader's and not the troops'."""
    after_leader = [index + 1 for column, index in source.fields.items() if column.name == "commander"]
    for column, index in source.fields.items():
        if index in after_leader and stems(tidy(source.headings[index])) == ["level"]:
            message = (
                f"This Level may be the leader's. If so, rename it. If not, head it {quoted(column.label)}."
            )
            yield from ((column, row, message) for row in rows_where(source, index, YES_OR_AMOUNT.fullmatch))
