"""The phrases that hits and areas share: rolls of damage, saving throws, conditions and limits on use."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from xlrules.engine.dice import lowered, parse_dice
from xlrules.errors import quoted
from xlrules.games.battlesystem.rules.notation import DAMAGE_TYPES, DamagePart, Save, range_of_weapon
from xlrules.games.battlesystem.rules.notation.saves import ABILITY
from xlrules.rosters.files.prose import without_markup

# Few entries in published books are half as long. Reading no further keeps the work in step with the input.
LONGEST_PROSE = 3000
_LONGEST_NAME = 60
_LONGEST_QUOTATION = 1200
# Most prose is only this, and looking for markup in it would take most of the time.
_HAS_NO_MARKUP = re.compile(r"[A-Za-z][A-Za-z0-9 .,;'’()+/-]*(?::[A-Za-z0-9 .,;'’()+/-]+)*")

_ABBREVIATION_STOP = re.compile(r"\.(?<=(?:ft|vs)\.)(?! [A-Z])")

TYPE = rf"(?:{'|'.join(DAMAGE_TYPES)})\b"
_DICE = r"\d{0,9}d\d{1,9}(?: ?[-+] ?\d{1,9}(?:d\d{1,9})?(?! ?\(\d*d)){0,5}"
_ROLL = re.compile(
    rf"(?=[\d(d])(?:\b(?P<average>\d{{1,9}}) ?\((?P<bracketed>[^()]*\dd\d[^()]*|d\d[^()]*|\d+ ?[-+] ?\d+"
    # Whatever else stands between an average and its type is mistyped dice, which must not be passed over.
    rf"|[^()]*[a-z][^()]*(?=\) ?{TYPE}))\)"
    rf"|\(?\b(?P<bare>{_DICE})\)?(?: \(\d+\))?"
    r"|\b(?<!dc )(?P<flat>\d{1,9}(?:(?: ?\+ ?| - )\d{1,9}\b(?! ?\())?)(?: \(\d+\))?)"
    r"(?: ?(?:points? of|extra|additional|(?:non)?magical))*"
    rf"(?: ?(?P<type>{TYPE})(?P<choice>(?:(?:(?: damage)?(?:,? or |, | (?={TYPE} or ))|,? and | |/){TYPE})*"
    r"(?: damage(?: p or s|/p/s)\b)?)(?:(?:,? magic(?:al)?)? damage)?"
    r"|(?P<untyped>(?: (?!(?:or|and|more|less|of|the|from|to|takes?)\b)[a-z]+){0,2} damage\b(?! or more)| ongoing))?"
    # These say that the type varies.
    rf"(?P<varies> \((?:(?:[a-z'-]+ ){{1,4}}choice|see [a-z ]+)\)"
    r"|(?P<told> of (?:the|an?|another|one of the) (?:[a-z']+ ){0,4}?types?\b"
    r"(?: (?!(?:plus|and|or|on|if)\b)[a-z']+\b)*"
    rf"(?: \((?:see [a-z ]+|[a-z' ]+ choice)\))?(?:: (?P<first_told>{TYPE})(?:,? (?:or )?{TYPE})*)?))?"
)
_SAVE = re.compile(
    rf"\b(?:(?:dc )?dc ?|(?<=make a )(?=\d\d \w+ saving))(?P<dc>\d\d?) (?P<ability>{ABILITY})\b"
    r"(?!(?: \([a-z ]+\))? check)"
    rf"|\b(?P<ability_first>{ABILITY}) sav(?:ing throw|e):? \(?dc ?(?P<dc_last>\d\d?)"
)
_FAILURE = re.compile(
    r"\b(?:on|of(?= a fail)) (?:a )?fail(?:ure|ed (?:save|saving throw|one))?|(?<!first )(?<!second )\bfailure:"
    r"|\b(?:if|that|who|which) (?:[a-z]+ ){0,3}fails?\b"
)
_LATER_SAVE = re.compile(r" sav(?:e|ing throw) at (?:the )?(?:start|end|beginning) of")
_ON_A_SUCCESS = re.compile(r"(?:if the sav(?:e|ing throw) (?:is successful|succeeds)|on a success)[^.]*")
# Any talk of halving is about the damage, unless it is plainly about speed, healing or hit points.
_HALF = re.compile(
    r"(?<!equal to )(?<!up to )(?<!than )\b(?:half|halve[sd]?)\b"
    rf"(?! (?:of )?(?:its|their|his|her|speed|cover)\b|-| the (?:{ABILITY}|result)\b)"
)
# A failed save may also halve something else, such as the victim's speed, its healing or its own blows.
_HALF_OF_ANOTHER = re.compile(
    r"\b(?:speeds?|movement|maximum|regains?|healing|receives)"
    r"(?: (?:is|are|also|already|only|reduced|cut|by|to|in))* (?:half|halved)\b"
    r"|\bdeals? (?:only )?half (?:as much )?damage with\b|\b(?:melee|weapon) damage (?:is )?halved\b"
)
# Damage that these words govern is not dealt at once, or not every time.
SOMETIMES = re.compile(
    r"\b(?:if|when|whenever|while|until|unless|against|vs|versus|every|per|each time|for each|each (?:round|turn)"
    r"|at the (?:start|end|beginning)|at (?:start|end)|or more|instead|can|may|after|critical"
    r"|to (?:a |an )?(?:undead|fiend)s?)\b"
)
ONCE_A_TURN = re.compile(r"(?i)1 ?/ ?(?:turn|round)")
# These may stand in the bracket after an action's name, and set no limit on its use.
_NO_LIMIT = re.compile(
    r"\b(?:cantrip|[vsm]|concentration|gaze|psionics?|at will|costs?|\d actions?"
    r"|(?:wielded )?(?:one|two)-handed|melee|ranged|[a-z]+ head)\b"
    r"|\+\d|^\d$"
)
# A monster starts a fight with its own rune, mask or the like.
_NEEDS_ITS_OWN_KIT = re.compile(
    r"\brequires (?:an? )?[a-z]+ (?:rune|mask|horn|tome|bag|bottle|rope|canister|bundle)\b"
)
_TO_A_THING = re.compile(
    r" to (?!(?:each|all|every\w*|any\w*|one|a creature|creatures|the target|that target)\b)"
)
_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_SO_OFTEN = re.compile(
    r"\b(once|twice|thrice|\d)(?: uses?| times|x)? (?:per|a) (?=day|(?:short |long |or )*rest)"
)
_RECHARGES_ON = re.compile(r"recharges? on (?:a )?(?:roll of )?([2-6])(?:(?:, \d)*,? or 6| ?- ?6|\+)?$")


class Omission(str):
    """A notice that only says what is left out. Any other notice may put a counted figure in doubt."""


@dataclass
class Remarks:
    """What a reading could not count: short names for `traits`, and notices that quote the words."""

    left_out: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    @property
    def has_doubt(self) -> bool:
        return not all(isinstance(notice, Omission) for notice in self.notices)

    def add(self, other: "Remarks") -> None:
        self.left_out += other.left_out
        self.notices += other.notices

    def unused(self, name: str, words: str) -> None:
        self.notices.append(Omission(f"in its {name}, {quotation(words.strip(' ,.-'))} is not counted."))

    def unused_limit(self, name: str, words: str) -> None:
        """These words narrow the targets, and the action counts against every creature."""
        self.notices.append(
            Omission(f"in its {name}, the limit {quotation(words.strip(' ,.-'))} is not counted.")
        )

    def partly_used(self, name: str, words: str) -> None:
        self.notices.append(f"in its {name}, {quotation(words.strip(' ,.-'))} is not wholly counted.")


@dataclass(frozen=True)
class Roll:
    """Damage as it is printed, such as "7 (2d6) fire damage", and where it stands in its text."""

    start: int
    end: int
    dice: str
    average: int | None
    type: str
    # Whether it offers several types, and any word that stands in place of a type.
    has_choice: bool
    unknown_type: str
    # Words such as "of the type that it has chosen".
    type_told: str
    # The types that it may deal in place of `type`, where the monster is free to choose.
    other_types: tuple[str, ...] = ()

    @property
    def is_dealt_at_once(self) -> bool:
        """Ongoing damage is not, and nor is damage to an ability score."""
        return not (self.unknown_type and re.search(rf"\b(?:ongoing|{ABILITY})\b", self.unknown_type))

    def part(self, save: Save | None = None, with_advantage: bool = False) -> DamagePart:
        return DamagePart(parse_dice(self.dice), self.type, save, with_advantage)

    def doubts(self, name: str) -> list[str]:
        """Notices of a misprint in a roll that is counted, or of a type that cannot be known."""
        doubts = []
        if self.average is not None and abs(self.average - parse_dice(self.dice).mean) > 1:
            doubts.append(f"its {name} prints {self.average} for {self.dice}. The dice are used.")
        if self.unknown_type:
            doubts.append(f"in its {name}, {quoted(self.unknown_type)} is not a damage type.")
        if self.type_told:
            doubts.append(Omission(f"in its {name}, {quotation(self.type_told)} is not counted."))
        return doubts


@dataclass(frozen=True)
class Limit:
    """What the bracket after an action's name says of when it can be used."""

    uses: int | None = None
    recharge: int | None = None
    # The forms of a shapechanger that have it. With none listed, every form does.
    forms: frozenset[str] = frozenset()
    # Whether there is a limit that these figures cannot hold, such as "While Bloodied" or a spell slot.
    is_other: bool = False
    # The bracket, if some of its words were not understood.
    unread: str = ""
    is_cantrip: bool = False

    @property
    def every_round(self) -> bool:
        return not (self.uses or self.recharge or self.is_other)

    def allows(self, form: str) -> bool:
        """A monster whose attacks are the same in every form has the form "", and can take whichever it needs."""
        return not (self.forms and form) or form in self.forms


