"""The headings that a LAMBDA knows: a field's name, label and aliases, and those with short forms such as "Ldr lvl".

Python reads still looser headings. A LAMBDA cannot tell one of those from a DM's own column, so it refuses every
heading that it does not know, and names it.

A list of headings has a line for each field, such as ";Leader level;level;", which starts with its label.
"""

from collections.abc import Container, Iterable
from itertools import product

from xlrules.engine import Column, Table
from xlrules.engine import operations as op
from xlrules.excel.lambdas.names import Names
from xlrules.rosters.locate.headings import SHORT_FORMS, meaning, stems
from xlrules.rosters.parse.heading_units import counts_heads, disagreement

# Python reads these as the DM's own columns, in a roster that has no such field.
REMARKS = ("note", "notes", "comment", "comments", "description", "motto", "location", "player")
# Python reads this as a head count or as the creatures' size, by what stands under it.
_IN_DOUBT = "size"
_IGNORED = " _.-()"
# Words that Python passes over in a heading, and that never change what stands under it.
_FILLERS = ("avg", "average", "the")
_SWAPS = SHORT_FORMS | dict.fromkeys(_FILLERS, "")
# This marks a spelling that counts only as it stands, and not with a filler or in the plural.
_ONLY_EXACTLY = "="


def spellings(field: Column) -> list[str]:
    """The headings that Python takes for this field, whatever stands under them."""
    texts = [field.name, field.label, *field.aliases]
    is_share = field.kind.form == "share"
    if is_share:
        texts += [f"{field.label} %", f"{field.label} (%)"]
    if field.kind.counts_heads and field is next(one for one in field.table.fields if one.kind.counts_heads):
        texts += [f"number of {field.label}", f"no of {field.label}"]
    if field.name == "name":
        texts += ["unit name", "force name"]
    return [text for text in texts if _is_taken_for(field, text)]


def short_forms(field: Column, text: str) -> list[str]:
    """The spelling with any of its words cut short, wherever Python takes that for the same field."""
    return [form for form in _shortened(text) if _is_taken_for(field, form)]


def _is_taken_for(field: Column, text: str) -> bool:
    found, is_share = meaning(field.table, text), field.kind.form == "share"
    is_doubted = text == _IN_DOUBT or disagreement(field, text) or (is_share and counts_heads(text))
    return found is not None and found[1] is field and not is_doubted


def _shortened(text: str) -> list[str]:
    words = text.lower().replace("_", " ").split()
    choices = (
        [word, *(short for short, full in SHORT_FORMS.items() if word in (full, f"{full}s"))]
        for word in words
    )
    return list(map(" ".join, product(*choices)))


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


def known(names: Names, groups: Iterable[Iterable[str]]) -> str:
    """A formula for the list of these groups of spellings, which count only as they stand."""
    # Left as they are written, they pack well beside the same labels elsewhere.
    distinct = ({_key(text): text for text in group} for group in groups)
    marked = ([_ONLY_EXACTLY + text for text in group.values()] for group in distinct)
    return names.column([*(_line("", keys) for keys in marked), ""])


def known_fields(names: Names, table: Table) -> str:
    """A formula for the list of a table's fields."""
    lines = []
    for field in table.fields:
        loose = {_key(text): "" for text in spellings(field) if _may_be_loose(field, text)}
        forms = (form for text in spellings(field) for form in short_forms(field, text))
        keys = {_key(form): _ONLY_EXACTLY for form in forms if not _leads_to(form, loose)} | loose
        # A label that is not one of the spellings has no semicolon before it, and so is never found.
        own = _key(field.label)
        start = f";{keys.pop(own)}" if own in keys else ""
        lines.append(_line(start + field.label, (mark + key for key, mark in keys.items())))
    return names.column(lines)


def label_at(names: Names, lines: str, place: str) -> str:
    """A formula for the label on a line of a list."""
    bare = f'SUBSTITUTE(SUBSTITUTE("¦"&line,"¦;","¦"),"¦{_ONLY_EXACTLY}","¦")'
    label = names.helper("line", f'LET(bare,{bare},MID(bare,2,FIND(";",bare)-2))')
    return label(f"INDEX({lines},{place})")


def places_among(names: Names, lines: str, headings: str) -> str:
    """A formula for which line of a list has each heading, or 0. Case, spaces and the like do not matter."""
    key = op.NAME_KEY.template.format(_without("heading", _IGNORED))
    find = names.helper("heading,keys", f"LET(key,{key},{op.FIND.template.format('key', 'keys')})")
    as_typed = "heading", f'"{_ONLY_EXACTLY}"&heading'
    in_other_forms = 'spelt&"s"', 'SUBSTITUTE(SUBSTITUTE(spelt&"¦","s¦",""),"¦","")'
    exactly, nearly = (",".join(find(one, "keys") for one in forms) for forms in (as_typed, in_other_forms))
    body = f"""LET(keys,LOWER({_without("lines", _IGNORED)}),MAP(headings,LAMBDA(heading,
        LET(exactly,MAX({exactly}),IF(OR(exactly>0,heading=""),exactly,
        LET(spelt,{_spelt_out(names, "heading")},found,{find("spelt", "keys")},IF(found>0,found,MAX({nearly}))))))))"""
    return names.helper("headings,lines", body)(headings, lines)


def place_among(names: Names, lines: str, heading: str) -> str:
    return f"""INDEX({places_among(names, lines, f'HSTACK({heading},"")')},1,1)"""


def _spelt_out(names: Names, heading: str) -> str:
    words = 'SUBSTITUTE(SUBSTITUTE(" "&LOWER(heading)&" ","_"," "),"."," ")'
    swap = 'SUBSTITUTE(text," "&INDEX(swaps,k,1)&" "," "&INDEX(swaps,k,2)&" ")'
    swaps = names.constant([*_SWAPS.items()])
    body = f"LET(swaps,{swaps},TRIM(REDUCE({words},SEQUENCE(ROWS(swaps)),LAMBDA(text,k,{swap}))))"
    return names.helper("heading", body)(heading)


def _without(text: str, signs: str) -> str:
    for sign in signs:
        text = op.SWAP.template.format(all=f'{text},"{sign}",""')
    return text


def _may_be_loose(field: Column, text: str) -> bool:
    """Whether Python takes it for this field with a filler too, and in its short forms, singular and plural."""
    other_number = text.removesuffix("s") if text.endswith("s") else f"{text}s"
    forms = [other_number, *_shortened(text)]
    found = (meaning(field.table, start + form) for start in ("", "the ") for form in forms)
    return not disagreement(field, f"avg {text}") and all(
        one is not None and one[1] is field for one in found
    )


def _leads_to(form: str, keys: Container[str]) -> bool:
    """Whether `places_among` finds a short form among these keys by spelling it out, so it need not be listed."""
    spelt = _key("".join(_SWAPS.get(word, word) for word in form.split()))
    return any(one in keys for one in (spelt, f"{spelt}s", spelt.removesuffix("s")))


def _line(start: str, keys: Iterable[str]) -> str:
    return ";".join([start, *dict.fromkeys(keys), ""])


def _key(text: str) -> str:
    return str(op.NAME_KEY.function(text.translate(dict.fromkeys(map(ord, _IGNORED)))))
