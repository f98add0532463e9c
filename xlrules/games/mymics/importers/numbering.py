"""How many banners a label stands for. Every number in it is a banner's, a name, a year or a head count."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from xlrules.games.mymics.importers.passage import NUMBER, NUMBER_WORDS, count_of, in_digits
from xlrules.games.mymics.importers.ranks import RANK
from xlrules.rosters.files.prose import ORDINALS

TO = r"[-–—]|\bto\b|\bthrough\b|\bthru\b"
JOINT = rf"(?:\s?(?:{TO}|[,&+/]|\band\b|\bor\b)){{1,2}}\s?"
NTH = rf"(?:\d{{1,4}}(?:st|nd|rd|th|(?<=[23])d)|(?:(?:twenty|thirty)[- ])?(?:{'|'.join(ORDINALS)}))\b"
_BANNER = (
    r"banner|wing|flank|cohort|regiment|squad(?:ron)?|platoon|batt?alion|brigade|legion|division|column|flight"
    r"|(?:war)?band|detachment|contingent|maniple"
)
_ONE = rf"(?:{_BANNER}|company|century|battery|unit|group|troop|block)\b"
# "Support Units" and "Household Troops" are not among these, as they usually head one list.
_SEVERAL = rf"(?:(?:{_BANNER})s|companies|centuries|batteries)\b"
BANNER_NOUN = rf"(?:{_SEVERAL}|{_ONE}|(?:unit|group|block)s\b)"
# The number of an item in a list, as in "2. Archers".
LIST_MARK = r"\d\d?[.)] (?=\S)"

TIMES = re.compile(r"\(?(?:(?<![a-z])[x×] ?(\d{1,3})\b|\b(\d{1,3}) ?[x×](?![a-z]))\)?", re.I)
_ASIDE = re.compile(r'\([^()]*\)|\[[^\[\]]*\]|["“][^"“”]*["”]')
_NOT_A_COUNT = re.compile(
    r"\b(?:of|in|since|raised|founded|formed|ac) (?:9|1\d)\d\d(?:[-–]\d{2,4})?\b(?! [a-z])"
    r"|\b\d{3,4} ac\b|\bthe \d{3,4}$"
    rf"|\b{RANK}|\bac:? ?-?\d\d?\b|\+\d\b|\bnos?\.? ?(?=\d)|#"
    rf"|\b(?:first|last|next) (?=(?:\d+|{'|'.join(NUMBER_WORDS)}) )",
    re.I,
)
_CARDINAL = rf"(?:{NUMBER}|{'|'.join(NUMBER_WORDS)})\b"
_PLACE = rf"(?<![\w'’])(?:{NTH}|{_CARDINAL}|(?-i:[IVX]{{2,5}}|[A-Z])\b(?!['’]))"
_SERIES = re.compile(rf"{_PLACE}(?:(?:{JOINT}| (?={NTH}|\d\d?\b)){_PLACE})*", re.I)
# "1st Banner and 2nd Banner", and "Banner 1 to Banner 4".
_NOUN_BEFORE_A_JOINT = re.compile(rf"({_PLACE}) ([a-z]+)(?={JOINT}{_PLACE} \2s?\b)", re.I)
_NOUN_AFTER_A_JOINT = re.compile(rf"\b(([a-z]+) {_PLACE}(?:{JOINT}{_PLACE})*{JOINT})\2 (?={_PLACE})", re.I)
_TWO_BANNERS = re.compile(
    rf"\b{BANNER_NOUN}.*(?:\band\b|[&+/]).*\b{BANNER_NOUN}|\b(?:left|right)\W+(?:and\W+)?(?:left|right)\b"
    r"|\b\d+[abc]\b.*\b\d+[abc]\b",
    re.I,
)
_ANY_ONE = re.compile(r"(?:an? )?(?:each|every|per|typical|standard|average)\b", re.I)
_NAMES_IN_A_LIST = re.compile(rf"(?:the )?((?:\w+, )*\w+),? (?:and|&) \w+ {_SEVERAL}", re.I)
_MAY_MULTIPLY = re.compile(
    rf"\b(?:twice|double\w*|half|identical|same)\b|(?:\band|[-–—&+]) ?{NTH}|{NTH}(?! (?-i:[A-Z]))",
    re.I,
)
# Above this, a bare number at the end of a label is more likely its head count.
_HIGHEST_PLACE = 20
_LONGEST_RUN, _HIGHEST_NUMBER = 99, 899
_ROMAN = {"I": 1, "V": 5, "X": 10}


@dataclass
class Numbering:
    banners: int = 1
    is_clear: bool = True
    # The label's other numbers, which must agree with its troops.
    head_counts: list[int] = field(default_factory=list)
    # The banners' own numbers, and the label's words without them.
    places: set[int] = field(default_factory=set)
    noun: str = ""


def numbering_of(label: str, says_each: bool) -> Numbering:
    """`says_each` is whether the words under the label say what each banner has."""
    label = re.sub(rf"^(?:{LIST_MARK}|\d\d? [-–—] (?=[A-Z][a-z]))", "", label)
    times = TIMES.search(label)
    label = TIMES.sub("", label, count=1)
    label = re.sub(rf"(?i){_CARDINAL} (?:hundred|thousand)\b", lambda words: in_digits(words[0]), label)
    name = " ".join(_NOT_A_COUNT.sub("", _ASIDE.sub(" ", label).strip()).split())
    name = _NOUN_BEFORE_A_JOINT.sub(r"\1", re.sub(r"(?i)^both\b", "2", name))
    while (shorter := _NOUN_AFTER_A_JOINT.sub(r"\1", name)) != name:
        name = shorter
    read = _read_name(name, says_each, is_multiplied=bool(times))
    if times:
        read.is_clear &= read.banners == 1
        read.banners = int(times[1] or times[2])
    for aside in _ASIDE.findall(label):
        words = _NOT_A_COUNT.sub("", in_digits(aside[1:-1]))
        read.is_clear &= not _MAY_MULTIPLY.search(words)
        # With a capital after it, as in "Three Rivers", a number in words is part of a name.
        counts = re.findall(rf"\b(?![a-z]+ (?-i:[A-Z])){_CARDINAL}", words, re.I)
        read.head_counts += map(count_of, counts)
    read.is_clear &= read.banners > 0
    return read


def _read_name(name: str, says_each: bool, is_multiplied: bool) -> Numbering:
    read, series = Numbering(), list(_SERIES.finditer(name))
    noun = re.search(rf"\b{BANNER_NOUN}", name, re.I)
    is_plural = bool(noun and re.fullmatch(_SEVERAL, noun[0], re.I))
    sizes = []
    for found in series:
        if not re.fullmatch(_CARDINAL, found[0], re.I):
            read.places = _places_in(found[0], is_plural)
            sizes.append(len(read.places))
        elif size := _size_of_cardinal(found, says_each):
            sizes.append(size)
        else:
            read.head_counts.append(count_of(found[0]))
    read.noun = re.sub(r"(?:ies|[ys])\b|\W", "", _SERIES.sub("", name).lower()) if len(series) == 1 else name
    several = [size for size in sizes if size != 1]
    if listed := says_each and not series and _NAMES_IN_A_LIST.fullmatch(name):
        several = [listed[1].count(",") + 2]
    read.banners = several[0] if several else 1
    joins_series = any(
        not noun or re.search(r"\b(?:and|to)\b|[&+/]", name[one.end() : later.start()], re.I)
        for one, later in pairwise(series)
        if len(sizes) > 1
    )
    may_be_a_list = re.search(r"[,&+/]|\band\b", name, re.I) or (name.endswith("s") and not sizes)
    lacks_its_number = not (several or is_multiplied) and (
        is_plural or _ANY_ONE.match(name) or (says_each and may_be_a_list)
    )
    read.is_clear = not (several[1:] or joins_series or lacks_its_number or _TWO_BANNERS.search(name))
    return read


def _size_of_cardinal(found: re.Match[str], says_each: bool) -> int:
    """It counts in "3 Banners", and only names one in "Banner 3" or "Three Rivers Company". A head count gives 0."""
    before, after, number = found.string[: found.start()], found.string[found.end() :], count_of(found[0])
    if re.match(rf" (?:\w+ ){{0,2}}(?!{_ONE}){BANNER_NOUN}", after, re.I):
        # The troops of a "Regiment of Five Companies" may be all of them together.
        return number if says_each or before.lower() in ("", "the ") else 0
    if says_each and not before and after.endswith("s") and number <= _HIGHEST_PLACE:
        return number
    is_a_name = not found[0][0].isdigit() and re.search(rf"\b{_ONE}|[^s]$", after, re.I)
    follows_its_noun = re.search(rf"\b{BANNER_NOUN} $", before, re.I) and not re.match(" [a-z]", after)
    is_beside_a_noun = re.match(rf" {_ONE}", after, re.I) or not after
    return int(bool(is_a_name or follows_its_noun or (is_beside_a_noun and number <= _HIGHEST_PLACE)))


def _places_in(series: str, is_plural: bool) -> set[int]:
    """The numbers of "1st - 3rd and 5th", "I-IV" or "A, B and C". There are none if that is not plain."""
    found = list(re.finditer(_PLACE, series, re.I))
    is_roman = all(re.fullmatch("[IVX]+", one[0]) for one in found)
    places = [_place_of(one[0], is_roman) for one in found]
    joints = [series[one.end() : later.start()].strip().lower() for one, later in pairwise(found)]
    if len({bool(re.fullmatch("[A-Z]", one[0])) for one in found}) > 1 and not is_roman:
        return {places[0]} if len(found) == 2 and not is_plural else set()  # "Banner 1-A" is one.
    # A dash is lost where it starts a line, so a bare space spans too.
    spans = [not joint or bool(re.fullmatch(TO, joint)) for joint in joints]
    numbers = {places[0]}
    for (first, last), joint, is_span in zip(pairwise(places), joints, spans, strict=True):
        is_vague = (
            joint == "/" or (not joint and not is_plural) or (is_span and any(map(all, pairwise(spans))))
        )
        if last <= first or "or" in joint or (is_vague and not (is_plural and last == first + 1)):
            return set()
        # "1st Banner - 400" and "Banners 1010-1012" are not runs of banners.
        if last - first > _LONGEST_RUN or last > _HIGHEST_NUMBER:
            return set()
        numbers |= set(range(first if is_span else last, last + 1))
    return numbers


def _place_of(typed: str, is_roman: bool) -> int:
    if is_roman:
        digits = [_ROMAN[letter] for letter in typed]
        return sum(-one if one < later else one for one, later in pairwise([*digits, 0]))
    if digits_typed := re.match(NUMBER, typed):
        return count_of(digits_typed[0])
    words = re.split("[- ]", typed.lower())
    return sum((ORDINALS | NUMBER_WORDS).get(word, ord(word[0])) for word in words)
