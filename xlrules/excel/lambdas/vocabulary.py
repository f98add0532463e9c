"""The headings that a LAMBDA knows: only a field's own name, label and aliases.

Python also reads loose headings, such as "Ldr lvl". A LAMBDA cannot tell one of those from a DM's own column, so it
refuses every heading that it does not know.
"""

from collections.abc import Iterable, Sequence

from xlrules.engine import Column, Table
from xlrules.engine import operations as op
from xlrules.excel.lambdas.names import Names
from xlrules.rosters.locate.headings import meaning, stems
from xlrules.rosters.parse.heading_units import counts_heads, disagreement

# Python reads these as the DM's own columns, in a roster that has no such field.
REMARKS = ("note", "notes", "comment", "comments", "description", "motto", "history", "location", "player")
# Python reads this as a head count or as the creatures' size, by what stands under it.
_IN_DOUBT = "size"
_IGNORED = " _"


def spellings(field: Column) -> list[str]:
    """The headings that Python takes for this field, whatever stands under them."""
    texts = [field.name, field.label, *field.aliases]
    is_share = field.kind.form == "share"
    if is_share:
        texts += [f"{field.label} %", f"{field.label} (%)"]
    return [
        text
        for text in texts
        if (found := meaning(field.table, text)) and found[1] is field
        if text != _IN_DOUBT and not disagreement(field, text) and not (is_share and counts_heads(text))
    ]


def passed_over(table: Table, results: Iterable[Column], remarks: Iterable[str]) -> list[str]:
    """The headings of these results and remarks that Python never takes for a field."""
    by_entries = [stems(one.other_heading.heading) for one in table.fields if one.other_heading]
    by_entries += [stems(one.name)[:1] for one in table.fields if one.listing]
    return [
        text
        for text in (*(result.label for result in results), *remarks)
        if not ((found := meaning(table, text)) and found[1].role == "field")
        and stems(text) not in by_entries
    ]


def place_among(names: Names, groups: Sequence[Iterable[str]], text: str) -> str:
    """A formula for which group of spellings has this text, or 0. Case, spaces and underscores do not matter."""
    keys = (";".join(dict.fromkeys(map(_key, group))) for group in groups)
    squashed = "heading"
    for sign in _IGNORED:
        squashed = op.SWAP.template.format(all=f'{squashed},"{sign}",""')
    found = op.FIND.template.format("key", "known")
    find = names.helper("find", "heading,known", f"LET(key,{op.NAME_KEY.template.format(squashed)},{found})")
    return find(text, names.column([*(f";{key};" for key in keys), ""]))


def _key(text: str) -> str:
    return str(op.NAME_KEY.function(text.translate(dict.fromkeys(map(ord, _IGNORED)))))