def quotation(words: str) -> str:
    return quoted(words, longest=_LONGEST_QUOTATION)


@lru_cache(maxsize=4096)
def plain(prose: str) -> str:
    """The prose on one line in lower case, with no markup or ligatures, and full stops only after sentences."""
    text = unicodedata.normalize("NFKC", prose[:LONGEST_PROSE])
    if not _HAS_NO_MARKUP.fullmatch(text):
        text = without_markup(text)
    if "-\n" in text:  # A line may break at a word's own hyphen, or inside the word.
        text = re.sub(r"(\d|foot|feet|[Nn]on|\d(?:st|nd|rd|th))-\n", r"\1-", text)
        text = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", text)
    text = " ".join(text.split())
    return lowered(_ABBREVIATION_STOP.sub("", text)).replace("’", "'").replace("‘", "'")


@lru_cache(maxsize=4096)
def short_name(name: str) -> str:
    """An entry's name with no bracket, and none of the marks that part the entries of a cell."""
    text = without_markup(unicodedata.normalize("NFKC", name[:200]))
    bare = re.sub(r"[({].*[)}]|\(.*|^Variant:|[;,:()\[\]]", " ", text)
    return " ".join(bare.split())[:_LONGEST_NAME].strip(". ")


def with_remarks(name: str, remarks: list[str]) -> list[str]:
    """The entry in `traits` for the parts of an action that are left out, if there are any."""
    return [f"{name} ({', '.join(dict.fromkeys(remarks))})"] if remarks else []


