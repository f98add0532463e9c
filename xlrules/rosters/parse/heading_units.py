"""The unit that a heading states, such as % or feet, and whether its field is measured in that."""

import re
from functools import lru_cache

from xlrules.engine import Column
from xlrules.model.system import OVERRIDES
from xlrules.rosters.locate.headings import COUNTING

_PERCENT = re.compile(r"[%％]|(?<![a-z])(?:per ?cent(?:age)?|pct|share)(?![a-z])", re.IGNORECASE)
_FEET = re.compile(r"[(\[](?:ft\.?|feet)[)\]]", re.IGNORECASE)
_YES_OR_NO = re.compile(r"[(\[](?:y/n|yes/no)[)\]]", re.IGNORECASE)
_RATING = re.compile(
    r"(?<![a-z])(?:avg|average|skill|score)(?![a-z])(?!.*(?:size|count|strength))", re.IGNORECASE
)
_SCALE = re.compile(r"[(\[](?:\d+\W+|max )(\d+)[)\]]", re.IGNORECASE)
_HEADS = "heads"
# For the unit of a field, the others that a DM may measure it in.
_OTHER_UNITS = {
    unit: re.compile(rf"(?<![a-z])(?:{others})(?![a-z])", re.IGNORECASE)
    for unit, others in {
        _HEADS: r"k|thousands?|'?000s|hundreds|100s|dozens|tens|companies|squads|platoons|stands|bases",
        "ft": r"squares?|sq|hex(?:es)?|c?m|met(?:re|er)s?|yards?|yds?|inch(?:es)?|in(?=\.?(?:[)\]]|$))|miles?|mph",
        "months": r"days?|weeks?|wks?|(?<!per )(?<!this )(?<!last )(?:years|yrs)",
        "weeks": r"days?|months?|mos?|(?<!per )(?<!this )(?<!last )(?:years|yrs)",
    }.items()
}


def other_units(column: Column) -> re.Pattern[str] | None:
    """Finds the name of a unit that the field is not measured in, if it is a length, a time or a head count."""
    if column.kind.counts_heads and column.section != OVERRIDES:
        return _OTHER_UNITS[_HEADS]
    units = column.kind.notation.units if column.kind.notation else ()
    return next((others for unit, others in _OTHER_UNITS.items() if unit in units), None)


@lru_cache(maxsize=4096)
def counts_heads(heading: str) -> bool:
    """Whether a heading speaks of a head count, as "Number of veterans" does but "No. of veterans (%)" does not."""
    return bool(COUNTING.search(heading)) and not _PERCENT.search(heading)


@lru_cache(maxsize=4096)
def disagreement(column: Column, heading: str) -> str:
    """What the heading makes of a figure under it, if the field is something else. Otherwise it gives ""."""
    kind = column.kind
    if kind.is_text:
        return ""
    if _PERCENT.search(heading) and kind.form != "share":
        return "a share"
    if _FEET.search(heading) and not (kind.notation and "ft" in kind.notation.units):
        return "a length in feet"
    if (others := other_units(column)) and (unit := others.search(heading)):
        return f"a figure in other units ({unit[0]})"
    if _YES_OR_NO.search(heading) and kind.form != "flag":
        return "a yes or no"
    if kind.counts_heads and _RATING.search(heading) and not counts_heads(heading):
        return "an average level or a skill"
    if kind.form == "flag" and counts_heads(heading):
        return "a head count"
    if kind.form == "share" and (scale := _SCALE.search(heading)) and scale[1] not in ("1", "100"):
        return f"a score out of {scale[1]}"
    return ""
