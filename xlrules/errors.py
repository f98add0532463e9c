"""What can go wrong, in words that a DM can act on."""

from collections.abc import Iterable, Sequence

from xlrules.spelling import in_spaced_words, misspelt, spaced_words

_MOST_SUGGESTED = 6


class XlrulesError(Exception):
    """Bad input. The message is one line that names the cause and, where there is one, the fix."""

    # Where there are several things to change, each is listed under the message on a line of its own.
    details: Sequence[str] = ()

    @property
    def lines(self) -> tuple[str, ...]:
        return f"Error: {self}", *(f"  {one}" for one in self.details)


class SeveralFaults(XlrulesError):
    """Several faults at once. The message joins them, and a terminal gives each a line."""

    def __init__(self, *faults: str) -> None:
        super().__init__(" ".join(faults))
        self._faults = faults

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(f"Error: {one}" for one in self._faults)


def quoted(value: object, longest: int = 40) -> str:
    """A user's value, short enough to sit inside a one-line message."""
    text = " ".join((f"{value:.15g}" if isinstance(value, float) else str(value)).split())
    return f'"{text}"' if len(text) <= longest else f'"{text[: longest - 1]}…"'


def suggestion(typed: str, known: Iterable[str]) -> str:
    """Asks after the names that start with or hold what was typed, or else the nearest spelling. May be empty."""
    words, names = spaced_words(typed), in_spaced_words(tuple(known))
    holding = [name for name, its in names.items() if its.startswith(words.rstrip()) or words in its]
    if len(holding) > _MOST_SUGGESTED:  # a hill giant is a giant, and a giant wasp is not
        holding = [name for name in holding if names[name].endswith(words)] or holding
    return did_you_mean(holding if holding and len(words.strip()) > 1 else misspelt(typed, names))


def did_you_mean(names: Sequence[str]) -> str:
    if not names:
        return ""
    *others, last = map(quoted, names[:_MOST_SUGGESTED])
    return f" Did you mean {', '.join(others)} or {last}?" if others else f" Did you mean {last}?"
