"""Where each division of a text starts, and the heading above it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from xlrules.games.mymics.importers.notices import Weight
from xlrules.games.mymics.importers.numbering import BANNER_NOUN, NTH
from xlrules.games.mymics.importers.passage import Passage

_DIVISION_NAME = r"\bdivision\s{1,3}name\s?:"
_NAME = r"^(?:(?:unit|force|army) )?name ?:|(?:\A|(?<=\n\n))division ?:"
_MARK = re.compile(
    rf"(?P<division>{_DIVISION_NAME})|(?P<name>{_NAME})|(?P<personnel>\bpersonnel\s?:)"
    r"|(?P<deputy>\bdeputy\s+(?:division\s+)?commander\s?:)|(?P<commander>(?:^division\s+|\bdivision |^)commander\s?:)",
    re.I | re.M,
)
_HEADER = re.compile(
    r"\b(?:type of division|number of such units|bf?r|personnel|troop class)(?= ?:)|division breakdown", re.I
)
# Where the banners' numbers run on past a Commander, Name or Personnel, it starts no new force.
_LATER_BANNER_NEXT = re.compile(
    rf"(?:(?!{_DIVISION_NAME}|\b(?:1st|first)\b|{BANNER_NOUN} 1\b)[^:]){{0,300}}\n(?!1st|first){NTH}[^:\n]{{0,40}}:",
    re.I,
)
_BANNER = re.compile(rf"^{NTH}[^:\n]{{0,30}} {BANNER_NOUN}: (?:each |\d)", re.I | re.M)
_HEADING = re.compile(r"(?!Mounted|Riding|All\b)(?![a-z])\w[^:;%\n]{0,100}(?<![.,])")
# A summary is a name, any printed ratings, a "Leader:" line and the short lines under it. It ends at a paragraph
# of prose, or at the next force.
_PRINTED_RATING = r"(?:m[iy]mics|wmach|war machine) bfr:.*\n+"
_SUMMARY_TOP = rf"[^\n:]{{1,80}}\n+(?:{_PRINTED_RATING})*leader:"
_DIVISION_TOP = rf"(?:(?!.*(?:%|:|weapons|armou?r|veteran)).*\n+)?.*{_DIVISION_NAME}"
_SUMMARY = re.compile(rf"^{_SUMMARY_TOP}.*(?:\n+(?!{_SUMMARY_TOP}|{_DIVISION_TOP}).{{1,150}}$)+", re.I | re.M)


def summaries_in(whole: Passage) -> tuple[list[Passage], Passage]:
    """Each force that is summed up by averages, and the text with their lines left empty."""
    found = [one for one in _SUMMARY.finditer(whole.text) if re.search(r"^troops: av", one[0], re.I | re.M)]
    text = whole.text
    for one in reversed(found):
        text = text[: one.start()] + "\n" * one[0].count("\n") + text[one.end() :]
    return [whole.part(*one.span()) for one in found], replace(whole, text=text)


def is_write_up(text: str) -> bool:
    """A lone "Name:" or "Commander:" could be in a stat block or a table."""
    marks = {found.lastgroup for found in _MARK.finditer(text)} - {"deputy"}
    return "division" in marks or len(marks) > 1 or ("commander" in marks and bool(_BANNER.search(text)))


def divisions_in(whole: Passage, is_plain_kit: Callable[[Passage], bool]) -> list[tuple[Passage, str]]:
    """Each division's text, from just after the label of its name if it has one, and its heading."""
    # A "Name:" just above a "Division Name:" is its heading.
    text = re.sub(rf"(?:{_NAME}) ?(?=.*\n+{_DIVISION_NAME})", "", whole.text, flags=re.I | re.M)
    whole = replace(whole, text=text)
    edges = [0, *(edge for span in _starts(whole) for edge in span)]
    above = [whole.part(start, end) for start, end in zip(edges[::2], edges[1::2], strict=False)]
    (preface, *bodies), headings = zip(*(_without_heading(one, is_plain_kit) for one in above), strict=True)
    if preface.words:
        preface.note("the text above the first division is left out.", Weight.ASIDE)
    return list(zip([*bodies, whole.part(edges[-1])], headings, strict=True))


def _starts(whole: Passage) -> Iterator[tuple[int, int]]:
    """A division starts at its name, or else at the header that gives a Personnel or Commander anew."""
    seen: set[str] = set()
    last_end = 0
    for found in _MARK.finditer(whole.text):
        mark = str(found.lastgroup)
        if seen and mark != "division" and _LATER_BANNER_NEXT.match(whole.text, found.end()):
            continue
        if mark in ("division", "name"):
            yield found.span()
            seen = set()
        elif mark == "deputy":
            continue
        elif mark in seen or not seen:
            between = whole.text[last_end : found.start()]
            if mark == "commander" and seen and ":" not in between:
                continue  # Two commanders in a row share one division.
            start = last_end + _header_start(between, found[0])
            if seen:
                whole.part(start).note(f"a second {mark.title()} is taken to start a new force.")
            yield start, start
            seen = set()
        seen.add(mark)
        # A Personnel may yet prove to be in the header of the next commander.
        if mark != "personnel" or "commander" not in seen:
            last_end = found.end()


def _header_start(above: str, label: str) -> int:
    """Goes back from a label over the header's lines, as long as none repeats another."""
    *lines, own = above.split("\n")
    first = _HEADER.search(own)
    if indent := first.start() if first else len(own):
        return len(above) - len(own) + indent
    start, labels = len(above) - len(own), set(_HEADER.findall((own + label).lower()))
    for line in reversed(lines):
        more = set(_HEADER.findall(line.lower()))
        # A BR just under a total or a bonus ends the division above.
        is_result = more == {"br"} and re.search(r"(?:%|total:).*\n.*\n\Z", above[:start][-200:], re.I)
        if not _HEADER.match(line) or more & labels or is_result:
            break
        start, labels = start - len(line) - 1, labels | more
    return start


def _without_heading(passage: Passage, is_plain_kit: Callable[[Passage], bool]) -> tuple[Passage, str]:
    """Takes off the last line, if it is the heading of the division that follows."""
    above, _, last = passage.text.rstrip().rpartition("\n")
    ends_a_sentence = passage.start_line == 1 or not re.search(r"(?:[,:]|\b[a-z]+(?<!s))\Z", above[-40:])
    # "They ride horses" ends the banner above, and so does "Shields" where that banner is unfinished.
    is_unfinished = re.search(r"\(\w+\)[^:]*(?<![.\n])\Z", above[-200:]) and is_plain_kit(
        replace(passage, text=last)
    )
    if ":" in above and (is_unfinished or re.match(r"(?:They|Their|Each|Half|\d+) [a-z]", last)):
        return passage, ""
    if _HEADING.fullmatch(last) and ends_a_sentence and not re.search(r"\b[A-Z]\d|^[\d,]+$|^[^(]*\)", last):
        return passage.part(0, len(above)), last
    return passage, ""
