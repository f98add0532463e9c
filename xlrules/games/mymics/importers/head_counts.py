"""The words that leave a banner's head count in doubt."""

import re
from collections.abc import Iterator, Sequence

from xlrules.errors import quoted
from xlrules.games.mymics.importers.kit_words import ENGINES_AND_CRAFT
from xlrules.games.mymics.importers.numbering import BANNER_NOUN, NTH, TIMES
from xlrules.games.mymics.importers.passage import BODIES, COUNT, NUMBER_WORDS, SO_MANY_OF, Passage, count_of
from xlrules.games.mymics.importers.portions import PORTION

# After these words, a head count may be that of all the banners together.
_IN_ALL = re.compile(
    r"\b(?:in all|total(?:ling|ing)?|altogether|all told|between them|among them|combined)\b|^\W*together\b",
    re.I,
)
# Numbers in words have been put in digits by now, so any of these that is left was not read.
_NO_EXACT_COUNT = re.compile(r"(?:\w+ )?\b(?:hundreds?|thousands?|dozens?|scores)\b|\bhalf \d+ (?!ha)", re.I)
_PARTS = rf"{BODIES}|{ENGINES_AND_CRAFT}"
_SEVERAL_PARTS = re.compile(rf"\b(?!(?:an?|one|1)\b){COUNT}\s(?:\w+\s){{0,2}}(?:{_PARTS})\b", re.I)
_EACH = re.compile(rf"\b(?:each|apiece|per|(?:every|to an?)(?=\s(?:{_PARTS})\b))\b(?:\s(?P<noun>\w+))?", re.I)
_EACH_AFTER = re.compile(rf"\s*(?:(?:for|to|in)\s)?{_EACH.pattern}", re.I)
_JOINED = re.compile(r"\s*(?:and|with|plus|&)?\s*", re.I)
_OF_NUMBERS = re.compile(
    rf"\b(?:twice|doubled?|tripled?|similar|respectively|half|halved|apiece|per|ditto|(?:is|are) the same|same as)\b"
    rf"|\bthe {NTH}$|\b(?:same (?:equipment|kit|gear)|likewise|similarly|identical(?:ly)?)\b"
    rf"|\b(?:{'|'.join(NUMBER_WORDS)}|another)\s(?:\w+\s)?(?:m[ae]n|soldiers|more|others|banners?|{BODIES})\b"
)
_SOME_BANNERS = re.compile(rf"^{NTH} {BANNER_NOUN}.*\d|\b(?!an? |one |1 ){COUNT} (?:\w+ )?{BANNER_NOUN}")
GIVE_ONE_BANNERS = 'Give one banner\'s, as in "each has 200 infantry"'
_GIVE_THE_WHOLE = "Give the number in the whole banner, as in 400 infantry (F1), 12 Sergeants (F3)"


def counts_banners(text: str) -> bool:
    """Whether words in lower case, such as "it has four banners" or "2nd banner", open or count some banners."""
    return bool(_SOME_BANNERS.search(text))


def counts_people(text: str) -> bool:
    """Whether words in lower case, such as "two more banners", may change a head count."""
    return bool(_OF_NUMBERS.search(text))


def says_each(label: str, text: str) -> bool:
    """Whether several banners are said to have all the troops listed, and not to share them."""
    return bool(TIMES.search(label) or _EACH.search(f"{label} {text}"))


def count_doubts(
    label: Passage, banners: int, typed: str, banner: Passage, groups: Sequence[re.Match[str]]
) -> Iterator[str]:
    """Reports each doubt, and gives it as a cell. `banner` is `typed` with its numbers worked out."""
    if banners > 1 and (in_all := _IN_ALL.search(banner.text)):
        yield banner.part(*in_all.span()).doubted(GIVE_ONE_BANNERS)
    elif banners > 1 and not says_each(label.text, typed):
        banner.note(f"each of {quoted(label.text)} is taken to have all the troops listed.")
    for part in PORTION.finditer(banner.text):
        if part["heads"] and count_of(part["heads"]) < banners:
            yield banner.part(*part.span("size")).doubted("If it is a banner, give it a line of its own")
    if vague := _NO_EXACT_COUNT.search(banner.text):
        yield banner.part(*vague.span()).doubted("Give the number in digits")
    for start, end in _counts_of_a_part(label.text, banners, typed, banner.text, groups):
        yield banner.part(start, end).doubted(_GIVE_THE_WHOLE)


def _counts_of_a_part(
    label: str, banners: int, typed: str, text: str, groups: Sequence[re.Match[str]]
) -> Iterator[tuple[int, int]]:
    """Where people may be counted by the company or the ship, as in "2 skyships, each with 100 marines"."""
    parts, is_in_companies = _SEVERAL_PARTS.search(text), bool(SO_MANY_OF.search(typed))
    for earlier, group in zip([None, *groups], groups, strict=False):
        start, count = earlier.end() if earlier else 0, group.start("count")
        follows_parts = bool(parts and parts.end() <= count) or (is_in_companies and earlier is not None)
        if not (earlier or follows_parts):
            continue
        if is_in_companies and earlier and _JOINED.fullmatch(text, start, group.start()):
            yield earlier.start(), group.end()
        # Elsewhere in a list, "each" is about kit, as in "each with a spear, 10 Sergeants".
        stops = ".;" if follows_parts else ".;,"
        start = max(start, *(text.rfind(stop, 0, count) + 1 for stop in stops))
        if parts and not earlier:
            start = max(start, parts.end())
        each = _EACH.search(text, start, group.end()) or _EACH_AFTER.match(text, group.end())
        if each and (follows_parts or not _means_each_banner(each["noun"] or "", label, banners)):
            yield min(each.start(), group.start()), max(each.end(), group.end())


def _means_each_banner(noun: str, label: str, banners: int) -> bool:
    is_the_banner = noun.lower()[:-1] in label.lower() or noun.lower() == "unit"
    return is_the_banner if re.fullmatch(f"{_PARTS}|banner", noun, re.I) else banners > 1
