"""What an attack does on a hit. A roll is added to the first only if every word that governs it is understood."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from xlrules.engine.dice import Dice, parse_dice
from xlrules.errors import XlrulesError
from xlrules.games.battlesystem.importers.passage import SOME_CREATURES, Passage
from xlrules.games.battlesystem.importers.vocabulary import is_certain, is_condition, words_in
from xlrules.games.battlesystem.importers.wording import (
    SOMETIMES,
    TYPE,
    FoundSave,
    Omission,
    Remarks,
    Roll,
    added_together,
    quotation,
    rolls_in,
    save_against,
    saves_in,
    sentence_end,
    sentence_start,
)
from xlrules.games.battlesystem.rules.notation import Damage, DamagePart, Save, parse_damage

_CHOICE_OF_TYPE = "choice of damage type"
_ONLY_ROLLS = re.compile(r"(?:(?: plus)? \d+ \([\dd +-]+\) [a-z]+(?: damage)?)+\.?")
_TAKES = (
    r"(?:(?:the |a )?(?:target|creature) |it )?(?:also )?(?:takes?|suffers)(?: an?)?(?: extra| additional)?"
)
_OPENS = re.compile(rf"\W*(?:{_TAKES} )?")
_ADDS = re.compile(
    rf"(?:^[^.]*(?:\bplus|\band|\+)(?: an?)?(?: extra| additional)?|(?:\band|[.,]) {_TAKES}|^\. plus) ?$"
)
_OFFERS = re.compile(r"(?:\bor|\bin melee,?) \(?$|^ ?\($")
_ADVANTAGE = re.compile(
    r",? (?:if|when) (?:the attack(?: roll)?|it(?: hits(?: a (?:target|creature))?(?: with (?:an|this) attack)? and)?"
    r"|the [a-z]+) (?:had|has|was made with|is made with) advantage"
    r"(?: on the (?:attack )?(?:roll|attack))?\W*$"
)
_IF_ADVANTAGE = re.compile(
    r"\. if (?:the attack roll ha[sd] advantage"
    r"|(?:it|the(?! target)(?: [a-z]+){1,2}) ha[sd] advantage on the attack(?: roll)?),?"
    r" (?:(?:it|the attack) deals an (?:extra|additional)|the target (?:also takes|takes an (?:extra|additional))) "
)
_OR_WITH_ADVANTAGE = re.compile(
    r",? or, if (?:it|the(?! target) [a-z]+) ha[sd] advantage on the attack roll, "
)
_DEALS_EXTRA = re.compile(r"\. (?:it|the [a-z]+) deals an (?:extra|additional) ")
_HURT_SWARM = re.compile(
    r",? (?:if|when|while) (?!the target)(?:[a-z'-]+ ){1,4}?(?:is bloodied|has the bloodied condition"
    r"|(?:has|is at|is below) (?:less than )?half"
    r"(?: of)?(?: its| their)?(?: total)?(?: hit points| hp)?(?: or (?:fewer|less))?(?: hit points| hp)?)"
)
_HALVED_FOR_A_SWARM = re.compile(rf"\b(?:or half that|the attack deals half damage){_HURT_SWARM.pattern}")
# This alternative is another way to hold the weapon, so the first damage stands for it.
_ANOTHER_GRIP = re.compile(
    r",? (?:(?:if|when|while) )?(?:(?:used|wielded|held|wielding|using|[a-z]+ uses the weapon) )?"
    r"(?:(?:with|in) )?(?:two|both|one|2)[- ](?:hand|claw)(?:s|ed)?(?:(?: and used)? to make a melee attack| in melee)?"
)
_USED_FOR = r"(?:(?:if|when) (?:[a-z']+ ){0,6}?)?(?:as|with|to make|is|it's) a"
_FROM_AFAR = re.compile(rf",? (?:at range|(?:if|when) thrown|{_USED_FOR} ranged attack)")
_IN_MELEE = re.compile(rf",? (?:in melee|{_USED_FOR} melee attack)")
# A monster starts a fight on the ground, with its own kit and at its own size.
_AS_IT_STARTS = re.compile(
    r",? (?:(?:if|when|while) (?:(?!target|creature)[a-z'-]+ ){0,3}?"
    r"(?:is on the ground|is wearing its [a-z]+|(?:not|isn't) (?:enlarged|rag[a-z]*ing))|in hybrid form)"
    r"(?=[.,]|$| or \d)"
)
# These give the same roll another type, as in "bludgeoning (piercing in spider form) damage".
_ANOTHER_TYPE = re.compile(
    rf" \({TYPE} in [a-z]+ form\) damage| \(damage type [a-z ]+\)"
    rf"|(?:(?: \([a-z ]+\)| if [a-z ]+)?,? or {TYPE}(?: damage)?(?: if [a-z ]+?)?(?: \([a-z ]+\))?(?: damage)?)"
    r"(?=\.|$)"
)
# After a choice of types, this says how the choice is made.
_PICKS_THE_TYPE = re.compile(r",? \(?(?:depending on|as determined by|based on) [a-z ,']+\)?(?=\.|$)")
# What these words go on to say is a further effect, which leaves the damage as it is.
_ADDS_AN_EFFECT = re.compile(r", (?:which also|healing|grasping|grappling|knocking|pushing|pulling) ")
_IN_ANOTHER_FORM = re.compile(r" in [a-z]+ form(?=,? or \d[^.]* in hybrid form)")
# As in "1d8 slashing, or 2d8 if it is large, plus 1d6 fire". The remark is on the first roll only.
_PLUS_AFTER_A_REMARK = re.compile(r"[ ,-]*(?:or |\()(?:(?!\band\b|\bdc\b).)*(?:\bplus|\+) ?")
_IS_MAGICAL = re.compile(
    r"(?<=\. )(?:this is a magic(?:al)? (?:weapon )?attack|(?:this|the|its|[a-z]+'s) (?P<what>[a-z ]+?)s? (?:is|are)"
    r" (?:considered )?magical)"
    r"(?=\.|$| and | while in [a-z' ]+ hands)"
)
_SPARED = r"(?:an? )?(?:undead|construct|elf|plant|ooze|fiend)"
# Most creatures meet this, so the damage that follows it counts.
_MOST_CREATURES = re.compile(
    r"\bif (?:the )?target (?:is (?:a creature )?(?:that isn't|that is not|other than|neither|not)|isn't)"
    rf" {_SPARED}(?:,? (?:n?or )?{_SPARED})*(?=[,:]| it )"
)
_WHILE_UNHURT = re.compile(
    r" (?:if|while) (?!the target)(?:[a-z'-]+ ){1,4}?"
    r"(?:has more than half (?:of )?(?:its|his|her) (?:total )?(?:hit points|hp)(?: remaining| left)?|isn't bloodied)"
)
# A burst round the target catches the target too.
_BURST = re.compile(
    r"\bthe target and (?:each|all|every)(?: other)? creatures? within \d+ (?:feet|ft) of it(?= also| must| take)"
    r"|\beach creature within \d+ (?:feet|ft) of the target,? including the target,?(?= must| makes| takes)"
)
# One that fails its save takes this before it can act again, so it counts with the hit.
_ONCE_NEXT_TURN = re.compile(
    r"(saving throw or take)(?: another)?( \d+ \([^()]*\) \w+ damage)"
    r" at the (?:start|beginning) of its next turn(?=\.|$)"
)
_LEADS_TO_A_SAVE = re.compile(
    r"subjected to the following effect|the following(?= saving throw)|against (?:poison|disease)"
)


@dataclass
class Hit:
    """Damage that cannot be read stays as text, for the table's checker to report."""

    damage: Damage | str = ""
    # What a swarm deals in place of the first roll, at half its hit points.
    lesser: Dice | None = None
    # What it deals in place of `damage` when it is thrown, if that differs.
    from_afar: Damage | None = None
    # The other types that it may choose for all of its damage.
    other_types: tuple[str, ...] = ()
    # Short names for what is not counted, such as "prone".
    left_out: list[str] = field(default_factory=list)
    remarks: Remarks = field(default_factory=Remarks)

    @property
    def is_magical(self) -> bool:
        return isinstance(self.damage, Damage) and self.damage.is_magical


