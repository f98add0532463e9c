"""A piece of a write-up that knows its line, so that whatever is skipped or assumed can be pointed to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from xlrules.errors import quoted
from xlrules.games.mymics.importers.notices import Notice, Weight
from xlrules.rosters.files.prose import CARDINALS

NUMBER = r"\d{1,3}(?:[,.]\d{3}){1,2}|\d{1,9}"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
NUMBER_WORDS = CARDINALS | {word: number for number, word in enumerate(_TEENS.split(), 13)}
NUMBER_WORDS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
COUNT = rf"(?:{NUMBER}|{'|'.join(NUMBER_WORDS)}|an?)"
_MULTIPLES = {"dozen": 12, "score": 20, "hundred": 100, "thousand": 1000}
_TWO_WORDS = rf"(?:{_TENS.replace(' ', '|')})[ -](?:{'|'.join(list(CARDINALS)[:9])})\b"
_MULTIPLE = rf"(?:{_TWO_WORDS}|{COUNT}) (?:{'|'.join(_MULTIPLES)})\b"
_LONG_NUMBER = re.compile(
    rf"(?<![\w.])(?:{_MULTIPLE}(?: (?:and )?(?:{_MULTIPLE}|{_TWO_WORDS}|(?:{'|'.join(NUMBER_WORDS)})\b)){{0,3}}"
    rf"|{_TWO_WORDS})",
    re.I,
)
BODIES = r"compan(?:y|ies)|(?:platoon|squad(?:ron)?|troop|cohort|band|file|rank|unit|group|block|regiment)s?"
SO_MANY_OF = re.compile(
    rf"\b({COUNT}) (?:{BODIES}) of ({NUMBER}|{'|'.join(NUMBER_WORDS)})\b(?: each\b)?", re.I
)
PUNCTUATION = " \n.,;:"
# Doubtful words are copied into a cell, and are cut to about one line.
_LONGEST_DOUBT = 80
_HOW_TO_WRITE_KIT = 'Say who has what just after the troops, as in "spears, no shields, 1 in 4 has a longbow"'


def count_of(typed: str) -> int:
    """The value of text that COUNT matched."""
    return int(re.sub("[,.]", "", typed)) if typed[0].isdigit() else NUMBER_WORDS.get(typed.lower(), 1)


def in_digits(text: str) -> str:
    """Writes "two hundred and fifty", "twenty-five" and "4 companies of 50" as the numbers that they come to."""
    text = _LONG_NUMBER.sub(lambda found: str(_value_of(found[0])), text)
    return SO_MANY_OF.sub(lambda found: str(count_of(found[1]) * count_of(found[2])), text)


def _value_of(words: str) -> int:
    total = part = 0
    for word in re.split("[ -]", words.lower().replace(" and ", " ")):
        if word == "thousand":
            total, part = total + part * 1000, 0
        elif word in _MULTIPLES:
            part *= _MULTIPLES[word]
        else:
            part += count_of(word)
    return total + part


@dataclass(frozen=True)
class Passage:
    """Some text and the line that it starts on. All the pieces of one write-up add to one list of notices."""

    text: str
    start_line: int
    notices: list[Notice]

    @property
    def line(self) -> int:
        """The line of its first word."""
        return self.start_line + self.text.count("\n", 0, len(self.text) - len(self.text.lstrip(PUNCTUATION)))

    @property
    def words(self) -> str:
        return " ".join(self.text.split()).strip(PUNCTUATION)

    def part(self, start: int, end: int | None = None) -> Passage:
        return Passage(self.text[start:end], self.start_line + self.text.count("\n", 0, start), self.notices)

    def split(self, pattern: re.Pattern[str]) -> tuple[Passage, list[tuple[re.Match[str], Passage]]]:
        """What comes before the first match, and each match with what follows it up to the next."""
        matches = list(pattern.finditer(self.text))
        first, *rest = self._between(matches)
        return first, list(zip(matches, rest, strict=True))

    def _between(self, matches: list[re.Match[str]]) -> Iterator[Passage]:
        line, start = self.start_line, 0
        for found in matches:
            yield Passage(self.text[start : found.start()], line, self.notices)
            line, start = line + self.text.count("\n", start, found.end()), found.end()
        yield Passage(self.text[start:], line, self.notices)

    def note(self, remark: str, weight: Weight = Weight.ASSUMED, of_force: bool = False) -> None:
        self.notices.append(Notice(weight, self.start_line if of_force else self.line, remark, of_force))

    def doubted(self, advice: str = _HOW_TO_WRITE_KIT) -> str:
        """Reports words that leave a figure in doubt, and gives them as a cell that no field accepts."""
        outcome = "leaves a figure in doubt, so its force is not rated"
        self.note(f"{quoted(self.words)} {outcome}. {advice}, or mend that cell.", Weight.LOST)
        return f"{self.words[:_LONGEST_DOUBT]} ?"

    def skip(self, weight: Weight = Weight.LOST, label: str = "") -> None:
        """Reports that these words are left out, and names the label that they stand under if one is given."""
        words = self.words
        if words.count("(") != words.count(")"):
            words = words.strip(PUNCTUATION + "()")
        if re.search(r"\w", words) and words.lower() not in ("and", "plus", "none", "n/a"):
            under = f" under {label}" if label else ""
            self.note(f"{quoted(words)}{under} was not understood, and is left out.", weight)
