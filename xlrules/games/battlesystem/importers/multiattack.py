"""The routines that a Multiattack allows. Each of its sentences is understood, or quoted in a notice."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from xlrules.games.battlesystem.importers.action_names import CHOICE, CODE, action_names
from xlrules.games.battlesystem.importers.attack_lists import Term, read_list
from xlrules.games.battlesystem.importers.attacks import AttackAction
from xlrules.games.battlesystem.importers.passage import Passage
from xlrules.games.battlesystem.importers.vocabulary import is_description, own_words, word_set, words_in
from xlrules.games.battlesystem.importers.wording import (
    Remarks,
    forms_in,
    plain,
    rolls_in,
    with_remarks,
)
from xlrules.rosters.files.prose import CARDINALS

MOST_ROUTINES = 50
SPELLCASTING = "Spellcasting"

_TIMES = {"once": "1 times", "twice": "2 times", "thrice": "3 times"}
_NUMBERS = {word: str(number) for word, number in CARDINALS.items()} | _TIMES
_COUNT = r"(?<![\w@#])\d{1,3}\b"
_NAMES = rf"{CHOICE}(?:,? (?:and|or) {CHOICE})*"
_FORM = re.compile(r"(?:(?:while|when|if)(?: it is)? )?in ([a-z ,]{1,40}?) forms?\b,? ?")
_SUBJECT = re.compile(
    r"(?:alternat(?:iv)?ely, )?(?:(?!\b(?:then|and|or)\b)[^\d,:])+? "
    r"(?=(?:then |also |either |first )?(?:makes?|takes|can|may|uses)\b|\w+s (?:once|twice)"
    r"|attacks (?:with|once|twice|\w+ times|\w+ different))"
)
_ITS_VERB = r"(?:makes|casts|uses|can (?:also |then )?(?:make|cast|use))\b"
_NOT_IN_A_NAME = word_set("its his her in with on against creature target")
# Each of these has the same meaning as a wording that the patterns below know.
_REWORDINGS = tuple(
    (re.compile(wording), usual)
    for wording, usual in {
        r",? and (?=(?:its|his|her) mount )": ". if mounted, ",
        r",? or (?=makes [a-z ]+ a grappled creature)": ". if grappling, ",
        r",? and (?=(?:may|can) use a bonus action)|, and (?=(?:it|he|she) can (?:replace|use [a-z ]+ instead of)"
        r"|\w+ of them can be replaced)": ". ",
        r", (?=or (?:if [^,.]*, it makes|[^,.]* (?:if (?!avail|able|it can|it's|it is av|recharged)"
        r"|on a prone)))": ". ",
        r", (?:and (?:it|he|she) makes|as well as)\b": ". it also makes",
        r"(?<=\. )one or more(?= [a-z]+ attacks can be replaced)": "any",
        r"\bforgo ([^.]*?) to use\b": r"replace \1 with",
        r"(?<=attacks); (?=\w+ with)": ": ",
        r"\buses (?:its|his|her) [a-z]+ to make\b": "makes",
        r"(\b(?:one|two|three) with) an?\b(?! different)": r"\1",
        r"(\b(?:replaced?|which can be) [^.]*) instead(?=\.|$)": r"\1",
        r", any of which can be (?:made )?with(?: either)?": " using",
        r"\bor each one once\b": "or one of each",
        r"\bcan only make one ([a-z]+) attack per turn": r"can use its \1 only once",
        r"(?<=\. )((?:in place|instead) of [^,.]*?),? (?:it|he|she|the [a-z' -]+) can ([^.]*)": r"it can \2 \1",
        r"(?<=\. )(?:up to )?(\w+ (?:of (?:the|these|those) |[a-z]+ )?attacks?|\w+ of them)"
        r" can be replaced "
        r"(?:by|with)": r"it can replace \1 with",
        r", ([a-z' -]+?),? or (?:both|a combination (?:of them|thereof|of the two))(?=[.,]|$)": r" or \1",
        r", each of which can be (?!replaced)(?:an? )?([a-z' -]+ or )(?:an? )?": r" using \1",
        r"(?: and teleports)?,? (?:either )?(?:before or )?after (?:making |one of )?(?:the|these) attacks?"
        r"(?=\.|$)": "",
        r", all against the same target| with one of its weapons| that must have different targets": "",
        r"((?:^|\. )[^.,]* or [^.,]*),? and then makes\b": r"\1. it also makes",
        r"(?<=\. )before or after these attacks, (?:it|he|she|the [a-z ]+) (?=uses)": "it also ",
        r"(?<=replace )any number of": "any of",
        r"(?<=replace )one or both": "any of the",
        r"\bany or all of\b": "any of",
        r"^as an action, ": "",
        r" followed by ": " and ",
        r"(\battacks (?:twice|\w+ times) with) an? (?=(?:melee|ranged) weapon)": r"\1 ",
    }.items()
)
# A condition that a creature can meet for itself before a fight is taken as met.
_MET = re.compile(
    r",? ?\(?\b(?:if|when|provided)(?: (?:it|they|he|she|one|either)(?: is|'s| are)?)? (?:available|able|can|possible"
    r"|(?:has )?recharged|in the appropriate form)\b(?=[,)]|$| and| then)\)?"
    r"|^if (?:it|he|she) has an? [a-z ]+ drawn,?|^(?:if|when) (?:its|his|her) [a-z ]+ is (?:free|available),?"
    r"|^(?:if|when) [a-z ]+ is available,?(?= it)|^as an? [a-z ]+ creature,"
    r"|^if it is wielding an? [a-z]+,(?= it can also)"
    r"|^if (?:it|the [a-z]+) (?:isn't|is not) (?:flying|(?:attached to|grappling) a creature),"
    r"|^when (?:it|the [a-z ]+) uses multiattack,?| if it has an? [a-z ]+ available$"
)
_AFTER_A_HIT = re.compile(r"if (?:that|this|the)(?: attack)? hits,? (?:the [a-z ]+?|it) (?=can)")
# Such as "if both claws hit one creature" or "if it hits a target with two slams".
_AFTER_TWO_HITS = re.compile(r"if (?=[^,]{0,80}\b(?:both|two|2)\b)[^,]{0,80}\b(?:hits?|damage)\b")
# A sentence with these words may change the routine, so it is not just more about the effect of two hits.
_CHANGES_ROUTINE = re.compile(
    r"\b(?:replace|substitute|in place of|instead of|alternatively|(?<!can't )makes? [\w -]{1,40} attacks?)\b"
)
# No creature starts a fight in one of these states, so what they allow or forbid is not its usual routine.
_IN_A_PASSING_STATE = re.compile(
    r"\b(?:if|when|while) (?:(?!not\b|\w+n't|no\b)[\w'-]+ ){0,10}?"
    r"(?:grappl(?:ed|ing)|latched|mounted|riding|flying|bloodied|hits?|bites|raging|transformed|detached"
    r"|used|has cast|allied|(?:fewer|less) than half)\b"
    r"|\bagainst (?:[a-z]+ ){1,3}(?:restrained|grappled)\b|\b(?:against|on) a prone\b|^on a hit\b"
)
# This only adds to the usual routine, and only at times. A state such as "isn't flying" may be the usual one.
_MORE_AT_TIMES = re.compile(
    r"(?:if|when|while|for each|on a hit)\b(?![^,]*(?:n't|\bnot?\b|wielding|\bform))[^,]*, "
    r".*\b(?:can (?:also|replace|make an additional)|deals an extra)"
)
_ONLY_AN_OPTION = re.compile(
    r"or |it also\b|[a-z ]+ (?:can (?:also|substitute|replace)|makes \w+ additional)\b"
)
# Without these words or an attack's name, a later sentence cannot change which attacks are made, or how many.
_MAY_CHANGE_ATTACKS = re.compile(
    r"@|\b(?:makes?\b|twice|thrice|times|number|loses|only|can't|cannot|multiattack|to hit)|\bhit:"
    r"|\b(?:additional|another|more|extra|bonus)(?: \w+)? (?:attack|action)"
    r"|\b(?:it|he|she|then|also|can) attacks?\b|\battacks (?:with|again)"
)
_EVERY_TARGET = re.compile(
    r" (?:against )?(?:every|each) (?:hostile )?(?:target|creature) (?:in its spaces?|within its reach)"
)
_LIKE = re.compile(r"it can attack like (?P<forms>an? \w+(?: or an? \w+)?)(?: or (?P<rest>make .*))?")
# Among many enemies, it does not matter that two attacks must have different targets.
_TARGETS_ONLY = re.compile(
    r"(?:it|the [a-z]+) can't (?:make both [a-z ]*attacks? against the same target"
    r"|target the same creature with both attacks)"
    r"|no two [a-z ]*attacks can target the same creature|reroll the number of attacks [a-z' ]+"
    r"|it can't use its [a-z ]+ against a creature (?:restrained|grappled) by its [a-z]+"
    r"|(?:no creature can|a single creature can't) be (?:targeted by|the target of) more than one [a-z ]+ per turn"
)
_CONDITIONAL = re.compile(r"\b(?:if|when|while|until|unless|provided|can't|cannot|as long as)\b")
_CASTS = re.compile(
    rf"(?:{CHOICE} to )?\bcasts? .*?(?=,| and | or (?:\(|it\b|makes|uses)| in place| instead|$)"
)
_SWAPS = (
    re.compile(r"(?P<new>.*)\b(?:in place of|instead of)(?P<old>.*)"),
    re.compile(r"^(?:(?:it|he|she|can|may|also|then) )*replace\b(?P<old>.*?)\bwith\b(?P<new>.*)"),
    re.compile(r"^(?:(?:it|he|she|can|may|also|then) )*substitute\b(?P<new>.*?)\bfor\b(?P<old>.*)"),
)
_SWAP_CLAUSE = re.compile(
    r"(?:^|,? )(?P<old>\w+) of (?:which|them|these)[a-z ]* replaced? (?:with|by)(?P<new>.*)"
)
_LIMITS = (
    re.compile(
        rf"^(?:the )?(?P<codes>{_NAMES})(?: attack)? (?P<verb>can) be used only (?P<count>\d+) times per turn$"
    ),
    re.compile(
        r",? ?(?:but )?(?:only |no more than |at least )?(?P<count>\d+|neither|none)"
        r" of (?:which|them|these|those)(?: attacks)?"
        rf" (?P<verb>can|may|must|is)(?: be)?(?: made)?(?: with)?(?: its| his| her| 1| an?)?"
        rf" (?:(?P<codes>{_NAMES})|[a-z]+)(?: attacks?)?$"
    ),
    re.compile(
        rf",? ?(?:but )?(?:it )?(?P<verb>can) (?:only )?(?:use )?(?:its |his |her )?(?P<codes>{_NAMES})(?: attacks?)?"
        r"(?: only)? (?P<count>\d+) times(?P<each> each)?$"
    ),
)
_ONE_FOR_EACH = re.compile(rf"(?:1 )?({CHOICE})(?: 1 times| attack) (?:with each of its|per) ([a-z]+)")
_EQUAL_TO = re.compile(
    rf"a number of ({CHOICE}) attacks equal to the number of (\S+) it (?:currently )?(?:has|possesses)"
)
# Books often misquote one word of an attack's name, as "2 ice spear attacks" does of Spear.
_STRAY = r"(?!(?:melee|ranged|weapon|spell|attacks?|times|with|and|or|of|per)\b)[a-z]+"
_MISNAMED = re.compile(rf"(?<![@#])\b(\d+|both)(?: {_STRAY})? (@\d+)(?: {_STRAY}(?= attacks?\b|$))?(?![|\d])")
_WITH_A_LIMB = re.compile(
    rf"(@\d+ attacks?) (?:with|using) (?:its|his|her)(?: {_STRAY}){{1,2}}(?=,| or | and |$)"
)
_ONE_UNKNOWN_ATTACK = re.compile(rf"^(?:makes )?(\d+) (?:{_STRAY} attacks|attacks with its {_STRAY})$")
_ALL_DIFFERENT = re.compile(r",? each (?:1 )?with a different weapon$")


@dataclass(frozen=True)
class Step:
    """So many attacks, each with any of the choices."""

    count: int
    choices: tuple[AttackAction, ...]
    # Whether these must be melee attacks, so that a weapon cannot be thrown.
    melee_only: bool = False

    @property
    def best(self) -> AttackAction:
        return max(self.choices, key=lambda attack: (attack.harms, attack.melee, attack.static_damage))


@dataclass(frozen=True)
class Routine:
    steps: tuple[Step, ...]
    # The forms of a shapechanger that can use it. With none listed, every form can.
    forms: frozenset[str] = frozenset()

    def in_form(self, form: str) -> "Routine | None":
        """The routine with only the attacks that this form has, or None if the form cannot use it."""
        steps = tuple(
            replace(step, choices=tuple(attack for attack in step.choices if attack.limit.allows(form)))
            for step in self.steps
        )
        is_usable = all(step.choices for step in steps) and (not self.forms or form in self.forms)
        return Routine(steps) if is_usable else None

    @property
    def tally(self) -> Counter[AttackAction]:
        counts: Counter[AttackAction] = Counter()
        for step in self.steps:
            counts[step.best] += step.count
        return counts


class Multiattack:
    """Gathers routines from prose. `others` are the names of the actions that make no attack roll."""

    def __init__(
        self, attacks: Sequence[AttackAction], others: Sequence[str], traits: str = "", owner: str = ""
    ) -> None:
        self._owner = owner
        self.attacks, self.others, self._traits = attacks, [SPELLCASTING, *others], traits
        self.names = action_names(tuple(attack.name for attack in attacks), tuple(self.others))
        self.routines: list[Routine] = []
        self.remarks = Remarks()
        # The other actions that it can take in the same turn as its attacks.
        self.alongside: list[str] = []

    def read(self, text: str, forms: frozenset[str] = frozenset()) -> None:
        """`text` is plain text, and `forms` are those that have this Multiattack."""
        if self._owner:  # A name such as "Mr. Dory" would be taken for other words.
            opening = f"{plain(self._owner)} makes"
            text = text.replace(f"the {opening}", opening).replace(opening, "it makes")
        text = _reworded(self._without_own_name(text))
        if crowd := _EVERY_TARGET.search(text):
            self.remarks.left_out.append("Multiattack (more targets)")
            text = text.replace(crowd[0], "")
        sentences = list(filter(None, re.split(r"\.(?: |$)|; (?=in [a-z ]+ form)", text)))
        while sentences:
            sentence = sentences.pop(0)
            if self.routines and _AFTER_TWO_HITS.match(sentence) and not _CHANGES_ROUTINE.search(sentence):
                effect = [sentence]
                while sentences and not _CHANGES_ROUTINE.search(sentences[0]):
                    effect.append(sentences.pop(0))
                self._name_effect(effect)
                continue
            form, is_first = _FORM.match(sentence), not (self.routines or self.alongside)
            words = sentence[form.end() :].replace("instead makes", "makes") if form else sentence
            if self._needs_a_state(words):
                self.remarks.unused("Multiattack", sentence)
                self.remarks.left_out.append("Multiattack (conditional part)")
            elif not self._understands(words, forms_in(form[1]) if form else forms):
                is_aside = not is_first and self._changes_no_attack(words)
                (self.remarks.unused if is_aside else self.remarks.partly_used)("Multiattack", sentence)
                self.remarks.left_out.append("Multiattack (in part)")
            del self.routines[MOST_ROUTINES:]

    def _without_own_name(self, text: str) -> str:
        """Writes "it" for a monster whose name is in an action's, as Wrath's is in Rod of Wrath."""
        own = own_words(self._owner)
        actions = plain(", ".join([*(attack.name for attack in self.attacks), *self.others]))
        if not any(word[:4] in actions for word in own):
            return text
        word = f"(?:{'|'.join(map(re.escape, sorted(own)))})"
        name = rf"(?:the )?{word}(?:,? {word})*"

        def pronoun(found: re.Match[str]) -> str:
            is_an_action = f"{found[0].removeprefix('the ')} {found['next']}" in actions
            if is_an_action or self.names.coded(found[0]) == found[0]:
                return found[0]
            return "its" if found[0].endswith("'s") else "it"

        return re.sub(
            rf"(?:\b{name}'s|(?:^|(?<=\. )){name}(?= (?!attacks)[a-z]+s\b)|\b{name}(?= {_ITS_VERB}))"
            r"(?= (?P<next>\w+))",
            pronoun,
            text,
        )

    def _changes_no_attack(self, sentence: str) -> bool:
        """Whether a sentence that was not understood leaves the attacks as they are, as a teleport does."""
        text = self.names.coded(sentence)
        # To give up an attack for anything but another attack never makes a stronger routine.
        if swap := _SWAPS[1].search(text):
            return "@" not in swap["new"] and "attack" not in swap["new"].replace("shove attack", "")
        return " " in text and not _MAY_CHANGE_ATTACKS.search(text)

    def _needs_a_state(self, sentence: str) -> bool:
        """Whether the whole sentence holds only at times, as "if it is mounted, its mount can attack" does."""
        if self.routines and re.search(
            r"can't use multiattack after|^(?:may|can) use a bonus action", sentence
        ):
            return True
        if self.routines and _MORE_AT_TIMES.match(sentence) and not _MET.match(sentence):
            return not _AFTER_A_HIT.match(sentence)
        state = _IN_A_PASSING_STATE.search(sentence)
        if not state or _AFTER_A_HIT.match(sentence):
            return False
        return not state.start() or bool(self.routines and _ONLY_AN_OPTION.match(sentence))

    def _name_effect(self, sentences: list[str]) -> None:
        """What follows two hits is left out as a hit's own effects are."""
        passage = Passage(". ".join(sentences), self._owner)
        passage.use(0, sentences[0].find(",") + 1)
        effects = ["conditional damage"] if rolls_in(passage.text) else []
        effects += passage.left_out("Multiattack", self.remarks)
        self.remarks.left_out += with_remarks(
            "Multiattack", [f"{', '.join(dict.fromkeys(effects))} after two hits"]
        )

    def _understands(self, sentence: str, forms: frozenset[str]) -> bool:
        sentence = _MET.sub("", sentence).strip().removeprefix("or ")
        if follow_up := _AFTER_A_HIT.match(sentence):
            self.remarks.left_out.append("Multiattack (needs an earlier hit)")
            self.remarks.notices.append(
                "an attack in its Multiattack needs an earlier hit, but is always counted."
            )
            sentence = "also " + re.sub(r" against .*", "", sentence[follow_up.end() :])
        if _TARGETS_ONLY.fullmatch(sentence):
            return True
        if _CONDITIONAL.match(sentence):
            return False
        if like := _LIKE.fullmatch(sentence):
            lent = [one for one in self.routines if one.forms & forms_in(like["forms"])]
            self.routines += [replace(routine, forms=forms) for routine in lent]
            return bool(lent) and (not like["rest"] or self._understands(like["rest"], forms))
        subject = self._subject_end(sentence)
        is_addition = re.search(r"^(?!alternat)(?:and|.*\b(?:also|then|in addition))\b", sentence)
        text = self._coded(sentence[subject:])
        self._note_alongside(text)
        if not self.routines:
            return self._add_routines(text, forms)
        if _CONDITIONAL.search(text):
            return False
        if swap := _SWAP_CLAUSE.match(text) or next(filter(None, (one.search(text) for one in _SWAPS)), None):
            return self._swap(swap["old"], swap["new"])
        if "only" in text and (limit := _limit_in(text)) and not limit.start():
            self.routines = [self._limited(routine, limit) for routine in self.routines]
            return True
        if is_addition and forms == self.routines[-1].forms:
            return self._extend(text)
        if is_addition and not self.routines[-1].forms:
            return False
        return self._add_routines(text, forms)

    def _subject_end(self, sentence: str) -> int:
        """Where the words that only name the monster end. Any other opening is left for the list's reader."""
        subject = _SUBJECT.match(sentence)
        if not subject or " can be used " in sentence:
            return 0
        opening = subject[0].replace("the creature ", "")
        words = [word for word in words_in(opening).split() if word not in own_words(self._owner)]
        is_name = is_description(" ".join(words)) and _NOT_IN_A_NAME.isdisjoint(words)
        return subject.end() if is_name else 0

    def _coded(self, text: str) -> str:
        """Writes each action's name as its code, and each count in figures."""
        text = re.sub(
            r"\((?:[ab]|[a-z ]+ form(?: only)?|level \d version|see [a-z ]+|recharge [-\d]+|at.will spells only)\)",
            "",
            text,
        )
        text = _CASTS.sub("uses #0", self.names.coded(re.sub(r"\b(?:an? |one )?uses? of\b", "", text)))
        text = re.sub(r"[a-z]+", lambda word: _NUMBERS.get(word[0], word[0]), text)
        text = _ONE_FOR_EACH.sub(r"as many \1 attacks as it has \2", text)
        # What makes no attack roll is not part of the routine, so a condition on it changes nothing.
        text = re.sub(r"(#\d+) (?:if [^,@]*|with 1 of these attacks)$", r"\1", text)
        text = _EQUAL_TO.sub(r"as many \1 attacks as it has \2", text)
        text = _WITH_A_LIMB.sub(r"\1", text)
        text = _MISNAMED.sub(r"\1 \2", text.replace("a grapple attack or ", ""))
        if len(self.attacks) == 1:
            text = _ONE_UNKNOWN_ATTACK.sub(r"\1 @0", text)
        if each := re.search(rf"as many ({_NAMES}) attacks as it (?:currently )?has ([a-z]+|{CHOICE})", text):
            # The parts that are counted may share the attack's name, as legs and Leg do.
            part = next((attack.name.lower() for attack in self._named(each[2])), each[2])
            parts = re.search(
                rf"\b(?:has|with) (\d{{1,3}}|{'|'.join(CARDINALS)})(?: [a-z]+)? {re.escape(part)}",
                self._traits,
            )
            text = text.replace(
                each[0], f"{_NUMBERS.get(parts[1], parts[1])} {each[1]}" if parts else "unknown"
            )
        text = re.sub(r"\b(\d{1,2})d(\d{1,2})(?: ?\+ ?(\d{1,2}))?(?= @| attacks)", self._mean_count, text)
        return " ".join(re.sub(r"\b(?:an?|a single) (?=[@#]|melee|ranged|weapon|attack)", "1 ", text).split())

    def _mean_count(self, dice: re.Match[str]) -> str:
        count = int(dice[1]) * (int(dice[2]) + 1) // 2 + int(dice[3] or 0)
        self.remarks.notices.append(f"its {dice[0]} attacks count as {count}, the mean rounded down.")
        return str(count)

    def _add_routines(self, text: str, forms: frozenset[str]) -> bool:
        clause = _SWAP_CLAUSE.search(text)
        limit = _limit_in(text) if re.search(r"\b(?:only|of)\b", text) else None
        different = _ALL_DIFFERENT.search(text)
        ending = clause or limit or different
        listed = read_list(text[: ending.start()] if ending else text)
        if listed.in_doubt and any(routine.forms == forms for routine in self.routines):
            return False
        routines = [Routine(steps, forms) for terms in listed.alternatives if (steps := self._steps(terms))]
        if limit:
            routines = [self._limited(routine, limit) for routine in routines]
        self.routines += map(_all_different, routines) if different else routines
        in_doubt = listed.in_doubt or (limit and not limit["codes"])
        return (not clause or self._swap(clause["old"], clause["new"])) and not in_doubt

    def _steps(self, terms: list[Term]) -> tuple[Step, ...]:
        return tuple(
            Step(term.count, choices, "melee" in term.kinds)
            for term in terms
            if term.count and (choices := self._choices(term))
        )

    def _choices(self, term: Term) -> tuple[AttackAction, ...]:
        """An attack that must recharge, or needs a grappled target or the like, is never part of a routine."""
        if term.unknown_words and not term.codes:
            return ()
        of_kind = [attack for attack in self.attacks if _is_of_kind(attack, term.kinds)]
        fitting = self._named(" ".join(term.codes)) if term.codes else of_kind
        return tuple(attack for attack in fitting if attack.always_ready)

    def _named(self, text: str) -> tuple[AttackAction, ...]:
        places = dict.fromkeys(int(place) for place in re.findall(r"@(\d{1,3})", text))
        return tuple(self.attacks[place] for place in places if place < len(self.attacks))

    def _note_alongside(self, text: str) -> None:
        places = map(int, re.findall(r"#(\d{1,3})", text))
        self.alongside += [self.others[place] for place in places if place < len(self.others)]

    def _extend(self, text: str) -> bool:
        """Adds attacks to each routine of their own kind, melee or ranged."""
        listed = read_list(text.replace("in addition", ""))
        if listed.in_doubt:
            return False
        if extras := [steps for terms in listed.alternatives if (steps := self._steps(terms))]:
            kinds = {routine.steps[0].best.melee for routine in self.routines}
            self.routines = [
                replace(routine, steps=routine.steps + extra)
                if len(kinds) == 1 or routine.steps[0].best.melee == extra[0].best.melee
                else routine
                for routine in self.routines
                for extra in extras
            ]
        return True

    def _swap(self, old: str, new: str) -> bool:
        """Adds the routines in which the old attacks give way to the new."""
        taken = read_list(new)
        given = read_list(re.sub(r"\b(?:all|each|these|those|them)\b", "", old) + " ")
        if taken.in_doubt or given.in_doubt:
            return False
        counted = re.search(_COUNT, old)
        each_for_one = not counted and re.search(r"\b(?:any|each|either)\b", old)
        takes_all = not counted and re.search(r"\b(?:all|both|attacks)\b", old)
        kinds = tuple(kind for kind in ("melee", "ranged") if kind in old)
        replaceable = self._named(old) or [attack for attack in self.attacks if _is_of_kind(attack, kinds)]
        for steps in map(self._steps, taken.alternatives):
            if not steps:
                continue
            for routine in list(self.routines):
                most = sum(step.count for step in routine.steps if step.best in replaceable)
                count = most if each_for_one or takes_all else int(counted[0]) if counted else 1
                if 0 < count <= most:
                    added = steps * count if each_for_one else steps
                    kept = _without_weakest(routine.steps, replaceable, count)
                    self.routines.append(replace(routine, steps=kept + added))
        return True

    def _limited(self, routine: Routine, limit: re.Match[str]) -> Routine:
        """Applies "only one of which can be a bite", or "one of which must be a bite", to the last step."""
        *earlier, step = routine.steps
        named = self._choices(Term(1, tuple(re.findall(CODE, limit["codes"])))) if limit["codes"] else ()
        count = min(int(limit["count"]), step.count) if limit["count"].isdecimal() else 0
        others = tuple(attack for attack in step.choices if attack not in named)
        if limit["verb"] in ("must", "is"):
            steps = [Step(step.count - count, step.choices), Step(count, named)]
        elif limit.groupdict().get("each"):
            each = [Step(count, (*others, attack)) for attack in named][: step.count // max(count, 1)]
            steps = [Step(step.count - count * len(each), others), *each]
        else:
            steps = [Step(step.count - count, others), Step(count, others + named)]
        usable = [replace(one, melee_only=step.melee_only) for one in steps if one.count and one.choices]
        return replace(routine, steps=(*earlier, *usable)) if usable else routine


@lru_cache(maxsize=1024)
def _reworded(text: str) -> str:
    for wording, usual in _REWORDINGS:
        text = wording.sub(usual, text)
    return text


def _limit_in(text: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.search(text) for pattern in _LIMITS)), None)


def _is_of_kind(attack: AttackAction, kinds: tuple[str, ...]) -> bool:
    fits = {
        "melee": attack.melee,
        "ranged": attack.ranged,
        "spell": attack.is_spell,
        "weapon": not attack.is_spell,
    }
    return all(fits[kind] for kind in kinds)


def _without_weakest(
    steps: tuple[Step, ...], replaceable: Sequence[AttackAction], count: int
) -> tuple[Step, ...]:
    counts = [step.count for step in steps]
    for place, step in sorted(enumerate(steps), key=lambda pair: pair[1].best.static_damage):
        if step.best in replaceable:
            given_up = min(count, step.count)
            counts[place] -= given_up
            count -= given_up
    return tuple(replace(step, count=left) for left, step in zip(counts, steps, strict=True) if left)


def _all_different(routine: Routine) -> Routine:
    *earlier, step = routine.steps
    ranked = sorted(step.choices, key=lambda attack: (not attack.melee, -attack.static_damage))
    return replace(
        routine, steps=(*earlier, *(Step(1, (attack,), step.melee_only) for attack in ranked[: step.count]))
    )