def forms_in(text: str) -> frozenset[str]:
    """Reads "wolf or hybrid" as two forms."""
    listed = re.split(r",? (?:or|and) |, |/", re.sub(r"\b(?:in|its|his|her|a|an|the|forms?)\b", "", text))
    return frozenset(filter(None, (form.strip().replace("humanoid", "human") for form in listed)))


@lru_cache(maxsize=4096)
def limit_in(name: str) -> Limit:
    bracket = lowered(", ".join(filter(str.strip, re.split(r"[(){}]", name[:200])[1:])))
    # "Sting (Bite While Shapeshifted)" only gives the attack another name.
    text = re.sub(r"^[a-z]+ while shapeshifted$", "", bracket)
    text = _NEEDS_ITS_OWN_KIT.sub("", text)
    text = _SO_OFTEN.sub(lambda often: f"{_TIMES.get(often[1], often[1])}/", text)
    text = _RECHARGES_ON.sub(lambda faces: f"recharge {faces[1]}-6", text)
    uses = re.search(
        r"([1-9]\d?) ?/ ?(?:hour|day|week|(?:short |long |or )*rest)|recharges?(?: after| on|:)[a-z /]*rest",
        text,
    )
    recharge = re.search(r"recharges?:? (?P<least>[1-6])(?: ?- ?(?P<most>[1-6]))?", text)
    for found in filter(None, (uses, recharge)):
        text = text.replace(found[0], "")
    forms = re.search(r"([a-z][a-z ,/'-]*) forms?(?: only)?\b", text)
    rest = text.replace(forms[0], "") if forms else text
    is_weapon = re.fullmatch(r"(?:\+\d )?[a-z]+", bracket) and range_of_weapon(bracket)
    return Limit(
        int(uses[1] or 1) if uses else None,
        _least_roll(recharge) if recharge else None,
        forms_in(forms[1]) if forms else frozenset(),
        bool(
            re.search(
                r"\b(?:only|while|when|if|requires|recharges?|level|fewer|bloodied)\b|\d ?/ ?[a-z]", rest
            )
        ),
        bracket if re.search(r"\w", _NO_LIMIT.sub("", rest)) and not is_weapon else "",
        "cantrip" in bracket,
    )


