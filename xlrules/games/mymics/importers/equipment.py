"""What a write-up says that some troops wear, carry and ride."""

import re
from dataclasses import dataclass, field, replace

from xlrules.errors import quoted
from xlrules.games.mymics.importers import negation
from xlrules.games.mymics.importers.harmless import (
    is_remark,
    picks_out_some,
    says_what_they_are,
    unknown_words,
    without_description,
)
from xlrules.games.mymics.importers.head_counts import counts_people
from xlrules.games.mymics.importers.kit_words import ITEM, OTHER_MISSILES, OTHER_WEAPONS, is_mount, item_of
from xlrules.games.mymics.importers.negation import POWERS, Negated, Thing
from xlrules.games.mymics.importers.notices import Weight
from xlrules.games.mymics.importers.passage import COUNT, NUMBER, NUMBER_WORDS, Passage, count_of
from xlrules.games.mymics.importers.phrases import (
    FRESH_START,
    MAGIC,
    MAGIC_WORD,
    QUALITY,
    SIZE,
    WORN,
    apart,
    has_stray_plus,
    is_worn,
    may_run_on,
    named_in_two_ways,
    names_one_weapon_by_two,
    shared_words,
)
from xlrules.games.mymics.importers.ranks import Rank, speaks_of_people
from xlrules.games.mymics.importers.stat_lines import AC, MOVE, UNUSED_FIGURES, Owner, StatedAc, settled_ac
from xlrules.games.mymics.rules import kit
from xlrules.rosters.grid import Cell

# Write-ups give no speed for flying ships. This is the least that earns every manoeuvre bonus for moving.
SKYSHIP_MOVE = 24
# An unlisted weapon's name is at most this many words, as "hooked flindbars" is.
_LONGEST_UNLISTED_NAME = 2

_SET_WEAPONS = {row["name"] for row in kit.weapons.table.rows if row["can_be_set"]}
_FLYING_MOUNTS = {row["name"] for row in kit.mounts.table.rows if row["flies"]}
_OUTSIDE_BRACKETS = r"(?![^()]{0,200}\))"
_FULL_STOP = re.compile(rf"\.(?!\d){_OUTSIDE_BRACKETS}")
_BREAK = re.compile(rf"(?:;|,(?!\d{{3}})|\b(?:and|plus|but)\b|&){_OUTSIDE_BRACKETS}", re.I)
_SHIPS = re.compile(rf"\b(?:({COUNT}) )?(?:sky ?ship|air ?ship|flying (?:ship|galley|barge))s?\b")
_ENGINES = re.compile(
    rf"\b({COUNT}) (?:light |heavy )?(?:ballista[es]?|bolt throwers?|(catapults?|trebuchets?))"
)
_CARRIER = re.compile(rf"{_SHIPS.pattern}|{_ENGINES.pattern}|\bbard(?:ed|ing)\b|\b(?:mounted on|riding) \w")
# One soldier may carry several of these, so "3 javelins" does not count the soldiers who have them.
_SEVERAL_EACH = re.compile(
    r"\b(?:[1-6]|one|two|three|four|five|six) (?=javelin|dart|dagger|knives|hand axe|throwing)"
    r"|\b\d\d? (?=(?:javelins|darts) each\b)"
)
# Known words in an order that gives nobody the kit: "those with bows are mounted", "a sword on the shield".
_NOT_A_LIST = re.compile(
    r"\b(?:with|on|in) .+ (?:are|is|ha(?:s|ve)|carry|wear|ride|use)\b|\bon (?:\w+ )?shields?\b"
)
# A number that is not a year.
_FIGURE = re.compile(
    r"(?<!\bac )(?<!\bin )\b(?!\d{3,4} ac\b)[a-z×]{0,2}\d|^(?!one)" + rf"(?:{'|'.join(NUMBER_WORDS)}) "
)
_SIGNS_OF_A_FIGURE = (
    negation.bears_on_rating,
    _FIGURE.search,
    counts_people,
    speaks_of_people,
    says_what_they_are,
)
_RANGES = ("short", "medium", "long")
_MISSILE_RANGES = {row["name"]: _RANGES.index(str(row["range"])) for row in kit.missiles.table.rows}
_THEY_FLY = re.compile(r"(?:they |all )*(?:can )?fly|flying")
_UNNAMED = {
    "armour": r"\barmou?r(?:ed)?\b",
    "mount": r"\b(?:mounted|rid(?:es?|ing)|lances?)\b",
    "artillery": r"\bartillery\b",
}
# Heavy cavalry need barding of AC 5 or better, which these may not give.
_DOUBTFUL_BARDING = re.compile(r"\b(?:leather|scale|hide|padded|light)(?: ?mail)? bard")
# These spells are of 4th level and up.
_HIGH_SPELLS = "confusion|death|disintegrat|polymorph|ice storm|wall of|cloudkill|meteor|flesh to stone"


