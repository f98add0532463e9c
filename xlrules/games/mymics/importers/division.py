"""One division's write-up, entry by entry."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain

from xlrules.errors import quoted
from xlrules.games.mymics.importers.banners import Contingent, lists_troops, read_banner
from xlrules.games.mymics.importers.entries import (
    BONUSES,
    COMMANDERS,
    DEPUTIES,
    FIGURES,
    HEROES,
    SHARES,
    WORDS,
    Entry,
    entries_in,
)
from xlrules.games.mymics.importers.equipment import Equipment, kit_in
from xlrules.games.mymics.importers.groups import RIDERS
from xlrules.games.mymics.importers.harmless import is_remark
from xlrules.games.mymics.importers.head_counts import (
    GIVE_ONE_BANNERS,
    counts_banners,
    counts_people,
    says_each,
)
from xlrules.games.mymics.importers.labels import (
    nesting_doubts,
    note_repeated_labels,
    overlap_doubts,
    stray_label_doubts,
)
from xlrules.games.mymics.importers.leaders import (
    GIVE_THE_LEADER,
    NONE,
    UNREAD_SKILL,
    read_commander,
    read_heroes,
    read_skills,
)
from xlrules.games.mymics.importers.names import counts_fighters, names_a_body, opens_with_troops
from xlrules.games.mymics.importers.negation import (
    bears_on_rating,
)
from xlrules.games.mymics.importers.notices import Weight
from xlrules.games.mymics.importers.numbering import numbering_of
from xlrules.games.mymics.importers.passage import NUMBER, Passage, count_of
from xlrules.games.mymics.importers.ranks import Rank, people_in, speaks_of_people
from xlrules.games.mymics.importers.training import MONTH_FIELDS, months_in
from xlrules.rosters.grid import Cell

_SKILLS = ("tactics", "leadership", "skills")
_LEADERS = ("leader", "general", "commanding officer")
_OF_THE_FORCE = (*SHARES, "weapon quality", "training", "training factor", "experience factor", "tf")
_COUNTED = (*COMMANDERS, *HEROES, *_OF_THE_FORCE)
# A few words that open a label's line may turn it round, as in "Non-veterans:" or "Enemy Heroes:".
_WORDS_BEFORE = re.compile(
    r"^(?!(?:The|Our|Army|Force|Unit|Overall|Supreme|Field|Other|Named|Notable|Attached|Current|Percent) \Z)"
    r"[A-Z][a-z]+(?:[ -][A-Za-z]+){0,2}[- ]\Z",
    re.M,
)
_SHARE = r"\d{1,3}(?:\.\d{1,3})?\s?%"
_SHARE_OF = re.compile(
    rf"\b(?:(?P<share>{_SHARE}|all)\s|(?P<no>no)\s)?(?P<column>veterans|vets|replacements)\b"
    rf"(?(share)|(?(no)|:?\s(?P<later>{_SHARE})))",
    re.I,
)
_OF_A_SHARE = re.compile(r"%|\bvet", re.I)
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
_OF_A_FIGURE = re.compile(r"^(?:special|abilities|move|movement|mv|speed)\b[\w ]*:|\([a-z]{1,2}\d\d?[,)]")
_SIGNS_OF_A_FIGURE = (
    bears_on_rating,
    counts_people,
    counts_fighters,
    UNREAD_SKILL.search,
    speaks_of_people,
    _OF_A_FIGURE.search,
)
_TOO_MANY = (
    "{:,} more than its Personnel of {:,}. Check for a banner counted twice, or two divisions run together."
)
_TOO_FEW = "{:,} fewer than its Personnel of {:,}. Check for missing troops."
_PRINTED_TRAINING = (
    "months of training are not given, so the printed Training Factor is used until you type them in."
)
_GIVE_THE_FIGURE = "Give just the figure, as in Training Factor: 36 (20% veterans, 30% replacements)"
_GIVE_IT_TO_EACH = "Put it on the line of each banner that it is about"
_LABEL_THE_BANNER = "Give each banner a label and a colon, as in 2nd Banner: 200 archers (F1)"
_LIST_AFTER_THE_LABEL = "List the troops of each straight after the colon, with no labels between"
_GIVE_IT_ONCE = "Give it once for the whole force, above or below all the banners"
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
    # The label of each banner, and the number of its troops.
    labels: list[Passage] = field(default_factory=list)
    strengths: list[int] = field(default_factory=list)
    # An entry that is the whole force's only if no more banners follow it.
    after_a_banner: Passage | None = None
    follows_a_deputy: bool = False
    # The label of several banners that are not said to have the listed troops each.
    may_share_troops: Passage | None = None

    def read(self, labelled: Entry) -> None:
        label, entry = labelled.label, labelled.words
        key = " ".join((label["known"] or "").lower().split())
        other = (label["other"] or "").lower()
        if other in _LEADERS and not self.contingents:
            key = COMMANDERS[0]
        self._doubt_a_banners_own(key, replace(entry, text=label[0] + entry.text))
        if key in (*COMMANDERS, *HEROES, *BONUSES, *WORDS, *FIGURES) and "factor" not in key:
            self.doubt_stray_kit(entry)
            self.doubt_stray_troops(entry, lists_heroes=key in HEROES)
        if key in _COUNTED and (
            words := _WORDS_BEFORE.search(label.string, max(0, label.start() - 60), label.start())
        ):
            whole = replace(entry, text=words[0] + label[0])
            self.noted.doubts["count"] = whole.doubted(
                f'Head it just "{label[0]}" if it counts, or else delete it'
            )
        follows_a_deputy, self.follows_a_deputy = (
            self.follows_a_deputy,
            key in DEPUTIES or (self.follows_a_deputy and other in _SKILLS),
        )
        if key in COMMANDERS and "leader_level" not in self.cells:
            self.leader = read_commander(entry, self.cells, self.contingents)
        elif key in HEROES + COMMANDERS:
            self.contingents += read_heroes("Heroes" if "hero" in key else "Deputy", entry, self.noted.doubts)
        elif key in BONUSES or (key == "total" and re.match(rf"\W*{_SHARE}", entry.text)):
            self._bonus(entry, is_total="total" in key)
        elif key in FIGURES:
            self._figure(FIGURES[key], " ".join(label["known"].split()), entry)
        elif key in WORDS:
            self.cells[WORDS[key]] = entry.words
            if re.search(r"\b(?:all|each|they)\b", entry.text, re.I) and bears_on_rating(entry.words.lower()):
                self.noted.doubts["ac"] = entry.doubted(_GIVE_IT_TO_EACH)
        elif key in SHARES:
            if re.fullmatch(r"[\d,.]*[1-9][\d,.]*", entry.words):  # it could be a head count
                self.cells[key] = entry.doubted(f"Give the share of {key}, with its % sign")
            else:
                self._set(
                    {key: "0%" if NONE.fullmatch(entry.words) else entry.words.replace(" in ", "/")}, entry
                )
        elif key == "weapon quality":
            self._set({"weapon_quality": entry.words}, entry)
        elif key == "training":
            self._set(months_in(entry), entry)
        elif other in _SKILLS:
            scores = entry if other == "skills" else replace(entry, text=label[0] + entry.text)
            if not read_skills(scores, self.cells) or follows_a_deputy:
                self.noted.doubts["level"] = scores.doubted(GIVE_THE_LEADER)
        elif label["banner"] or (label["other"] and (lists_troops(entry.text) or _heads_troops(labelled))):
            title = " ".join(label[0].rstrip(":-–— \n").split())
            self._banner(title, entry, labelled.detail)
        elif "breakdown" in label[0].lower() and lists_troops(entry.text):
            self.contingents += read_banner("Division", entry)
        else:
            said = "" if "breakdown" in label[0].lower() else label[0]
            # Without a figure in it, it is a motto or the like.
            weight = Weight.LOST if re.search(r"\d", entry.text) else Weight.ASIDE
            self._leave_out(replace(entry, text=said + entry.text), weight)

    def _set(self, cells: dict[str, Cell], words: Passage) -> None:
        """A figure that is given twice must be the same."""
        for column, cell in cells.items():
            is_agreed = str(self.cells.get(column, cell)).replace(" ", "") == str(cell).replace(" ", "")
            self.cells[column] = cell if is_agreed else words.doubted(_GIVE_IT_ONCE)

    def _set_shares(self, words: Passage) -> Passage:
        """Reads shares such as "20% veterans", and gives the words that are left."""
        for found in _SHARE_OF.finditer(words.text):
            share = "".join((found["share"] or found["later"] or "0%").split())
            column = "veterans" if found["column"].lower().startswith("v") else "replacements"
            self._set({column: "100%" if share.lower() == "all" else share}, words)
        return replace(words, text=_SHARE_OF.sub("", words.text))

    def _doubt_a_banners_own(self, key: str, whole: Passage) -> None:
        """A commander, heroes or figure after a banner may be only that banner's."""
        if not self.labels:
            return
        if key in COMMANDERS and "leader_level" in self.cells:
            self.noted.doubts["level"] = whole.doubted(
                "List a banner's own as an officer, as in 1 Captain (F5)"
            )
        elif key in _OF_THE_FORCE or (
            key in HEROES and numbering_of(self.labels[-1].text, False).banners > 1
        ):
            self.after_a_banner = whole

    def _leave_out(self, passage: Passage, weight: Weight, label: str = "") -> None:
        """Words that are not read stop the rating if they are about anything that it depends on."""
        text = passage.words.lower()
        if _SHARE_OF.fullmatch(text.removeprefix("experience: ").strip("()")):
            self._set_shares(passage)
        elif any(test(text) for test in _SIGNS_OF_A_FIGURE) and not is_remark(passage.words):
            self.noted.doubt(passage)
        else:
            passage.skip(weight, label)

    def doubt_stray_kit(self, passage: Passage) -> None:
        """The troops' kit counts only under a banner."""
        if stray := _sentence(_OF_THE_TROOPS, passage):
            self.noted.doubts["ac"] = stray.doubted(_GIVE_IT_TO_EACH)

    def doubt_stray_troops(self, entry: Passage, lists_heroes: bool) -> None:
        """A banner whose label was not found would be lost under the label above it."""
        for _, line in entry.split(re.compile(r"\n"))[1]:
            text = re.sub(r"\+?\s?\d+%\s?\(.*?\)", "", line.words.lower())
            if counts_banners(text) or (not lists_heroes and (counts_fighters(text) or lists_troops(text))):
                self.noted.doubts["count"] = line.doubted(_LABEL_THE_BANNER)

    def _banner(self, title: str, entry: Passage, detail: Passage | None) -> None:
        if not entry.words and numbering_of(title, says_each=False).banners > 1:
            # The lines below may be the parts of each.
            self.noted.doubts["count"] = replace(entry, text=title).doubted(_LIST_AFTER_THE_LABEL)
            return
        if entry.words.lower() in ("", "none", "disbanded", "destroyed"):
            entry.note(f"no troops were found in {quoted(title)}, so it is left out.", Weight.LOST)
            return
        if self.after_a_banner:
            self.noted.doubts["count"] = self.after_a_banner.doubted(_GIVE_IT_ONCE)
        if numbering_of(title, says_each=False).banners > 1 and not says_each(title, entry.text):
            self.may_share_troops = replace(entry, text=title)
        found = read_banner(title, entry)
        self.labels.append(replace(entry, text=title))
        self.closing_lines.append(detail or _closing_line(entry))
        self.contingents += found
        self.strengths.append(sum(part.count for part in found if part.role == "troops"))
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
            self._leave_out(entry, weight, label)
            return
        self.cells[column] = count_of(figure[1])
        rest = entry.part(figure.end())
        if not column.endswith("_factor"):
            rest.skip(weight, label)
            return
        # Unknown words on the figure's own line may change it, as "(halved)" would.
        own_line = re.match(r"(?:\s?\([^()]*\))?.*", rest.text)
        beside = rest.part(0, own_line.end() if own_line else 0)
        unknown = self._set_shares(beside)
        is_telling = (
            unknown != beside or column == "printed_training_factor" or _OF_A_SHARE.search(beside.text)
        )
        if re.search(r"\w", unknown.text) and is_telling:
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
        if self.may_share_troops and (self._miscount() or 0) > 0:
            self.noted.doubts["count"] = self.may_share_troops.doubted(GIVE_ONE_BANNERS)
        if self._miscount() != 0:
            for doubt in chain(
                stray_label_doubts(self.labels),
                overlap_doubts(self.labels),
                nesting_doubts(self.labels, self.strengths),
            ):
                self.noted.doubts["count"] = doubt
        names = " ".join(part.title for part in self.contingents if part.role == "troops")
        for share in SHARES:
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
        if {rank.kind, self.leader.kind} == {"fighter", "paladin"}:  # In Mystara, a paladin is a fighter.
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
        if skills := [name.title() for name in _SKILLS[:2] if name not in cells]:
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


