"""What can go wrong, in words that a DM can act on."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

_MOST_SUGGESTED = 6


class XlrulesError(Exception):
    """Bad input. The message is one line that names the cause and, where there is one, the fix."""

    # Where there are several things to change, each is listed under the message on a line of its own.
    details: Sequence[str] = ()

    @property
    def lines(self) -> tuple[str, ...]:
        return f"Error: {self}", *(f"  {one}" for one in self.details)


class SeveralFaults(XlrulesError):
    """The message holds them all, and a terminal gives each a line."""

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
    words, names = _words(typed), {name: _words(name) for name in known}
    holding = [name for name, its in names.items() if its.startswith(words.rstrip()) or words in its]
    if len(holding) > _MOST_SUGGESTED:  # a hill giant is a giant, and a giant wasp is not
        holding = [name for name in holding if names[name].endswith(words)] or holding
    return did_you_mean(holding if holding and len(words.strip()) > 1 else misspelt(typed, names))


def misspelt(typed: str, known: Iterable[str], likeness: float = 0.75) -> list[str]:
    """The nearest known spelling, if any is near."""
    from difflib import get_close_matches

    spellings = {_words(name).strip(): name for name in known}
    return [
        spellings[one] for one in get_close_matches(_words(typed).strip(), spellings, n=1, cutoff=likeness)
    ]


def did_you_mean(names: Sequence[str]) -> str:
    if not names:
        return ""
    *others, last = map(quoted, names[:_MOST_SUGGESTED])
    return f" Did you mean {', '.join(others)} or {last}?" if others else f" Did you mean {last}?"


@lru_cache(maxsize=4096)  # each misspelt name is compared with the same known ones
def _words(name: str) -> str:
    """Each word in the singular, with a space on both sides."""
    return " ".join(
        ["", *(word.removesuffix("s") for word in re.findall(r"[^\W_]+", name[:100].lower())), ""]
    )
