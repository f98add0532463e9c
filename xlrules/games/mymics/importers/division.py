"""One division's write-up, entry by entry."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from xlrules.errors import quoted
from xlrules.games.mymics.importers.banners import Contingent, lists_troops, read_banner
from xlrules.games.mymics.importers.equipment import Equipment
from xlrules.games.mymics.importers.harmless import is_remark
from xlrules.games.mymics.importers.head_counts import counts_people
from xlrules.games.mymics.importers.labels import note_repeated_labels, stray_label_doubts
from xlrules.games.mymics.importers.leaders import (
    GIVE_THE_LEADER,
    NONE,
    UNREAD_SKILL,
    read_commander,
    read_heroes,
)
from xlrules.games.mymics.importers.names import counts_fighters
from xlrules.games.mymics.importers.negation import (
    bears_on_rating,
    has_negation,
)
from xlrules.games.mymics.importers.notices import Weight
from xlrules.games.mymics.importers.numbering import BANNER_NOUN, JOINT, LIST_MARK, NTH
from xlrules.games.mymics.importers.passage import NUMBER, Passage, count_of
from xlrules.games.mymics.importers.ranks import Rank, people_in
from xlrules.rosters.grid import Cell

_FIGURES = {
    "number of such units": "printed_such_units",
    "personnel": "printed_personnel",
    "bfr": "printed_war_machine_bfr",
    "br": "printed_war_machine_br",
    "leadership factor": "printed_leadership_factor",
    "experience factor": "printed_experience_factor",
    "training factor": "printed_training_factor",
    "equipment factor": "printed_equipment_factor",
    "magic factor": "printed_special_factor",
    "special factor": "printed_special_factor",
    "special troop factor": "printed_special_factor",
    "total": "printed_bfr",
}
_WORDS = {"type of division": "printed_type", "troop class": "printed_war_machine_troop_class"}
_COMMANDERS = ("division commander", "commander")
_HEROES = ("deputy commander", "deputy", "heroes", "hero")
_BONUSES = ("br bonuses", "br bonus", "exceptional bonuses", "grand total")
_SHARES = ("veterans", "replacements")
_SKILLS = ("tactics", "leadership")
_OTHERS = (*_SHARES, "weapon quality", "training", "division breakdown")
_KNOWN = "|".join([*_FIGURES, *_WORDS, *_COMMANDERS, *_HEROES, *_BONUSES, *_OTHERS]).replace(" ", r"\s+")
_COUNTED = (*_COMMANDERS, *_HEROES, *_SHARES, "weapon quality", "training", "training factor")
# A few words that open a label's line may turn it round, as in "Non-veterans:" or "Enemy Heroes:".
_WORDS_BEFORE = re.compile(
    r"^(?!(?:The|Our|Army|Force|Unit|Overall|Supreme|Field|Other|Named|Notable|Attached|Current|Percent) \Z)"
    r"[A-Z][a-z]+(?:[ -][A-Za-z]+){0,2}[- ]\Z",
    re.M,
)
_WORD = r"[\w'’-]{1,30}"
_LABEL_WORDS = r"""(?:[\w'’ &,–—×/+#"“”\[\]-]|\bNos?\.|\([^()\d\n]{1,40}\)){0,70}"""
# The start of an entry: a label that we know, a numbered banner, or any other words and colon that open a line.
_LABEL = re.compile(
    rf"\b(?P<known>{_KNOWN})\s?:|\bdivision\sbreakdown\b"
    rf"|(?P<banner>(?:^{LIST_MARK})?\b(?:\d{{1,3}}\s?[-–—]\s?)?{NTH}(?:(?:(?:\s{BANNER_NOUN})?{JOINT}|\s){NTH}){{0,20}}"
    rf"(?:\s(?!(?:{_KNOWN})\s?:|\d){_WORD}){{0,5}}(?:\s\([^()]{{1,60}}\))?)"
    r"(?:\s?:|(?:(?<=[a-z]{4})|(?<=\)))\s[-–—]\s(?=each\b|[\d,]{1,9}\s[a-z])(?![^\n:.()]{0,30}:))"
    rf"|^(?![^:]{{0,60}}\b(?:{_KNOWN})\s?:)(?!AC:)"
    rf"""(?P<other>(?:{LIST_MARK})?(?-i:["“]?[A-Z\d]){_LABEL_WORDS}(?:\([^()]{{1,60}}\))?):""",
    re.I | re.M,
)
_SHARE = r"\d{1,3}(?:\.\d{1,3})?\s?%"
_SHARE_OF = re.compile(rf"\b(?:(?P<share>{_SHARE})|no)\s(?P<column>{'|'.join(_SHARES)})\b", re.I)
# Words that are struck through, or the mark of something crossed off a list or left unticked.
_CROSSED_OFF = re.compile(
    r"~~[^~]*~*|<(?:s|del|strike)>[^<]*|[\w ]{0,40}(?:\[ ?\]|[☐☒✗✘✕✖❌🚫\u0336])[\w ]{0,40}|(?<=, )[-−][a-z]+",
    re.I,
)
# Sentences that may be about the whole force, wherever they stand.
_EVERYONE = (
    r"(?:(?:all|every|the|its|whole|entire)\s){1,3}(?:troops|m[ae]n|soldiers?|officers|division|army|force)\b"
    r"|every(?:one|body)"
)
_OF_THE_TROOPS = re.compile(rf"[.\n]\s*((?:{_EVERYONE})[^.]*)", re.I)
_OF_ALL_ON_A_LINE = re.compile(
    rf"(?:\.\s*\n\s*\n\s*|\n\s*(?=(?-i:[A-Z]))(?={_EVERYONE}|(?:all|both|officers)\b))([^.]+)", re.I
)
_SIGNS_OF_A_FIGURE = (bears_on_rating, counts_people, counts_fighters, UNREAD_SKILL.search)
MONTH_FIELDS = ("months_trained", "months_with_leader", "months_on_duty", "months_prior")
_TOO_MANY = (
    "{:,} more than its Personnel of {:,}. Check for a banner counted twice, or two divisions run together."
)
_TOO_FEW = "{:,} fewer than its Personnel of {:,}. Check for missing troops."
_PRINTED_TRAINING = (
    "months of training are not given, so the printed Training Factor is used until you type them in."
)
_GIVE_THE_FIGURE = "Give just the figure, as in Training Factor: 36 (20% veterans, 30% replacements)"
_GIVE_THE_MONTHS = "Give the months trained, with the leader and on duty, as in 6 months/2 months/9 months"
_GIVE_IT_TO_EACH = "Put it on the line of each banner that it is about"
_ROLES = ("troops", "officers", "heroes")


@dataclass
class Division:
    name: Passage
    cells: dict[str, Cell] = field(default_factory=dict)
    contingents: list[Contingent] = field(default_factory=list)
    leader: Rank = field(default_factory=Rank)
    listed_bonus: float | None = None
    # What its notes leave in doubt about the troops.
    noted: Equipment = field(default_factory=Equipment)
    # For each banner, any sentence of it that stands apart, as "All have swords +1" on its own line does.
    closing_lines: list[Passage | None] = field(default_factory=list)
    # The label of each banner.
    labels: list[Passage] = field(default_factory=list)

    def read(self, label: re.Match[str], entry: Passage) -> None:
        key = " ".join((label["known"] or "").lower().split())
        if key in (*_COMMANDERS, *_HEROES, *_BONUSES, *_WORDS, *_FIGURES) and "factor" not in key:
            self.doubt_stray_kit(entry)
        if key in _COUNTED and (
            words := _WORDS_BEFORE.search(label.string, max(0, label.start() - 60), label.start())
        ):
            whole = replace(entry, text=words[0] + label[0])
            self.noted.doubts["count"] = whole.doubted(
                f'Head it just "{label[0]}" if it counts, or else delete it'
            )
        if key in _COMMANDERS and "leader_level" not in self.cells:
            self.leader = read_commander(entry, self.cells, self.contingents)
        elif key in _HEROES + _COMMANDERS:
            self.contingents += read_heroes("Heroes" if "hero" in key else "Deputy", entry, self.noted.doubts)
        elif key in _BONUSES or (key == "total" and re.match(rf"\W*{_SHARE}", entry.text)):
            self._bonus(entry, is_total="total" in key)
        elif key in _FIGURES:
            self._figure(_FIGURES[key], " ".join(label["known"].split()), entry)
        elif key in _WORDS:
            self.cells[_WORDS[key]] = entry.words
        elif key in _SHARES:
            if re.fullmatch(r"[\d,.]*[1-9][\d,.]*", entry.words):  # it could be a head count
                self.cells[key] = entry.doubted(f"Give the share of {key}, with its % sign")
            else:
                self.cells[key] = "0%" if NONE.fullmatch(entry.words) else entry.words.replace(" in ", "/")
        elif key == "weapon quality":
            self.cells["weapon_quality"] = entry.words
        elif key == "training" and NONE.fullmatch(entry.words):
            self.cells |= dict.fromkeys(MONTH_FIELDS, 0)
        elif key == "training":
            months = re.findall(r"\b(\d{1,2})\smonths?", entry.text)
            if len(months) in (3, 4) and not has_negation(entry.words.lower()):
                self.cells |= dict(zip(MONTH_FIELDS, map(int, months), strict=False))
            else:
                self.cells[MONTH_FIELDS[0]] = entry.doubted(_GIVE_THE_MONTHS)
        elif (skill := label[0].lower().rstrip(":")) in _SKILLS and re.fullmatch(r"\+?\d\d?", entry.words):
            is_agreed = self.cells.setdefault(skill, int(entry.words)) == int(entry.words)
            self.cells[skill] = int(entry.words) if is_agreed else entry.doubted(GIVE_THE_LEADER)
        elif label["banner"] or (label["other"] and lists_troops(entry.text)):
            title = " ".join(label[0].rstrip(":-–— \n").split())
            self._banner(title, entry)
        elif "breakdown" in label[0].lower() and lists_troops(entry.text):
            self.contingents += read_banner("Division", entry)
        else:
            said = "" if "breakdown" in label[0].lower() else label[0]
            # Without a figure in it, it is a motto or the like.
            weight = Weight.LOST if re.search(r"\d", entry.text) else Weight.ASIDE
            self._leave_out(replace(entry, text=said + entry.text), weight)

    def _leave_out(self, passage: Passage, weight: Weight, label: str = "") -> None:
        """Words that are not read stop the rating if they are about anything that it depends on."""
        text = passage.words.lower()
        if text == "no veterans" and not self.cells.get("veterans"):
            self.cells["veterans"] = 0
        elif any(test(text) for test in _SIGNS_OF_A_FIGURE) and not is_remark(passage.words):
            self.noted.doubt(passage)
        else:
            passage.skip(weight, label)

    def doubt_stray_kit(self, passage: Passage) -> None:
        """The troops' kit counts only under a banner."""
        if stray := _sentence(_OF_THE_TROOPS, passage):
            self.noted.doubts["ac"] = stray.doubted(_GIVE_IT_TO_EACH)

    def _banner(self, title: str, entry: Passage) -> None:
        if entry.words.lower() in ("", "none", "disbanded", "destroyed"):
            entry.note(f"no troops were found in {quoted(title)}, so it is left out.", Weight.LOST)
            return
        found = read_banner(title, entry)
        self.labels.append(replace(entry, text=title))
        self.closing_lines.append(_sentence(_OF_ALL_ON_A_LINE, entry))
        self.contingents += found
        if not found:
            self.noted.doubts["count"] = entry.doubted("List its troops, as in 100 infantry (F1)")

    def _bonus(self, entry: Passage, is_total: bool) -> None:
        first, bonuses = entry.split(re.compile(rf"\+?\s?\b({_SHARE})(?:\s?\([^()]{{0,80}}\))?"))
        first.skip(Weight.ASIDE, "Bonuses")
        for found, after in bonuses:
            if is_total:
                self.cells["printed_bonus"] = "".join(found[1].split())
            else:
                self.listed_bonus = (self.listed_bonus or 0) + float(found[1][:-1])
            after.skip(Weight.ASIDE, "Bonuses")

    def _figure(self, column: str, label: str, entry: Passage) -> None:
        # The header's figures are the War Machine's. Those that follow the factors are MyMiCS's.
        if any(name.endswith("_factor") for name in self.cells):
            column = column.replace("war_machine_", "")
        figure = re.match(rf"\s*({NUMBER})\b(?![.,]\d)", entry.text)
        weight = Weight.LOST if re.search("training|experience", column) else Weight.ASIDE
        # Of the printed figures, only the Training Factor counts towards a rating.
        is_clear = figure and self.cells.get(column, count_of(figure[1])) == count_of(figure[1])
        if column == "printed_training_factor" and not is_clear and re.search(r"\d", entry.text):
            self.cells[column] = entry.doubted(_GIVE_THE_FIGURE)
            return
        if column in self.cells:
            entry.note(f"{label} is given twice, and the first is kept.", weight)
            return
        if not figure:
            entry.skip(weight, label)
            return
        self.cells[column] = count_of(figure[1])
        rest = entry.part(figure.end())
        if not column.endswith("_factor"):
            rest.skip(weight, label)
            return
        # Unknown words on the figure's own line may change it, as "(halved)" would.
        own_line = re.match(r"(?:\s?\([^()]*\))?.*", rest.text)
        beside = rest.part(0, own_line.end() if own_line else 0)
        shares = list(_SHARE_OF.finditer(beside.text))
        for found in shares:
            self.cells[found["column"].lower()] = "".join((found["share"] or "0%").split())
        unknown = replace(beside, text=_SHARE_OF.sub("", beside.text))
        if re.search(r"\w", unknown.text) and (shares or column == "printed_training_factor"):
            self.cells[column if "training" in column else "veterans"] = beside.doubted(_GIVE_THE_FIGURE)
        else:
            self._leave_out(unknown, weight, label)
        self._leave_out(rest.part(len(beside.text)), weight, label)

    def finish(self) -> None:
        cells = self.cells
        if self.listed_bonus is not None:
            cells.setdefault("printed_bonus", f"{self.listed_bonus:g}%")
        *earlier, last = self.closing_lines or [None]
        if last and earlier and not any(earlier):
            self.noted.doubts["ac"] = last.doubted(_GIVE_IT_TO_EACH)
        note_repeated_labels(self.labels)
        if doubts := list(stray_label_doubts(self.labels, is_count_confirmed=self._miscount() == 0)):
            self.noted.doubts["count"] = doubts[0]
        names = " ".join(part.title for part in self.contingents if part.role == "troops")
        for share in _SHARES:
            if share not in cells and (named := re.search(rf"(?i)(?<![\w-]){share}?\b", names)):
                cells[share] = replace(self.name, text=named[0]).doubted(
                    f"Give their share of the force, on a line such as {share.title()}: 40%"
                )
        if self.noted.doubts and self.contingents:
            first = self.contingents[0]
            self.contingents[0] = replace(first, kit=first.kit | self.noted.doubts)
        self._settle_weapon_quality()
        self._settle_class()
        for weight, remark in self._remarks():
            self.name.note(remark, weight, of_force=True)

    def _miscount(self) -> float | None:
        """Its heads less its printed Personnel, if it has one. Write-ups count their leaders loosely, so 1% is none."""
        printed = self.cells.get("printed_personnel")
        if not isinstance(printed, int):
            return None
        gap = sum(part.count for part in self.contingents) - printed
        return gap if abs(gap) * 100 > printed else 0

    def _settle_class(self) -> None:
        """Whether most troops are of another class or race than the leader."""
        heads: Counter[bool | None] = Counter()
        for part in self.contingents:
            if part.role == "troops":
                heads[self._differs_from_leader(part)] += part.count
        if heads[True] > heads[False]:
            self.cells["different_class"] = "yes"
        elif "commander" in self.cells and heads[True] + heads[None] > heads[False]:
            self.name.note("most troops are taken to be of the commander's class and race.", of_force=True)

    def _differs_from_leader(self, troops: Contingent) -> bool | None:
        """None if the text leaves it open."""
        rank, people = troops.rank, people_in(troops.name)
        if not self.leader.kind or not (rank.kind or people):
            return None
        if rank.kind not in (self.leader.kind, self.leader.race) or not rank.kind:
            return True
        is_their_own = not people or people in (self.leader.kind, people_in(str(self.cells.get("commander"))))
        return False if is_their_own else None

    def _settle_weapon_quality(self) -> None:
        """The rules give a force one weapon quality, so the troops' weapons must all agree."""
        given = {quality for part in self.contingents for quality in part.qualities}
        if "weapon_quality" in self.cells or not any(given):
            return
        qualities = " and ".join(sorted({quality or "average" for quality in given}))
        if " and " in qualities:
            mixed = replace(self.name, text=f"{qualities} weapons")
            qualities = mixed.doubted("A force has one quality: add a line such as Weapon Quality: superior")
        self.cells["weapon_quality"] = qualities

    def _remarks(self) -> Iterator[tuple[Weight, str]]:
        cells = self.cells
        heads, printed = sum(part.count for part in self.contingents), cells.get("printed_personnel")
        if isinstance(printed, int) and printed != heads:
            gap, advice = abs(heads - printed), _TOO_MANY if heads > printed else _TOO_FEW
            weight = Weight.LOST if self._miscount() else Weight.ASIDE
            yield weight, f"its breakdown comes to {heads:,}, " + advice.format(gap, printed)
        if skills := [name.title() for name in _SKILLS if name not in cells]:
            yield Weight.LOST, f"the commander's score in {' and '.join(skills)} is not given, so 0 is used."
        if "printed_training_factor" in cells and MONTH_FIELDS[0] not in cells:
            yield Weight.ASIDE, _PRINTED_TRAINING
        elif MONTH_FIELDS[0] not in cells:
            yield (
                Weight.LOST,
                "training is not given, so it scores 0. Add a line such as Training Factor: 24.",
            )
        elif MONTH_FIELDS[-1] not in cells:
            yield Weight.LOST, "training in earlier years is not given, so none is assumed."
        if "veterans" not in cells:
            yield Weight.ASSUMED, "veterans are not given, so none are assumed."
        if "weapon_quality" not in cells:
            yield Weight.ASSUMED, "weapon quality is not given, so average is assumed."
        if "replacements" not in cells:
            yield Weight.ASSUMED, "replacements are not given, so none are assumed."
        if strange := sorted({part.rank.kind.title() for part in self.contingents if part.rank.is_strange}):
            yield (
                Weight.ASSUMED,
                f"these classes are not known, and are taken to cast no spells: {', '.join(strange)}.",
            )
        if cells.get("printed_such_units", 1) != 1:
            yield (
                Weight.ASIDE,
                f"there are {cells['printed_such_units']} such units, and this row is one of them.",
            )

    def rows(self) -> list[Contingent]:
        """Troops first, as a card lists them. Those that differ only in their banner are one row."""
        merged: dict[object, Contingent] = {}
        for part in sorted(self.contingents, key=lambda part: _ROLES.index(part.role)):
            # Artillery belongs to its own banner, so those that have any stay apart.
            apart = len(merged) if part.kit.get("artillery") else None
            key = (
                part.role,
                part.name.lower().removesuffix("s"),
                part.rank,
                frozenset(part.kit.items()),
                apart,
            )
            like = merged.get(key)
            merged[key] = replace(like, count=like.count + part.count, banner="") if like else part
        return list(merged.values())


def _sentence(pattern: re.Pattern[str], passage: Passage) -> Passage | None:
    """The first sentence of this pattern that bears on a rating, and counts no people of its own."""
    for found in pattern.finditer(passage.text):
        words = (sentence := passage.part(*found.span(1))).words
        if bears_on_rating(words.lower()) and not (is_remark(words) or lists_troops(words)):
            return sentence
    return None


def read_division(passage: Passage) -> Division:
    """Reads one division from the text that follows its "Division Name:"."""
    # A name such as "3rd Legion" must not be taken for the start of a banner.
    own_line = re.match(r"[^:\n]*\n", passage.text)
    start = own_line.end() if own_line else 0
    before, entries = passage.part(start).split(_LABEL)
    text = passage.text[:start] + before.text
    name, _, _ = text.strip().partition("\n\n")
    passage.part(text.index(name) + len(name), len(text)).skip(Weight.ASIDE)
    division = Division(Passage(name, passage.start_line, passage.notices))
    division.doubt_stray_kit(passage.part(0, len(text)))
    for label, entry in entries:
        division.read(label, entry)
    for found in _CROSSED_OFF.finditer(passage.text):
        division.noted.doubts["count"] = passage.part(*found.span()).doubted("Delete whatever is crossed off")
    division.finish()
    return division