def _least_roll(recharge: re.Match[str]) -> int:
    """Two faces of the die are as likely as any other two, so "Recharge 2-3" is "Recharge 5-6"."""
    return 6 - abs(int(recharge["most"] or 6) - int(recharge["least"]))


@lru_cache(maxsize=4096)
def rolls_in(text: str, first_needs_no_type: bool = False) -> list[Roll]:
    """Every roll of damage in plain text. Other numbers, such as "1d4 hours", are passed over.

    Many monsters share a text, so they share its list, which no caller may change.
    """
    rolls: list[Roll] = []
    for found in _ROLL.finditer(text):
        before = text[rolls[-1].end if rolls else 0 : found.start()].strip(" ,")
        is_expected = before in ("plus", "+", "or") if rolls else first_needs_no_type and not before
        is_expected |= bool(rolls and found["average"]) and before.endswith(", or")
        if before.endswith(("dealing", "doing")) and _TO_A_THING.match(text, found.end()):
            continue  # This is what it takes to cut a net or a web.
        if found["type"] or found["untyped"] or (is_expected and not found["flat"]):
            rolls.append(
                Roll(
                    *found.span(),
                    dice=_total(found["bracketed"] or found["bare"] or found["flat"]),
                    average=int(found["average"]) if found["average"] else None,
                    type=found["type"] or found["first_told"] or "",
                    has_choice=bool(found["choice"] or found["varies"]),
                    unknown_type=(found["untyped"] or "").removesuffix("damage").strip(),
                    type_told="" if found["first_told"] else (found["told"] or "").strip(),
                    other_types=_other_types(found[0]) if found["choice"] or found["first_told"] else (),
                )
            )
    return rolls


def _other_types(roll: str) -> tuple[str, ...]:
    is_free = " or " in roll and not re.search(r"determined|random|\bsee\b", roll)
    return tuple(dict.fromkeys(re.findall(rf"\b{TYPE}", roll)))[1:] if is_free else ()


