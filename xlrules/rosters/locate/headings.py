"""Finds the table on a sheet, and which field each of its headings means."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

from xlrules.engine import Column, Table
from xlrules.engine.tables import label_for
from xlrules.model.pay import PAY
from xlrules.rosters.cell_text import NUMERIC, tidy
from xlrules.rosters.grid import Cell, Grid
from xlrules.rosters.locate.aids import is_aid
from xlrules.rosters.locate.defined_names import entry_name, table_name
from xlrules.rosters.locate.groups import Group, groups_above
from xlrules.xlsx.cells import Area, column_letter

ROWS_SEARCHED = 50
_FILLER = re.compile(
    "unit|force|avg|average|skill|score|number|num|no|nr|of|the|in|percent(age)?|pct|share|s"
)
SHORT_FORMS = {
    short: word
    for word, shorts in {
        "armour": "armor",
        "artillery": "arty",
        "attack": "atk atks att atts attk",
        "cavalry": "cav",
        "damage": "dmg",
        "descending": "desc",
        "enchanted": "ench",
        "heavy": "hvy",
        "infantry": "inf",
        "leader": "ldr commander cmdr cdr general",
        "leadership": "ldrship ldrshp",
        "level": "lvl lv lev",
        "manoeuvre": "maneuver",
        "medium": "med",
        "months": "mths mth mos mo",
        "officer": "off offr",
        "quality": "qual",
        "second": "2nd",
        "speed": "spd",
        "trained": "training train trng drilled",
        "valour": "valor",
        "veterans": "vets vet",
        "weapon": "wpn wpns",
        "weeks": "wks",
        "with": "w",
    }.items()
    for short in shorts.split()
}
# A hint in brackets, as in "Speed (ft)" or "Months trained (0-12)".
_HINT = re.compile(
    r"[(\[](?:\d+\W+\d+|max \d+|ft\.?|ft/turn|feet|y/n|yes/no|dice|optional)[)\]]", re.IGNORECASE
)
_NO = re.compile(r"(?<![a-z])no(?![a-z]|\.|[\W_]*of(?![a-z]))", re.IGNORECASE)
# "Leader skill" and "Weapon skill" are figures, and not the leader's or the weapon's name.
_SKILL = re.compile("skill|score", re.IGNORECASE)
_LESS_THAN = re.compile(r"[<≤]=?\s*\d")
# A heading that speaks of a head count, as "Number of veterans" and "# Mounted" do.
COUNTING = re.compile(r"#|(?<![a-z])(?:number|num|no|nr)(?![a-z])", re.IGNORECASE)
_CREATURE_SIZE = re.compile(r"tiny|small|medium|large|huge|gargantuan|[tsmlhg]$")


def squashed(heading: str) -> str:
    """The heading in lower case, without its spaces and punctuation."""
    return re.sub(r"[\W_]", "", heading.lower())


def rows_with_heading(grid: Grid, headings: Container[str]) -> list[int]:
    """The rows near the top of a sheet that have any of these squashed headings."""
    top = enumerate(grid.rows[:ROWS_SEARCHED])
    return [
        row for row, cells in top if any(isinstance(one, str) and squashed(one) in headings for one in cells)
    ]


def other_heading(result: Column) -> str:
    """The heading that our result takes when a DM has a column of their own under its usual one."""
    return f"Rating {result.label if result.label[:2].isupper() else result.label.lower()}"


def is_printed(heading: str) -> bool:
    """Whether a column holds what a book printed, which is carried along only to compare with."""
    return stems(heading)[:1] == ["printed"]


def for_people(heading: str) -> str:
    """Spells out an importer's heading such as printed_bfr. Any other is the DM's own, and stays as it is."""
    return label_for(heading) if re.fullmatch(r"printed(_[a-z]+)+", heading) else heading


def _words(heading: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", _HINT.sub("", heading))
    return [word for word in re.findall(r"[^\W_]+", spaced.lower()) if not _FILLER.fullmatch(word)]


@lru_cache(maxsize=4096)
def spelt_out(heading: str) -> str:
    spelt = " ".join(SHORT_FORMS.get(word, word) for word in _words(heading))
    return spelt.replace("armour class", "ac").replace("hit dice", "hd")


@lru_cache(maxsize=4096)
def stems(heading: str) -> list[str]:
    return [word.removesuffix("s") for word in spelt_out(heading).split()]


@lru_cache(maxsize=4096)
def _gists(heading: str) -> tuple[str, str, str]:
    """Ever looser forms: without filler words, with short forms spelt out, and in any order."""
    found = stems(heading)
    return "".join(_words(heading)), "".join(found), " ".join(sorted(found))


@cache
def _vocabulary(table: Table) -> list[dict[str, Column]]:
    """Exact names, then aliases, then the gists of either. Results are here so as never to pass for fields."""
    columns = [*table.results, table.problem, *table.fields]
    exact = {squashed(text): column for column in columns for text in (column.name, column.label)}
    exact |= {squashed(other_heading(column)): column for column in (*table.results, table.problem)}
    aliases = {squashed(alias): column for column in table.fields for alias in column.aliases}
    spellings = [(text, column) for column in reversed(table.fields) for text in column.aliases]
    spellings += [(column.name, column) for column in reversed(table.fields)]
    gists = [
        {gist: column for text, column in spellings if (gist := _gists(text)[form])} for form in range(3)
    ]
    return [exact, aliases, *gists]


@lru_cache(maxsize=4096)
def _keys(heading: str) -> tuple[str, ...]:
    """What to look a heading up by, in each part of a vocabulary. One that cannot name a field has no keys."""
    if is_aid(heading) or _LESS_THAN.search(heading):  # "Move <12" is the opposite of "Move 12+"
        return ()
    # "# Atk", "#AT" and "Atks" are how many attacks, though "Atk" is an attack's name or its bonus.
    if stems(heading) in (["attack"], ["at"]) and (
        COUNTING.search(heading) or squashed(heading).endswith("ks")
    ):
        heading = "attacks"
    if re.fullmatch(r"attacks? (?:per |a )?(?:round|rnd|rd)", spelt_out(heading)):
        heading = "attacks"
    # The first of several attacks has no number in our headings.
    if first := re.fullmatch(r"((?:attack|weapon|damage|to hit)(?:s| bonus)?) ?1", spelt_out(heading)):
        heading = first[1]
    return (plain := squashed(heading), plain, *_gists(heading))


def meaning(table: Table, heading: Cell) -> tuple[int, Column] | None:
    """The column that a heading names, and how loosely: 0 is by its own name."""
    return _meaning(table, heading) if isinstance(heading, str) and 0 < len(heading) < 100 else None


@lru_cache(maxsize=4096)
def _meaning(table: Table, heading: str) -> tuple[int, Column] | None:
    for looseness, (known, key) in enumerate(zip(_vocabulary(table), _keys(heading), strict=False)):
        if key in known:
            # "No. of troops" is their number, but "No shield" is the opposite of "Shield".
            negated = looseness > 1 and _NO.search(heading) and not known[key].kind.counts_heads
            is_of_another = looseness > 1 and _SKILL.search(heading) and known[key].kind.is_text
            return None if negated or is_of_another else (looseness, known[key])
    return None


@dataclass
class Source:
    """A table as it lies on a sheet. Rows and columns are indexes into the grid."""

    grid: Grid
    table: Table
    heading_row: int
    fields: dict[Column, int] = field(default_factory=dict)
    # Every column under a result's heading, and then those of them that xlrules wrote.
    headed_as_results: dict[int, Column] = field(default_factory=dict)
    results: dict[Column, int] = field(default_factory=dict)
    # Whether it is a live workbook's table, whose own formulas say which column is which field.
    is_wired: bool = False
    # Pairs of columns that name one field equally well.
    clashes: list[tuple[int, int]] = field(default_factory=list)
    looseness: dict[Column, int] = field(default_factory=dict)
    rows: list[int] = field(default_factory=list)
    # The columns of other Excel tables that stand beside it.
    beside: set[int] = field(default_factory=set)
    # What the DM is to be told of how it was found.
    notices: list[str] = field(default_factory=list)

    @property
    def headings(self) -> list[Cell]:
        return self.grid.rows[self.heading_row]

    @property
    def own(self) -> list[int]:
        """The DM's own columns, which hold something and are neither fields nor our results."""
        taken = {*self.fields.values(), *self.results.values(), *self.beside}
        others = (at for at, heading in enumerate(self.headings) if at not in taken and not is_aid(heading))
        return [at for at in others if tidy(self.headings[at]) or any(map(tidy, self.cells(at)))]

    @property
    def typed_results(self) -> dict[int, Column]:
        """The columns under a result's heading that xlrules did not write."""
        return {at: one for at, one in self.headed_as_results.items() if at not in self.results.values()}

    @property
    def key(self) -> Column:
        """The field that says whose row it is."""
        return next(column for column in self.table.fields if column in self.fields)

    @property
    def width(self) -> int:
        """How many cells the heading row has in the file itself."""
        return len(self.grid.typed_cells(self.heading_row))

    def heading_with_hints(self, index: int) -> str:
        """A column's heading, followed by any hint such as "%" that stands between it and the first row."""
        top = self.heading_row
        if not self.rows or self.rows[0] == top + 1:
            return tidy(self.grid.rows[top][index])
        return " ".join(filter(None, (tidy(cells[index]) for cells in self.grid.rows[top : self.rows[0]])))

    def cells(self, index: int) -> list[Cell]:
        rows = self.grid.rows
        return [rows[row][index] for row in self.rows]

    def place(self, row: int, index: int | None = None) -> str:
        grid = self.grid
        cell = f"row {row + 1}" if index is None else f"{column_letter(index)}{row + 1}"
        return ", ".join(filter(None, [grid.file, grid.sheet, grid.origins[row] if grid.origins else cell]))

    def fit(self, borrowed: Sequence[str] = ()) -> int:
        """How well the headings suit the table. Not above 0 if they do not.

        A field borrowed from another system counts a shade less, so that it is a sign of that one first.
        A roster for any game may have a Pay, a Race or an Initiative, so those do not count.
        """
        telling = [one for one in self.fields if one.section != PAY and one.name != "initiative"]
        found = sum((200 if self.looseness[one] else 300) - (one.section in borrowed) for one in telling)
        found += sum(map(self._fit_of_entries, self.table.fields))
        return found - 200 * len(self.missing)

    @property
    def missing(self) -> list[Column]:
        """The required fields that no heading could stand for."""
        return [one for one in self.table.fields if one.required and not self._may_have(one)]

    @property
    def possible_fields(self) -> dict[Column, int]:
        """The fields, and those that their entries show to be under another heading, as "Attack" may be."""
        return self.fields | {one: at for one in self.table.fields for at in self._shown_by_entries(one)}

    def _fit_of_entries(self, column: Column) -> int:
        if column.other_heading is None or not self._shown_by_entries(column):
            return 0
        # Entries that only this game writes, such as d8, outweigh any one heading.
        return 500 if column.other_heading.shown_by else 200

    def _shown_by_entries(self, column: Column) -> list[int]:
        other = column.other_heading
        if other is None or column in self.fields or not self.fields:
            return []
        pattern = re.compile(other.shown_by) if other.shown_by else NUMERIC
        below = self.grid.rows[self.heading_row + 1 : self.heading_row + ROWS_SEARCHED]
        indexes = [at for at in self._under_other_heading(column) if at not in self.fields.values()]
        entries = {at: [tidy(row[at]).lower() for row in below if tidy(row[at])] for at in indexes}
        return [
            at
            for at, texts in entries.items()
            # One odd entry among another game's does not show whose column it is.
            if sum(bool(pattern.fullmatch(text)) for text in texts)
            >= max(1, len(texts) / 2 if other.ruled_out_by else 0)
            and not any(re.fullmatch(other.ruled_out_by, one) for one in texts)
        ]

    def _under_other_heading(self, column: Column) -> list[int]:
        if column.other_heading is None:
            return []
        wanted = _gists(column.other_heading.heading)[1]
        return [
            at for at, one in enumerate(self.headings) if isinstance(one, str) and _gists(one)[1] == wanted
        ]

    def _may_have(self, column: Column) -> bool:
        return column in self.fields or bool(self._under_other_heading(column))