@dataclass
class Equipment:
    cells: dict[str, Cell] = field(default_factory=dict)
    weapons: list[str] = field(default_factory=list)
    # The listed weapons that they have two kinds of, as with a battle axe and a hand axe.
    paired: set[str] = field(default_factory=set)
    artillery: int = 0
    ships: int = 1
    # Whether the sentence being read has said "each", so that its engines are those of one ship.
    is_of_each: bool = False
    # The quality of each weapon whose quality is given. The name "" stands for all their weapons.
    qualities: dict[str, str] = field(default_factory=dict)
    # How many soldiers are described. Fewer mounts than this would leave some of them on foot.
    soldiers: int = 0
    # The share whose wands hold spells of 4th level and up.
    greater_wands: float = 0
    # The columns in which words such as "mounted" say that they have something, but not what.
    promises: dict[str, Passage] = field(default_factory=dict)
    # The phrase that gives their mounts barding.
    barding: Passage | None = None
    acs: list[StatedAc] = field(default_factory=list)
    # A move on foot, with the phrase that gives it.
    stated_move: tuple[int, Passage] | None = None
    # Whether the last thing named was a mount, ship, engine or something unknown, whose figures may follow.
    after_carrier: bool = False

    # What they are said not to have, each with the phrase that says so.
    denied: dict[Thing, Passage] = field(default_factory=dict)
    # The kinds of enchantment that some of this kit is said to lack.
    plain: dict[str, Passage] = field(default_factory=dict)
    # The words that leave a column in doubt. They go in its cell, so the table checker withholds the rating.
    doubts: dict[str, Cell] = field(default_factory=dict)

    def __add__(self, later: "Equipment") -> "Equipment":
        both = Equipment(dict(self.cells), list(self.weapons), denied=self.denied | later.denied)
        both.doubts, both.qualities = self.doubts | later.doubts, self.qualities | later.qualities
        both.acs, both.stated_move = self.acs + later.acs, later.stated_move or self.stated_move
        both.promises, both.barding = self.promises | later.promises, later.barding or self.barding
        for thing in later.denied:
            both._remove(thing)
        for column, phrase in later.plain.items():
            if both.cells.pop(column, None) and later.weapons and not {*both.weapons} <= {*later.weapons}:
                both.doubt(phrase, column)
        both.cells |= later.cells
        both.weapons, both.paired = (
            list(dict.fromkeys(both.weapons + later.weapons)),
            self.paired | later.paired,
        )
        return both

    @property
    def has_flying_mount(self) -> bool:
        return self.cells.get("mount") in _FLYING_MOUNTS

    def weapons_kept(self) -> dict[str, Cell]:
        """The rules judge infantry by `weapon`, so one that can be set comes first. A lance is always kept."""
        weapons = sorted(self.weapons, key=lambda weapon: (weapon not in _SET_WEAPONS, weapon == "dagger"))
        if "lance" in weapons[2:]:
            weapons[1] = "lance"
        weapons += [weapon for weapon in weapons if weapon in self.paired]
        return dict(zip(("weapon", "second_weapon"), weapons, strict=False))

    @property
    def has_ac(self) -> bool:
        return any(one.owner is not Owner.CARRIER for one in self.acs)

    def for_officers(self) -> "Equipment":
        """Officers share their troops' kit, but not their lack of spells."""
        return replace(
            self, denied={one: why for one, why in self.denied.items() if one.column not in POWERS}
        )

    def changed_by(self, own: "Equipment", are_troops: bool) -> "Equipment":
        """The kit of a few among the troops. Their own armour or AC replaces the figures given for all."""
        common = self
        if own.has_ac or "armour" in own.cells or (not are_troops and Thing("shield") in own.denied):
            common = replace(self, acs=[one for one in self.acs if one.owner is Owner.CARRIER])
        if own.cells.keys() & {"armour", "mount"}:
            common = replace(common, stated_move=None)
        both = common + own
        if not are_troops:  # Officers' AC is not rated, so it need not be in doubt.
            both.acs = [one for one in both.acs if one.owner in (Owner.TROOPS, Owner.ARMOUR)]
        totals = [one for one in common.acs if one.owner is Owner.TROOPS]
        if are_troops and totals and "shield" in own.cells and "shield" not in common.cells:
            both.doubts["ac"] = totals[0].phrase.doubted("Give each part of the troops its own AC")
        return both

    def columns(self) -> dict[str, Cell]:
        """Their cells. Any doubt about their AC or move is reported, so this is for the whole of their kit."""
        lacking: dict[str, Cell] = {one.column: None for one in self.denied if one.column in POWERS}
        lacking |= {"armour": "none"} if Thing("armour") in self.denied else {}
        cells = lacking | self.cells | self._barded_mount() | self.weapons_kept()
        return cells | settled_ac(self.acs, cells) | self._settled_move() | self.doubts

    def _settled_move(self) -> dict[str, Cell]:
        if not self.stated_move:
            return {}
        move, phrase = self.stated_move
        if self.cells.keys() & {"mount", "move", "flying"}:
            return {"move": phrase.doubted("Give a move only for troops on foot")}
        return {"move": move}

    def weapon_qualities(self) -> frozenset[str]:
        """The qualities that their weapons have, with "" for any whose quality is not given."""
        arms = [*self.weapons, *filter(None, [self.cells.get("missile")])] or [""]
        return frozenset(self.qualities.get(str(name), self.qualities.get("", "")) for name in arms)

    def doubt(self, phrase: Passage, column: str = "") -> None:
        column = column or negation.column_in_question(phrase.words.lower()) or "ac"
        self.doubts["mount" if column == "barding" else column] = phrase.doubted()

    def check_against(self, denied: dict[Thing, Passage]) -> None:
        """What they are said both to have and to lack is in doubt."""
        for thing, phrase in denied.items():
            if self._holds(thing):
                self.doubt(phrase, thing.column)

    def shoots_less_far_than(self, common: "Equipment") -> bool:
        """In "longbows, half have slings", the slings may be instead of the bows or as well."""
        own, had = (_MISSILE_RANGES.get(str(kit.cells.get("missile"))) for kit in (self, common))
        return own is not None and had is not None and own < had and not self.denied

    def only_lacks_what_nobody_has(self, common: "Equipment") -> Passage | None:
        """Where no shields are listed, "20 have no shields" suggests that the others have them."""
        lacks = [thing for thing in self.denied if thing.column not in POWERS]
        if self.cells or self.weapons or self.acs or not lacks or any(map(common._holds, lacks)):
            return None
        return self.denied[lacks[0]]

    def _holds(self, thing: Thing) -> bool:
        if thing.column == "weapon":
            return any(weapon.endswith(thing.name) for weapon in self.weapons)
        if thing.column == "barding":
            return bool(self.barding) or str(self.cells.get("mount")).startswith("barded")
        if thing.column == "artillery":
            return self.artillery > 0
        if thing.column == "flying" and self.has_flying_mount:
            return True
        held = self.cells.get(thing.column)
        return held not in (None, "none") and str(held).endswith(thing.name)

    def _remove(self, thing: Thing) -> None:
        if not self._holds(thing):
            return
        if thing.column == "weapon":
            self.weapons = [weapon for weapon in self.weapons if not weapon.endswith(thing.name)]
        elif thing.column == "barding":
            self.barding = None
            self.cells["mount"] = str(self.cells.get("mount") or "").removeprefix("barded ") or None
        elif thing.column == "flying" or (thing.column in WORN and self.has_ac):
            self.doubt(self.denied[thing], thing.column)  # The move or AC that they share would change too.
        else:
            del self.cells[thing.column]
        if not self.weapons and "missile" not in self.cells and thing.column in ("weapon", "missile"):
            self.cells.pop("enchanted_weapons", None)
        if thing.column in WORN and not any(self._holds(Thing(column)) for column in WORN):
            self.cells.pop("enchanted_armour", None)

    def read_name(self, name: Passage) -> "Equipment":
        """Only what a name denies counts, as in "dismounted knights"."""
        text = name.words.lower()
        if "(" in text and negation.tells_of_loss(name.words):
            self.doubt(name)
        elif read := negation.negated(text):
            self.denied |= dict.fromkeys(read.things, name)
        elif negation.bears_on_rating(text) and not Rank().called(text.split()[-1]).kind:
            # A name such as "former clerics" ends in a class, and is read with their rank instead.
            self.doubt(name)
        else:
            name.note(f"{quoted(name.words)} is taken to be only a name.")
        return self

    def read(self, passage: Passage, strict: bool = False) -> "Equipment":
        """With `strict`, unknown words are in doubt even where their sentence gives no kit."""
        first, rest = passage.split(_FULL_STOP)
        for sentence in (first, *(sentence for _, sentence in rest)):
            self._read_sentence(sentence, strict)
        self.check_against(self.denied)
        if len(self.weapons) > 2:
            kept = self.weapons_kept()
            passage.note(f"of its hand weapons, only {kept['weapon']} and {kept['second_weapon']} are kept.")
        return self

    def _read_sentence(self, sentence: Passage, strict: bool) -> None:
        """Unknown words beside kit may change who has it, as in "longbows, when they can get them"."""
        first, rest = sentence.split(_BREAK)
        unknown, before, self.is_of_each = [], "", False
        earlier, after_remark, listed = Negated(""), False, []
        for joint, phrase in [("", first), *((found[0].lower(), phrase) for found, phrase in rest)]:
            text = phrase.words.lower()
            starts_afresh = joint in (";", "but") or FRESH_START.match(text)
            if starts_afresh:
                earlier, after_remark = Negated(""), False
            read = negation.negated(text)
            if not text:
                continue
            if advice := shared_words(before, joint, text):
                self.doubts["ac"] = replace(
                    phrase, text=f"{before} {joint} {text}".replace(" ,", ",")
                ).doubted(advice)
            before = text
            if is_remark(phrase.words):
                phrase.note(f"{quoted(phrase.words)} does not count towards a rating.", Weight.ASIDE)
                # In "their emblem is a sword and shield", the shield may be part of the emblem.
                after_remark = after_remark or bool(re.search(r"\b(?:is|are|shows?|bears?)\b", text))
            elif after_remark or may_run_on(earlier, joint, text) or not self._read_phrase(phrase, read):
                unknown.append(phrase)
            else:
                strict = strict or negation.bears_on_rating(text)
                listed.append(read.rest if read else "")
            if read and (read.things or read.negator):
                earlier = read
            elif joint != ",":
                earlier = Negated("")
        self.paired |= named_in_two_ways(listed)
        for phrase in unknown:
            text = phrase.words.lower()
            if strict or any(sign(text) for sign in _SIGNS_OF_A_FIGURE):
                self.doubt(phrase)
            else:
                phrase.skip()
                self.after_carrier = True

    def _read_phrase(self, phrase: Passage, read: Negated | None) -> bool:
        """Takes the kit from a phrase, and says whether every word of it was understood."""
        if read is None or (read.plain and MAGIC.search(read.rest)) or says_what_they_are(read.rest):
            return False
        if picks_out_some(read.rest):
            return False
        if _THEY_FLY.fullmatch(read.rest):
            self.cells["flying"] = "yes"
            return True
        had = without_description(re.sub(r"\bw/ ?|^(?:weapons?|arms|equipment|gear): ", "with ", read.rest))
        if not all(self._read_had(phrase, part) for part in apart(had)):
            return False
        self._note_lacks(phrase, read)
        if re.search(r"leather\n+shield", phrase.text, re.I):  # These may be two items of a list.
            self.promises["armour"] = phrase
        self.promises |= {column: phrase for column, words in _UNNAMED.items() if re.search(words, had)}
        return True

    def _note_lacks(self, phrase: Passage, read: Negated) -> None:
        self.denied |= dict.fromkeys(read.things, phrase)
        if re.search(r"\b(?:no|without)\smagic$", phrase.words, re.I):
            phrase.note(f"{quoted(phrase.words)} is taken to be about their kit, and not their spells.")
        if not read.plain:
            return
        if not (ITEM.search(read.rest) or re.search("shield|armo|weapon", read.rest)):
            self.denied |= {Thing("enchanted_weapons"): phrase, Thing("enchanted_armour"): phrase}
        elif not is_mount(read.rest.strip()):
            self.plain["enchanted_armour" if is_worn(read.rest) else "enchanted_weapons"] = phrase

    def _read_had(self, phrase: Passage, text: str) -> bool:
        text = self._read_figures(phrase, text)
        return self._read_items(phrase, self._read_engines(phrase, text)) or self._read_unlisted(text)

    def _read_figures(self, phrase: Passage, text: str) -> str:
        """Takes out any AC, move or mount's hit dice, and notes whose they may be."""
        rest = AC.sub(" ", text)
        if rest != text and not MAGIC.search(text):  # as in "AC 4 (chain and shield)"
            rest = rest.replace(" and ", " ")
        columns = {item_of(found)[0] for found in ITEM.finditer(rest)}
        has_carrier = "mount" in columns or bool(_CARRIER.search(rest))
        has_arms = bool(columns - {"mount"}) or "shield" in rest
        if has_carrier or has_arms:
            self.after_carrier = has_carrier
        if has_carrier and not has_arms and not re.search(r"\nAC:", phrase.text):
            owner = Owner.CARRIER
        elif self.after_carrier:
            owner = Owner.UNCLEAR
        else:
            owner = Owner.ARMOUR if "armour" in columns and "shield" not in rest else Owner.TROOPS
        for found in AC.finditer(text):
            # "Shield (AC -1)" is what the shield adds.
            is_a_bonus = "shield" in rest and found[1] == "-1"
            self.acs.append(StatedAc(int(found[1]), Owner.UNCLEAR if is_a_bonus else owner, phrase))
        if self.after_carrier:
            return UNUSED_FIGURES.sub(" ", rest) if has_carrier else rest
        if (move := MOVE.search(rest)) and not self.stated_move:
            self.stated_move = int(move[move.lastindex or 0]), phrase
            return rest.replace(move[0], " ")
        return rest

    def _read_engines(self, phrase: Passage, text: str) -> str:
        if ships := _SHIPS.search(text):
            self.ships = count_of(ships[1] or "1")
            self.cells |= {"flying": "yes", "move": SKYSHIP_MOVE}
            phrase.note(f"the text gives no move for its flying ships, so {SKYSHIP_MOVE} is assumed.")
        says_each = bool(re.search(r"\b(?:each|every)", text))
        self.is_of_each |= says_each and "flying" in self.cells and bool(_ENGINES.search(text))
        for engines in _ENGINES.finditer(text):
            if engines[2]:
                phrase.note(
                    f"{quoted(engines[0])} are left out: catapults do not count as artillery.", Weight.ASIDE
                )
            elif (says_each and not self.is_of_each) or (self.artillery and f"the {engines[0]}" in text):
                self.doubts["artillery"] = phrase.doubted("Give the number in the whole banner, once")
            else:
                self.artillery += count_of(engines[1]) * (self.ships if self.is_of_each else 1)
        return _ENGINES.sub(" ", _SHIPS.sub(" ", text))

    def _read_items(self, phrase: Passage, text: str) -> bool:
        wand_shares = re.findall(r"\b(\d{1,3}) ?% ([a-z ]+)", text) if "wand" in text else []
        if wand_shares:
            text = re.sub(r"\((?:\d{1,3} ?% [a-z ]+,? ?)+\)", " ", text)
        elif re.search(r"\bwands? of (?:heal|cur)", text):
            return False
        elif spell := re.search(r"(?<=wand)s? of [a-z ]+$|magic missiles? (?=wand)", text):
            high = re.search(_HIGH_SPELLS, spell[0])
            self.cells |= {"high_caster": "yes"} if high else {}
            phrase.note(f"those with {quoted(phrase.words)} count as {'high' if high else 'low'} casters.")
            text = text.replace(spell[0], " ")
        items = [item_of(found) for found in ITEM.finditer(text)]
        rest = MAGIC.sub(" ", ITEM.sub(" ", _SEVERAL_EACH.sub(" ", self._without_count(text))))
        shield, barding = re.search(r"\b(?:shield|buckler)s?\b", rest), re.search(r"\bbard(?:ed|ing)\b", rest)
        quality = QUALITY.search(rest)
        all_weapons = re.search(r"\bweapons\b", rest) if quality or MAGIC_WORD.search(phrase.words) else None
        for known in filter(None, (shield, barding, quality, all_weapons)):
            rest = rest.replace(known[0], " ")
        columns = {column for column, _ in items}
        if not columns & {"mount", "missile"}:  # The size of a horse or a bow would change the rating.
            rest = SIZE.sub(" ", rest)
        # In "shields with a griffon" and "The Black Griffons", nobody is said to ride one.
        is_a_name = re.match(r"(?i:the) |[A-Z]\w+ [A-Z]\w+$", phrase.words) and "horse" not in text
        is_emblem = (
            "mount" in columns
            and (shield or is_a_name or len(columns) > 1)
            and not re.search(r"\b(?:on|rid\w+) ", text)
        )
        if shield:
            items.append(("shield", "yes"))
        if (
            unknown_words(rest)
            or is_emblem
            or names_one_weapon_by_two(text)
            or has_stray_plus(text, [column for column, _ in items], bool(all_weapons))
            or _NOT_A_LIST.search(text)
            or (quality and not (items or all_weapons))
            or (MAGIC.search(text) and not (items or all_weapons or barding or is_worn(text)))
        ):
            return False
        for column, name in items:
            self._add(phrase, column, name)
        # A wand makes its bearer a caster, and neither it nor a mount is an enchanted weapon.
        arms = [name for column, name in items if column != "mount" and name != "wand"]
        if quality:
            self.qualities |= dict.fromkeys([""] if all_weapons else arms, str(quality.lastgroup))
        if MAGIC.search(text) and (arms or all_weapons or not (items or barding)):
            self.cells["enchanted_armour" if is_worn(text) else "enchanted_weapons"] = "yes"
            if is_worn(text) and "+" in text:
                phrase.note(
                    f"the plus in {quoted(phrase.words)} counts as enchantment, and does not change AC."
                )
        is_of_mounts = columns == {"mount"} or (not items and self.after_carrier and "mount" in self.cells)
        if (
            barding
            or _DOUBTFUL_BARDING.search(text)
            or (is_of_mounts and re.search(_UNNAMED["armour"], text))
        ):
            self.barding = phrase
        if wand_shares:
            share = min(
                100, sum(int(share) for share, spell in wand_shares if re.search(_HIGH_SPELLS, spell))
            )
            self.greater_wands = share / 100
            phrase.note(f"{share}% of the wands are taken to hold spells of 4th level and up.")
        return True

    def _without_count(self, text: str) -> str:
        """Drops the number in "103 riding horses" or "100 longbows", if that is enough for all of them."""
        found = re.search(rf"\b({NUMBER}) ([a-z -]*[a-z])", text)
        count = count_of(found[1]) if found else 0
        enough = found and (
            count >= self.soldiers
            if is_mount(found[2])
            else count == self.soldiers > 1 and ITEM.fullmatch(found[2])
        )
        return text.replace(found[0], found[2]) if found and enough else text

    def _add(self, phrase: Passage, column: str, name: str) -> None:
        if column == "weapon":
            if name not in self.weapons:
                self.weapons.append(name)
            if name == "wand":
                self.cells["low_caster"] = "yes"
        elif (held := self.cells.setdefault(column, name)) != name:
            if held in _MISSILE_RANGES:
                shorter, self.cells[column] = sorted((name, str(held)), key=_MISSILE_RANGES.__getitem__)
                phrase.note(f"{shorter} is left out: only the missile with the longest range counts.")
            else:
                self.doubt(phrase, column)

    def _barded_mount(self) -> dict[str, Cell]:
        """Barding may be named before its horses, or apart from them."""
        if not self.barding:
            return {}
        barded = "barded " + str(self.cells.get("mount")).removeprefix("barded ")
        if not any(row["name"] == barded for row in kit.mounts.table.rows):
            self.barding.note("the barding is left out: it counts only on a heavy warhorse.")
            return {}
        words = self.barding.words.lower()
        if "bard" not in words or _DOUBTFUL_BARDING.search(words):
            return {
                "mount": self.barding.doubted('Write "barded" for chain barding or better, or leave it out')
            }
        return {"mount": barded}

    def _read_unlisted(self, text: str) -> bool:
        """A mount, armour or weapon that the kit tables lack goes in as typed, for the table checker to report."""
        if ITEM.search(text):
            return False
        if mount := re.search(rf"\b(?:mounted on|riding|rides?) (?:(?:{NUMBER}) )?([a-z' -]{{1,40}})", text):
            self.cells["mount"] = mount[1].strip()
        elif armour := re.fullmatch(r"(?:(?:wear(?:ing)?|in) )?([a-z-]+ armou?r)", text):
            self.cells["armour"] = armour[1]
        else:
            return self._read_unlisted_arms(text)
        return True

    def _read_unlisted_arms(self, text: str) -> bool:
        words = unknown_words(MAGIC.sub(" ", text))
        if not 0 < len(words) <= _LONGEST_UNLISTED_NAME:
            return False
        name = " ".join(words)
        if re.search(rf"\b(?:{OTHER_MISSILES})(?:e?s)?$", name):
            if self.cells.setdefault("missile", name) != name:
                return False
        elif re.search(rf"\b(?:{OTHER_WEAPONS})(?:e?s)?$", name) or re.search(r"\barmed with|\bwield", text):
            self.weapons.append(name)
        else:
            return False
        self.cells |= {"enchanted_weapons": "yes"} if MAGIC.search(text) else {}
        return True


def kit_in(passage: Passage) -> Equipment:
    """What would be taken from these words. Nothing is reported."""
    return Equipment().read(replace(passage, notices=[]))


def gives_kit(passage: Passage) -> bool:
    trial = kit_in(passage)
    return bool(trial.columns() or trial.artillery or trial.denied or trial.barding)


def is_plain_kit(passage: Passage) -> bool:
    """Whether words list kit and nothing else. "The Silver Shields" is a name."""
    return gives_kit(passage) and not kit_in(passage).doubts and not passage.words.startswith("The ")