def _total(damage: str) -> str:
    """Damage with no dice may be printed as a sum, such as "1 + 1"."""
    if not re.fullmatch(r"\d{1,9}(?: ?[-+] ?\d{1,9})?", damage):
        return damage
    return str(max(0, sum(map(int, re.findall(r"-?\d+", damage.replace(" ", ""))))))


def added_together(text: str, rolls: list[Roll]) -> list[list[Roll]]:
    """Groups the rolls that only "plus" or "and" part."""
    groups: list[list[Roll]] = []
    for roll in rolls:
        between = text[groups[-1][-1].end : roll.start] if groups else ""
        if (
            groups
            and roll.is_dealt_at_once
            and re.fullmatch(
                r"(?: from the [a-z]+(?= plus))?[ ,]*(?:plus|and|\+|,)?(?: an?)?(?: extra| additional)? ?",
                between,
            )
        ):
            groups[-1].append(roll)
        else:
            groups.append([roll])
    return groups


def sentence_start(text: str, position: int) -> int:
    stop = text.rfind(". ", 0, position)
    return stop + 2 if stop >= 0 else 0


def sentence_end(text: str, position: int) -> int:
    stop = text.find(".", position)
    return stop if stop >= 0 else len(text)


def saves_in(text: str) -> list[re.Match[str]]:
    return list(_SAVE.finditer(text)) if "dc" in text or "make a " in text else []


def halves_damage(text: str) -> bool:
    return bool(_HALF.search(_HALF_OF_ANOTHER.sub("", text)))


def _save(found: re.Match[str], negates: bool) -> Save:
    ability, dc = found["ability"] or found["ability_first"], found["dc"] or found["dc_last"]
    return Save(ability[:3], int(dc), negates)


class FoundSave(NamedTuple):
    save: Save
    printed: re.Match[str]
    # Where the words about failing it begin.
    outcome: int


def save_against(text: str, start: int, end: int) -> FoundSave | None:
    """The save against the damage at text[start:end].

    There is none if the damage also waits on something else, such as the start of a later turn.
    """
    after = text[end : sentence_end(text, end)]
    if earlier := saves_in(text[:start]):
        found = earlier[-1]
        opening = max(found.end(), sentence_start(text, start))
        failure = _FAILURE.search(text, opening, start)
        if not failure and opening == found.end():
            failure = re.compile(r"\b(?:or|taking|takes?|suffering)\b").search(text, opening, start)
        if failure or _FAILURE.search(after):
            outcome = failure.end() if failure else opening
            own_clause = re.split(r"\b(?:and|or|on a)\b|,", _FAILURE.sub(",", after))[0]
            is_later = "repeat" in text[found.end() : start] or _LATER_SAVE.match(text, found.end())
            if is_later or SOMETIMES.search(text[outcome:start]) or SOMETIMES.search(own_clause):
                return None
            next_save = _SAVE.search(text, end)
            own_words = text[found.start() : next_save.start() if next_save else len(text)]
            negates = not halves_damage(own_words + "".join(_ON_A_SUCCESS.findall(text, end)[:1]))
            return FoundSave(_save(found, negates), found, failure.start() if failure else start)
    if text.startswith(". a successful", end + len(after)):
        after = text[end : sentence_end(text, end + len(after) + 1)]
    if later := _SAVE.search(text, end, end + len(after)):
        # Damage that comes after the save is what the save is against.
        if halves_damage(after) and not rolls_in(text[later.start() : end + len(after)]):
            return FoundSave(_save(later, negates=False), later, start)
        negated = re.match(r"(?: save)? negates(?: (?:the )?damage| both|\)|\.|$)", text[later.end() :])
        if negated or re.search(
            r"unless (?:it|the (?:target|creature)) (?:succeeds on|makes) a (?:successful )?$",
            text[end : later.start()],
        ):
            return FoundSave(_save(later, negates=True), later, start)
    return None
