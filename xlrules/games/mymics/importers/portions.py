"""Parts of a body of troops, as in "half carry bows", "1 in 4 has a sling" or "the rest have pikes"."""

import re

from xlrules.games.mymics.importers.passage import NUMBER, NUMBER_WORDS, Passage, count_of
from xlrules.rosters.files.prose import ORDINALS

# Write-ups say "the first two ranks" without saying how many there are. Eight is a phalanx's usual depth.
RANKS_DEEP = 8

_DENOMINATORS = {"half": 2, "quarter": 4} | {word: nth for word, nth in ORDINALS.items() if nth > 2}
_NUMBER = rf"(?:{NUMBER}|{'|'.join(NUMBER_WORDS)})"
_MEN = r"(?:m[ae]n|soldiers?|troops)"
_VERB = r"carr(?:y|ies)|ha(?:ve|s)|are|is|with|use|wield|armed|wear|ride|lack|without|do|cannot|never"
# A portion must start its phrase, because words before it, as in "less than half", would change its size.
PORTION = re.compile(
    r"(?:^|(?<=[,;.:(])|\b(?:and|but|while)\b)\s*(?:(?:only|of\swh(?:om|ich))\s)?(?P<size>(?:the\s)?(?:"
    r"(?P<rest>(?:remaining|other|rear)\s(?:ranks|half)|rest|remainder|others)"
    rf"|(?P<front>first|front)\s(?:(?P<ranks>{_NUMBER})\s)?ranks?"
    rf"|(?P<some>{_NUMBER})(?:\s{_MEN})?(?:\s(?:in|out\sof)\s(?:every\s)?|/)(?P<among>(?!0){_NUMBER})"
    rf"|every\s(?P<nth>{'|'.join(ORDINALS)})"
    rf"|(?:(?P<parts>a|{_NUMBER})[-\s])?(?P<part>{'|'.join(_DENOMINATORS)})s?"
    rf"|(?P<percent>\d{{1,3}})\s?(?:%|per\s?cent)|(?<!AC:\s)(?<!AC:)(?<!AC\s\d\s\()(?P<heads>{_NUMBER})))"
    rf"(?:\sof\s(?:them|these|whom)|\s(?:(?:of\s)?the\s)?{_MEN})?\s(?=(?:also\s)?(?:{_VERB})s?\b)",
    re.I | re.ASCII,
)


def portion_size(found: re.Match[str], prose: Passage, whole: int, left: int) -> int:
    """How many of `whole` troops a match of PORTION means, when `left` of them are in no portion yet."""
    if found["rest"]:
        return left
    if found["heads"]:
        return count_of(found["heads"])
    if found["percent"]:
        return whole * int(found["percent"]) // 100
    if found["among"]:
        return whole * count_of(found["some"]) // count_of(found["among"])
    if found["nth"]:
        return whole // ORDINALS[found["nth"].lower()]
    if found["part"]:
        return whole * count_of(found["parts"] or "1") // _DENOMINATORS[found["part"].lower()]
    prose.note(f"the text does not say how many ranks there are, so {RANKS_DEEP} are assumed.")
    return whole * count_of(found["ranks"] or "1") // RANKS_DEEP