def source_at(grid: Grid, table: Table, heading_row: int) -> Source:
    """Reads one row as headings. Its `rows` are found later, and only for the source that is kept."""
    source = Source(grid, table, heading_row)
    meanings, groups = [], {} if grid.generated else groups_above(grid, heading_row)
    for index, heading in enumerate(source.headings):
        if not isinstance(heading, str) or index in grid.superseded:
            continue
        found = meaning(table, "creature size" if holds_creature_sizes(source, index) else heading)
        if found := _in_group(table, groups[index], heading, found) if index in groups else found:
            meanings.append((*found, index))
    for other in _tables_beside(source, [index for _, column, index in meanings if column.role == "field"]):
        source.beside.update(range(other.first_column, other.last_column + 1))
        source.notices.append(
            f"{source.place(other.first_row, other.first_column)}: skipped, as another table."
        )
    for looseness, column, index in sorted(meanings, key=lambda one: one[0]):
        if index in source.beside:
            continue
        if column.role != "field":
            source.headed_as_results[index] = column
        elif column not in source.fields:
            source.fields[column], source.looseness[column] = index, looseness
        elif source.looseness[column] == looseness and column.section != PAY:
            source.clashes.append((source.fields[column], index))
    for needed in (column for column in table.fields if column.required and column not in source.fields):
        # With no "Name", a "Monster" column is both the unit's name and its monster.
        for column, index in list(source.fields.items()):
            if column.name in needed.aliases and not column.required:
                source.fields[needed], source.looseness[needed] = index, 1
    return source


