"""What a built-in table need not store about its variants, which are rows such as "Scout with longbow"."""

from collections.abc import Sequence
from itertools import pairwise

from xlrules.engine import Column
from xlrules.engine.operations import as_text, loose_key
from xlrules.model.roll_tables import Repeats

# This stands for a list of variants that can be put together from their own rows.
LISTED_BELOW = "*"


def texts_of(column: Column) -> list[str]:
    return [as_text(row.get(column.name, "")) for row in column.table.rows]


def bare_key(text: str) -> str:
    return loose_key(text).removesuffix(";")


class Variants:
    """A family is a row and the variants below it.

    A variant's name is that of its family, then `link`, and then its own entry under `ending`, in lower case.
    """

    def __init__(self, repeats: Repeats) -> None:
        self.repeats, table, names = repeats, repeats.names.table, texts_of(repeats.names)
        self.is_variant = [bool(row.get("is_variant")) for row in table.rows]
        starts = [row for row, variant in enumerate(self.is_variant) if not variant]
        self._families = [range(start, end) for start, end in pairwise([*starts, len(names)])]
        added = {row: names[row].removeprefix(names[top]) for top, *rows in self._families for row in rows}
        self.ending, self.link = next(
            (column, links.pop())
            for column in table.columns.values()
            if len(links := _links(added, texts_of(column))) == 1
        )

    def kept(self, column: Column) -> list[str]:
        """The texts to store. A column in which no variant differs from its family has one for each family."""
        texts = texts_of(column)
        if column is self.repeats.list_of_variants:
            texts = self._without_lists(texts)
        differs = any(texts[row] != texts[top] for top, *rows in self._families for row in rows)
        return (
            texts
            if differs and column is not self.repeats.names
            else [texts[one[0]] for one in self._families]
        )

    def _without_lists(self, texts: Sequence[str]) -> list[str]:
        pieces = ([one] * len(texts) if isinstance(one, str) else texts_of(one) for one in self.repeats.entry)
        entries = list(map("".join, zip(*pieces, strict=True)))
        shorter = []
        for family in self._families:
            listed = "; ".join(entries[row] for row in family[1:])
            shorter += [LISTED_BELOW if listed and texts[row] == listed else texts[row] for row in family]
        return shorter

    def unusual_keys(self, keys: Column) -> list[str]:
        """For each family, the look-up keys that its name does not give. A variant's are cut after the link."""
        names, endings, link = texts_of(self.repeats.names), texts_of(self.ending), bare_key(self.link)
        listed, unusual = [list(filter(None, text.split(";"))) for text in texts_of(keys)], []
        for top, *rows in self._families:
            assert not any(link in key for key in listed[top]), names[top]
            own, usual = listed[top], self._usual_keys(names[top])
            if rows:
                starts = [key.partition(link)[0] + link for key in listed[rows[0]]]
                for row in rows:
                    assert {start + bare_key(endings[row]) for start in starts} == {*listed[row]}, names[row]
                own, usual = own + starts, usual | self._usual_keys(names[top] + self.link)
            assert usual <= {*own}, names[top]
            rest = [key for key in dict.fromkeys(own) if key not in usual]
            unusual.append(";".join(["", *rest, ""]) if rest else "")
        return unusual

    def _usual_keys(self, name: str) -> set[str]:
        keys = set()
        for swaps in self.repeats.usual_spellings:
            spelling = name
            for old, new in swaps.items():
                spelling = spelling.replace(old, new)
            keys.add(bare_key(spelling))
        return keys


def _links(added: dict[int, str], endings: Sequence[str]) -> set[str]:
    """What is left of the words that each variant adds to its family's name, once these endings are taken off."""
    return {words.removesuffix(endings[row].lower()) for row, words in added.items()}