def read_hit(name: str, text: str, owner: str, can_be_thrown: bool) -> Hit:
    """`text` is the plain text that follows "Hit:"."""
    if _ONLY_ROLLS.fullmatch(text) and (damage := _plain_damage(text)):
        return Hit(damage)
    # A doubt is marked where its sentence starts, which must not be at a space.
    text = text.lstrip()
    hit = _read(_Reader(name, text, owner, can_be_thrown))
    if (at_once := _ONCE_NEXT_TURN.sub(r"\1\2", text)) != text:
        sooner = _read(_Reader(name, at_once, owner, can_be_thrown))
        text, hit = (at_once, sooner) if sooner.damage != hit.damage else (text, hit)
    if burst := _BURST.search(text) if " within " in text else None:
        alone = _read(_Reader(name, text.replace(burst[0], "the target"), owner, can_be_thrown))
        alone.left_out.append("more targets")
        alone.remarks.notices.append(
            Omission(f"in its {name}, only the target counts of {quotation(burst[0])}.")
        )
        return alone if alone.damage != hit.damage else hit
    return hit


@lru_cache(maxsize=4096)
def _plain_damage(text: str) -> Damage | str | None:
    """Many monsters share a hit that is only damage, so it is read once. None if it needs any remark."""
    hit = _read(_Reader("", text, "", can_be_thrown=False))
    return None if hit.left_out or hit.remarks.notices else hit.damage