def _in_group(
    table: Table, group: Group, heading: str, alone: tuple[int, Column] | None
) -> tuple[int, Column] | None:
    """Under "Leader", Damage is the leader's. If no field is for that, it is not the troops' either."""
    joined = meaning(table, f"{group.word} {heading}")
    if joined and joined[1].role == "field":
        return joined
    if alone and group.word == "leader" and alone[1] is table.fields[0] and group.is_certain:
        return meaning(table, group.word)
    is_theirs = (
        not alone or group.word in f"{alone[1].section} {alone[1].name}".lower() or alone[1].role != "field"
    )
    return alone if is_theirs or group.word == "troop" or not group.is_certain else None


def _tables_beside(source: Source, fields: Sequence[int]) -> list[Area]:
    """The Excel tables that cross the row of headings, but are no part of the list that has most of the fields."""
    tables = [one for one in source.grid.excel_tables if one.first_row <= source.heading_row <= one.last_row]
    if source.grid.generated or not (tables and fields):
        return []
    homes = [
        next((one for one in tables if one.first_column <= at <= one.last_column), None) for at in fields
    ]
    home = Counter(homes).most_common(1)[0][0]
    if home is not None:
        return [one for one in tables if one != home]
    # Plain columns that run straight into a table are one list with it.
    start = fields[homes.index(None)]
    between = {one: source.headings[slice(*sorted((start, one.first_column)))] for one in tables}
    return [one for one in tables if not all(map(tidy, between[one]))]


