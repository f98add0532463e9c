"""What a column may hold, and how it is shown."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from xlrules.engine.expressions import Condition, Number, Text, join, words
from xlrules.engine.operations import HUNDREDTHS, as_text

MOST_CREATURES = 1_000_000
LONGEST_TEXT = 200  # a sheet cannot look up more than 255 characters


@dataclass(frozen=True)
class Vocabulary:
    """All that a remark may say without changing its figure, in lower case and with # for any number."""

    # Parted by spaces. A plural in -s counts too. A number is joined to the word after it, as in "#ft" and
    # "+#dex", and a bonus at the end to the word before it, as in "plate+#".
    words: str = ""
    # These are harmless only as a whole, and | stands for a bracket or a comma. A sheet can nest about 15.
    phrases: tuple[str, ...] = ()
    # Whether commas may part the words.
    is_list: bool = True
    # Whether a remark that starts with a known bonus may list others, as in "(+1 Dex, +2 shield)".
    lists_bonuses: bool = False

    def plus(self, words: str, *phrases: str) -> "Vocabulary":
        return replace(self, words=f"{self.words} {words}", phrases=(*phrases, *self.phrases))


@dataclass(frozen=True)
class Notation:
    """What books write round a number, in lower case. Anything else is a problem, since it might change it."""

    # As the "d" of "d10", and the "ft." of "30ft.".
    prefixes: tuple[str, ...] = ()
    units: tuple[str, ...] = ()
    # What may follow the number after a space, a comma or a bracket.
    vocabulary: Vocabulary = Vocabulary()
    # An entry that starts with one of these words has no such number, as "fly 60 ft." has no walking speed.
    instead: tuple[str, ...] = ()
    # Dice stand for how many they are, so that "2d8+2" is 2.
    counts_dice: bool = False
    # The classic books follow a move a turn with a third of it, the move a round, as in "120' (40')".
    may_add_a_third: bool = False
    # A slash after this unit starts the remark, as in "6L/8B".
    slash_follows: str = ""
    # Entries that mean 0.
    zeros: tuple[str, ...] = ()


@dataclass(frozen=True)
class Wording:
    """How a sheet reads an entry that is written in a game's own words. Each rule is first given it in lower case."""

    expects: str
    # Gives the entry's value. For dice, it is also given the entry without any average or remark in brackets.
    value: Callable[[Text, Text], Text]
    # Says whether the entry could be read. It is given the entry and its value.
    is_understood: Callable[[Text, Text], Condition]
    # For dice, gives the part that is to be read as dice. Where that is not all of it, it has no brackets.
    dice_in: Callable[[Text], Text] = lambda text: text


@dataclass(frozen=True)
class Kind:
    form: Literal["number", "share", "flag", "text", "dice"] = "number"
    lowest: float = 0
    highest: float = MOST_CREATURES
    whole: bool = False
    number_format: str = "General"
    advice: str = ""
    notation: Notation | None = None
    longest: int = LONGEST_TEXT
    # Gives the form that an entry is stored in, or raises an XlrulesError.
    read: Callable[[str], str] | None = None
    wording: Wording | None = None
    # Where a blank is filled from elsewhere, "+2" may be a change to that figure, and so is refused.
    refuses_plus: bool = False

    @cached_property
    def is_text(self) -> bool:
        return self.form in ("text", "dice")

    @cached_property
    def counts_heads(self) -> bool:
        return self.whole and self.highest == MOST_CREATURES

    @cached_property
    def expects(self) -> str:
        span = f"from {self.show(self.lowest).lstrip('+')} to {self.show(self.highest).lstrip('+')}"
        wanted = {
            "number": f"a whole number {span}" if self.whole else f"a number {span}",
            "share": f"a share {span}, with its % sign",
            "flag": "yes or no",
            "text": f"text of at most {self.longest:,} characters",
            "dice": "dice, such as 1d8+2, or a number",
        }[self.form]
        return f"{self.wording.expects if self.wording else wanted}. {self.advice}".strip()

    def show(self, value: object) -> str:
        """The value as a person would write it."""
        if not isinstance(value, int | float) or value != value:
            return "" if value is None else as_text(value)
        if self.form == "flag":
            return "yes" if value else "no"
        if self.form == "share":
            return f"{_to_two_places(value * 100):.15g}%"
        sign = "+" if value > 0 and self.number_format.startswith("+") else ""
        return f"{sign}{_to_two_places(value):,.15g}"

    def shown(self, number: Number) -> Text:
        """The rule that writes a number as `show` does. The number must not be blank."""
        if self.form == "flag":
            return words(number > 0, "yes", "no")
        if self.form == "share":
            return join((number * 100 * 100).rounded() / 100, "%")
        text = Text(HUNDREDTHS, (number * 100).rounded())
        return join(words(number > 0, "+"), text) if self.number_format.startswith("+") else text

    @property
    def replacing(self) -> "Kind":
        """The kind of an entry that replaces another figure of this kind."""
        return replace(self, refuses_plus=not self.number_format.startswith("+"))

    @property
    def unsigned(self) -> "Kind":
        return replace(self, number_format="General")


def _to_two_places(number: float) -> float:
    """Rounds halves up, as the rules do. Python's own rounding would not match a sheet's."""
    return (round(number * 100, 9) + 0.5) // 1 / 100 + 0.0


def whole(lowest: float, highest: float, notation: Notation | None = None) -> Kind:
    return Kind("number", lowest, highest, True, "#,##0", notation=notation)


def signed(lowest: float, highest: float) -> Kind:
    return Kind("number", lowest, highest, True, "+0;-0;0")


def decimal(lowest: float, highest: float, advice: str = "") -> Kind:
    return Kind("number", lowest, highest, advice=advice)


def percent(lowest: float, highest: float) -> Kind:
    return Kind("share", lowest, highest, number_format="0%")


NUMBER = Kind()
WHOLE = whole(0, MOST_CREATURES)
SIGNED = signed(-1000, 1000)
AVERAGE = Kind(number_format="#,##0.0")
SHARE = percent(0, 1)
FINE_SHARE = Kind("share", 0, 10, number_format="0.0%")
FLAG = Kind("flag", 0, 1)
TEXT = Kind("text", number_format="@")
DICE = Kind("dice", number_format="@")