def _read(reader: "_Reader") -> Hit:
    try:
        return reader.read()
    except XlrulesError:
        opening = reader.text[: sentence_end(reader.text, 0)].strip()
        return Hit(" + ".join(roll.dice for roll in reader.counted) or opening)


class _Reader:
    def __init__(self, name: str, text: str, owner: str, can_be_thrown: bool) -> None:
        self.name, self.text, self.can_be_thrown = name, text, can_be_thrown
        self.hit = Hit()
        self.parts: list[DamagePart] = []
        self.counted: list[Roll] = []
        # For a weapon that can be thrown: its first part from afar, and the parts that only one way of use has.
        self.first_from_afar: DamagePart | None = None
        self.only_in_melee: list[DamagePart] = []
        self.only_from_afar: list[DamagePart] = []
        self.is_magical = False
        self.passage = Passage(text, owner)

    def read(self) -> Hit:
        rolls = rolls_in(self.text, first_needs_no_type=True)
        self._check_opening(rolls)
        groups = added_together(self.text, rolls)
        self._use_proviso()
        previous = 0
        for group, following in zip(groups, [*groups[1:], None], strict=False):
            stop = sentence_end(self.text, group[-1].end)
            self._read_group(group, previous, min(stop, following[0].start) if following else stop)
            previous = group[-1].end
        self._read_halving()
        stated = _IS_MAGICAL.search(self.text)
        if stated and (stated["what"] or "attack") in f"attack weapon damage {self.name.lower()}":
            self.is_magical = True
            self.passage.use(*stated.span())
        self.hit.left_out += self.passage.left_out(self.name, self.hit.remarks)
        self.hit.damage = self._damage(self.parts + self.only_in_melee)
        if len(self.counted) == len(self.hit.damage.parts) == 1 and not _is_chosen_for_it(self.text):
            self.hit.other_types = self.counted[0].other_types
        first = [self.first_from_afar] if self.first_from_afar else self.parts[:1]
        thrown = self._damage(first + self.parts[1:] + self.only_from_afar)
        self.hit.from_afar = thrown if thrown != self.hit.damage else None
        return self.hit

    def _damage(self, parts: list[DamagePart]) -> Damage:
        return parse_damage(str(Damage(tuple(parts), self.is_magical)))

    def _use_proviso(self) -> None:
        """Damage that only spares undead or the like counts against any creature, as an area's does."""
        if proviso := _MOST_CREATURES.search(self.text):
            rest = self.text[proviso.end() : sentence_end(self.text, proviso.end())]
            if rolls_in(rest) and not SOMETIMES.search(rest):
                self.passage.use(*proviso.span())
                self.hit.remarks.unused_limit(self.name, proviso[0])
                self.hit.left_out.append(SOME_CREATURES)

    def _check_opening(self, rolls: list[Roll]) -> None:
        """A hit that opens with a sum such as "1d8 + the spell's level" has no damage that can be known."""
        opens_with_roll = bool(rolls) and not self.text[: rolls[0].start].strip(" ,.")
        if opens_with_roll:
            unknown = not rolls[0].type and re.match(r" ?[-+] ?[a-z]", self.text[rolls[0].end :])
        else:
            unknown = re.match(r" ?\d", self.text)
        if unknown:
            raise XlrulesError("The damage is not understood.")

    def _read_group(self, group: list[Roll], previous: int, stop: int) -> None:
        """`previous` is where the last roll ended, and `stop` is where the words about this group end."""
        before = self.text[previous : group[0].start]
        if not group[0].is_dealt_at_once:
            self._leave_out(group)
        elif not previous and _OPENS.fullmatch(before):
            self._read_opening(group, stop)
        elif previous and _OFFERS.search(before) and self.parts:
            self._read_alternative(group, stop)
        elif self.parts and _OR_WITH_ADVANTAGE.fullmatch(before) and (extra := self._extra_part(group)):
            self.parts.append(extra)
            self.passage.use(previous, group[-1].end)
        elif saved := self._save_against(group):
            self._count(group, saved)
        elif self.parts and (
            _IF_ADVANTAGE.fullmatch(before)
            or (_DEALS_EXTRA.fullmatch(before) and self._use(_ADVANTAGE, group[-1].end, stop))
        ):
            # Extra damage with no type of its own is of the weapon's type.
            typed = [replace(roll, type=roll.type or self.parts[0].type) for roll in group]
            self._count(typed, with_advantage=True)
            self.passage.use(previous + 1, group[0].start)
        elif _ADDS.search(before) and self._always_follows(group[0].start):
            self._read_added(group, stop)
        else:
            self._leave_out(group)

    def _read_opening(self, group: list[Roll], stop: int) -> None:
        *first, last = group
        self._count(first)
        if (first or saves_in(self.text[last.end : stop])) and (saved := self._save_against([last])):
            self._count([last], saved)
        elif first:
            self._read_added([last], stop)
        elif re.match(r" (?:at the|each|every|per|for each)\b", self.text[last.end : stop]):
            self._leave_out(group)
        else:
            self._count(group)
            for terms in (_ANOTHER_GRIP, _AS_IT_STARTS, _IN_ANOTHER_FORM):
                self._use(terms, last.end, len(self.text))
            self._quote_other_types(last)
            if not (self.passage.sets_no_terms(last.end, stop) or _ADDS_AN_EFFECT.match(self.text, last.end)):
                self.passage.doubt(last.start)

    def _quote_other_types(self, roll: Roll) -> None:
        if found := (_PICKS_THE_TYPE if roll.has_choice else _ANOTHER_TYPE).match(self.text, roll.end):
            self.passage.use(*found.span())
            self.hit.remarks.unused(self.name, found[0])
            self.hit.left_out.append(_CHOICE_OF_TYPE)

    def _read_added(self, group: list[Roll], stop: int) -> None:
        end = group[-1].end
        if self._use(_ADVANTAGE, end, stop):
            self._count(group, with_advantage=True)
        elif self._use(_AS_IT_STARTS, end, stop) or self.passage.sets_no_terms(end, stop):
            self._count(group)
        elif self._adds_to_the_first(group) and self._use(_WHILE_UNHURT, end, stop):
            self.hit.lesser = self.parts[0].dice
            self._count(group)
        elif self.can_be_thrown and self._use(_FROM_AFAR, end, stop):
            self.only_from_afar += self._parts(group)
        elif self.can_be_thrown and self._use(_IN_MELEE, end, stop):
            self.only_in_melee += self._parts(group)
        else:
            self._leave_out(group)

    def _adds_to_the_first(self, group: list[Roll]) -> bool:
        """Only then can a swarm's rule take the dice away again."""
        return len(self.parts) == len(group) == 1 and group[0].type in ("", self.parts[0].type)

    def _read_alternative(self, group: list[Roll], stop: int) -> None:
        end = group[-1].end
        group = [replace(group[0], type=group[0].type or self.parts[0].type), *group[1:]]
        first, offered = self.parts[0].dice, parse_dice(group[0].dice)
        if offered.mean < first.mean and self._use(_HURT_SWARM, end, stop):
            self.hit.lesser = offered
        elif (extra := self._extra_part(group[:1])) and self._use(_ADVANTAGE, end, stop):
            self.parts.append(extra)
        elif self._use(_ANOTHER_GRIP, end, stop):
            pass
        elif self.can_be_thrown and self._use(_FROM_AFAR, end, stop):
            self.first_from_afar = group[0].part()
        elif self.can_be_thrown and self._use(_IN_MELEE, end, stop):
            self.first_from_afar, self.parts[0] = self.parts[0], group[0].part()
        elif len(group) == len(self.parts) and self._use(_AS_IT_STARTS, end, stop):
            self._leave_out(self.counted)
            self.parts = self._parts(group)
        else:
            self._leave_out(group)
            return
        if [roll.part() for roll in group[1:]] in ([], self.parts[1:]):
            self.passage.use(group[0].start, end)
        else:
            self.passage.use(group[0].start, group[0].end)
            self._leave_out(group[1:])

    def _extra_part(self, group: list[Roll]) -> DamagePart | None:
        """What one greater roll, made with advantage, adds to the first."""
        extra = _extra_dice(self.parts[0].dice, parse_dice(group[0].dice))
        return DamagePart(extra, self.parts[0].type, with_advantage=True) if extra and not group[1:] else None

    def _read_halving(self) -> None:
        """A swarm's lesser damage may only be given as half of the usual."""
        found = _HALVED_FOR_A_SWARM.search(self.text)
        if found and len(self.parts) == 1 and not self.hit.lesser:
            self.hit.lesser = _halved(self.parts[0].dice)
            self.passage.use(*found.span())

    def _use(self, phrase: re.Pattern[str], start: int, stop: int) -> bool:
        if found := phrase.match(self.text, start, stop):
            self.passage.use(*found.span())
        return bool(found)

    def _always_follows(self, position: int) -> bool:
        """Whether what stands here comes of every hit, for all that the words before it say."""
        start = sentence_start(self.text, position)
        lead = self.passage.words(start, position)
        if not start and _PLUS_AFTER_A_REMARK.fullmatch(self.passage.rest[:position]):
            return True
        return is_certain(lead) and not saves_in(self.text[:position]) and self._starts_afresh(start)

    def _starts_afresh(self, start: int) -> bool:
        """Whether the sentence here is plainly about the target of the hit, and not about an earlier proviso."""
        earlier = " ".join(_LEADS_TO_A_SAVE.sub("", self.passage.words(0, start)).split())
        names_target = re.match(r"(?:if )?(?:the )?target\b", self.text[start:])
        return is_certain(earlier) or bool(names_target and is_condition(earlier))

    def _save_against(self, group: list[Roll]) -> FoundSave | None:
        """The save that every creature that is hit makes against this damage."""
        start, end = group[0].start, group[-1].end
        found = save_against(self.text, start, end)
        if not found:
            return None
        if found.printed.start() > start and re.match(r"[^.(]* and [^.]* negates\)", self.text[end:]):
            return None  # The save is against the effect that stands between.
        opening = sentence_start(self.text, min(start, found.printed.start()))
        lead = self.passage.rest[opening:start].replace(found.printed[0], "")
        is_for_all = is_certain(words_in(_LEADS_TO_A_SAVE.sub("", lead), self.passage.owner))
        return found if is_for_all and self._starts_afresh(opening) else None

    def _count(self, group: list[Roll], saved: FoundSave | None = None, with_advantage: bool = False) -> None:
        if saved:
            self.passage.use_save(saved)
            if lead := _LEADS_TO_A_SAVE.search(self.text, 0, saved.printed.start()):
                self.passage.use(*lead.span())
        self.parts += self._parts(group, saved.save if saved else None, with_advantage)

    def _parts(
        self, group: list[Roll], save: Save | None = None, with_advantage: bool = False
    ) -> list[DamagePart]:
        """Uses the words of these rolls."""
        for roll in group:
            self.counted.append(roll)
            self.passage.use(roll.start, roll.end)
            self.hit.remarks.notices += roll.doubts(self.name)
            self.is_magical |= " magic" in self.text[roll.start : roll.end]
            if roll.has_choice:
                self.hit.left_out.append(_CHOICE_OF_TYPE)
        return [roll.part(save, with_advantage) for roll in group]

    def _leave_out(self, group: list[Roll]) -> None:
        rolls = " plus ".join(f"{roll.dice.replace(' ', '')} {roll.type}".strip() for roll in group)
        self.hit.left_out.append(f"conditional {rolls.replace(';', '')}")


def _is_chosen_for_it(text: str) -> bool:
    return bool(re.search(r"damage if|depend|determined|based on|random|defined", text))


def _extra_dice(usual: Dice, greater: Dice) -> Dice | None:
    """What the greater roll adds, if it only has more of the same dice."""
    if len(usual.terms) == len(greater.terms) == 1 and usual.modifier == greater.modifier:
        (count, sides), (more, other_sides) = usual.terms[0], greater.terms[0]
        if sides == other_sides and more > count:
            return replace(usual, terms=((more - count, sides),), modifier=0)
    return None


def _halved(dice: Dice) -> Dice:
    """Half as many dice, with the bonus that brings their mean nearest to half of the whole, rounded down."""
    fewer = Dice(tuple((count // 2, sides) for count, sides in dice.terms if count > 1))
    return replace(fewer, modifier=int(dice.mean / 2 - fewer.mean))