def wired_source(grid: Grid, table: Table) -> Source:
    """A live workbook's table. Its formulas find each field by a defined name, whatever the heading now says."""
    source = source_at(grid, table, grid.names[table_name(table)].first_row)
    wired = {
        one: grid.names[entry_name(one)].first_column for one in table.fields if entry_name(one) in grid.names
    }
    if wired:
        source.fields = {one: index for one, index in wired.items() if index < len(source.headings)}
        source.headed_as_results = {
            at: one for at, one in source.headed_as_results.items() if at not in wired.values()
        }
        source.looseness, source.clashes = dict.fromkeys(wired, 0), []
    source.is_wired = True
    return source


def holds_creature_sizes(source: Source, index: int) -> bool:
    """Whether a "Size" column holds words such as Medium, or their initials, and so is not a head count."""
    if tidy(source.headings[index]).lower() != "size":
        return False
    below = source.grid.rows[source.heading_row + 1 : source.heading_row + 6]
    return any(_CREATURE_SIZE.match(tidy(row[index]).lower()) for row in below)


def plausible_source(grid: Grid, tables: Sequence[Table]) -> Source | None:
    """The row of headings that best suits one of these tables, if any suits at all."""
    texts = [{cell for cell in cells if isinstance(cell, str)} for cells in grid.rows[:ROWS_SEARCHED]]
    sources = []
    for table in tables:
        known = {text for text in set[str]().union(*texts) if meaning(table, text)}
        sources += [source_at(grid, table, row) for row, own in enumerate(texts) if own & known]
    best = max(sources, key=Source.fit, default=None)
    return best if best and best.fit() > 0 and not _is_chance(best) else None


def _is_chance(source: Source) -> bool:
    """Any sheet of figures may have a "Side" or a "Size". With no names, it takes more to be a roster."""
    headings = sum(bool(tidy(one)) and not is_aid(one) for one in source.headings) - len(
        source.headed_as_results
    )
    return source.table.fields[0] not in source.fields and len(source.fields) <= max(2, headings / 2)