def _heads_troops(entry: Entry) -> bool:
    """Whether a label such as "Banners 2-3" is a banner's, though no class and level follow it."""
    title = entry.label["other"]
    return numbering_of(title, says_each=False).banners > 1 or (
        names_a_body(title) and opens_with_troops(entry.words.text)
    )


def _closing_line(banner: Passage) -> Passage | None:
    """A sentence that stands apart from its banner. The mounts of a banner of riders are plainly its own."""
    line = _sentence(_OF_ALL_ON_A_LINE, banner)
    are_riders = re.match(rf"[^.(]*(?:{RIDERS.pattern}|horse)", banner.text, re.I)
    return None if line and are_riders and kit_in(line).columns().keys() - {"ac"} == {"mount"} else line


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
    before, entries = entries_in(passage.part(start))
    text = passage.text[:start] + before.text
    name, _, _ = text.strip().partition("\n\n")
    passage.part(text.index(name) + len(name), len(text)).skip(Weight.ASIDE)
    division = Division(Passage(name, passage.start_line, passage.notices))
    division.doubt_stray_kit(passage.part(0, len(text)))
    division.doubt_stray_troops(replace(passage, text=text), lists_heroes=False)
    for entry in entries:
        division.read(entry)
    for found in _CROSSED_OFF.finditer(passage.text):
        division.noted.doubts["count"] = passage.part(*found.span()).doubted("Delete whatever is crossed off")
    division.finish()
    return division
