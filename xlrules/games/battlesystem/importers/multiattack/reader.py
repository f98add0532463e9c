"""The routines that a Multiattack allows. Each of its sentences is understood, or quoted in a notice."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from xlrules.games.battlesystem.importers.attacks import AttackAction
from xlrules.games.battlesystem.importers.multiattack.action_names import CODE, action_names
from xlrules.games.battlesystem.importers.multiattack.attack_lists import AttackList, Term, read_list
from xlrules.games.battlesystem.importers.multiattack.coding import NAMES, coded
from xlrules.games.battlesystem.importers.multiattack.provisos import (
    AFTER_A_HIT,
    AFTER_TWO_HITS,
    CHANGES_ROUTINE,
    CONDITIONAL,
    MAY_CHANGE_ATTACKS,
    MET,
    TARGETS_ONLY,
    needs_a_state,
)
from xlrules.games.battlesystem.importers.multiattack.rewording import reworded, without_own_name
from xlrules.games.battlesystem.importers.multiattack.routines import (
    Routine,
    Step,
    all_different,
    without_weakest,
)
from xlrules.games.battlesystem.importers.passage import Passage
from xlrules.games.battlesystem.importers.stat_block import SPELLCASTING
from xlrules.games.battlesystem.importers.vocabulary import is_description, own_words, word_set, words_in
from xlrules.games.battlesystem.importers.wording import Remarks, forms_in, rolls_in, with_remarks

MOST_ROUTINES = 50

_COUNT = r"(?<![\w@#])\d{1,3}\b"
_FORM = re.compile(r"(?:(?:while|when|if)(?: (?:it|he|she) is)? )?in ([a-z ,]{1,40}?) forms?\b,? ?")
_SUBJECT = re.compile(
    r"(?:alternat(?:iv)?ely, )?(?:(?!\b(?:then|and|or)\b)[^\d,:])+? "
    r"(?=(?:then |also |either |first )?(?:makes?|takes|can|may|uses)\b|\w+s (?:once|twice)"
    r"|attacks (?:with|once|twice|\w+ times|\w+ different))"
)
_NOT_IN_A_NAME = word_set("its his her in with on against creature target")
_EVERY_TARGET = re.compile(
    r" (?:against )?(?:every|each) (?:hostile )?(?:target|creature) (?:in its spaces?|within its reach)"
)
_LIKE = re.compile(r"it can attack like (?P<forms>an? \w+(?: or an? \w+)?)(?: or (?P<rest>make .*))?")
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
        rf"^(?:the )?(?P<codes>{NAMES})(?: attack)? (?P<verb>can) be used only (?P<count>\d+) times per turn$"
    ),
    re.compile(
        r",? ?(?:but )?(?:only |no more than |at least )?(?P<count>\d+|neither|none)"
        r" of (?:which|them|these|those)(?: attacks)?"
        rf" (?P<verb>can|may|must|is)(?: be)?(?: made)?(?: with)?(?: its| his| her| 1| an?)?"
        rf" (?:(?P<codes>{NAMES})|[a-z]+)(?: attacks?)?$"
    ),
    re.compile(
        rf",? ?(?:but )?(?:it )?(?P<verb>can) (?:only )?(?:use )?(?:its |his |her )?(?P<codes>{NAMES})(?: attacks?)?"
        r"(?: only)? (?P<count>\d+) times(?P<each> each)?$"
    ),
)
_ALL_DIFFERENT = re.compile(r",? each (?:1 )?with a different weapon$")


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
        # Those of them that are a whole turn by themselves, as in "or it uses Howl twice".
        self.alone: list[str] = []
        # How often a turn surely allows each of them, and those that it may allow more than once.
        self.uses_a_turn: Counter[str] = Counter()
        self.repeated: list[str] = []

    def read(self, text: str, forms: frozenset[str] = frozenset()) -> None:
        """`text` is plain text, and `forms` are those that have this Multiattack."""
        text = reworded(without_own_name(text, self._owner, self.names))
        if crowd := _EVERY_TARGET.search(text):
            self.remarks.left_out.append("Multiattack (more targets)")
            text = text.replace(crowd[0], "")
        sentences = list(filter(None, re.split(r"\.(?: |$)|; (?=in [a-z ]+ form)", text)))
        while sentences:
            sentence = sentences.pop(0)
            if self.routines and AFTER_TWO_HITS.match(sentence) and not CHANGES_ROUTINE.search(sentence):
                effect = [sentence]
                while sentences and not CHANGES_ROUTINE.search(sentences[0]):
                    effect.append(sentences.pop(0))
                self._name_effect(effect)
                continue
            form, is_first = _FORM.match(sentence), not (self.routines or self.alongside)
            words = sentence[form.end() :].replace("instead makes", "makes") if form else sentence
            if needs_a_state(words, bool(self.routines)):
                self.remarks.unused("Multiattack", sentence)
                self.remarks.left_out.append("Multiattack (conditional part)")
            # A colon at the end promises a list that is not there.
            elif not self._understands(words, forms_in(form[1]) if form else forms) or words.endswith(":"):
                is_aside = not is_first and self._changes_no_attack(words)
                (self.remarks.unused if is_aside else self.remarks.partly_used)("Multiattack", sentence)
                self.remarks.left_out.append("Multiattack (in part)")
            del self.routines[MOST_ROUTINES:]

    def _changes_no_attack(self, sentence: str) -> bool:
        """Whether a sentence that was not understood leaves the attacks as they are, as a teleport does."""
        text = self.names.coded(sentence)
        # To give up an attack for anything but another attack never makes a stronger routine.
        if swap := _SWAPS[1].search(text):
            return "@" not in swap["new"] and "attack" not in swap["new"].replace("shove attack", "")
        return " " in text and not MAY_CHANGE_ATTACKS.search(text)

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
        sentence = MET.sub("", sentence).strip().removeprefix("or ")
        if follow_up := AFTER_A_HIT.match(sentence):
            self.remarks.left_out.append("Multiattack (needs an earlier hit)")
            self.remarks.notices.append(
                "an attack in its Multiattack needs an earlier hit, but is always counted."
            )
            sentence = "also " + re.sub(r" against .*", "", sentence[follow_up.end() :])
        if TARGETS_ONLY.fullmatch(sentence):
            return True
        if CONDITIONAL.match(sentence):
            return False
        if like := _LIKE.fullmatch(sentence):
            lent = [one for one in self.routines if one.forms & forms_in(like["forms"])]
            self.routines += [replace(routine, forms=forms) for routine in lent]
            return bool(lent) and (not like["rest"] or self._understands(like["rest"], forms))
        subject = self._subject_end(sentence)
        is_addition = re.search(r"^(?!alternat)(?:and|.*\b(?:also|then|in addition))\b", sentence)
        text = coded(sentence[subject:], self.names, self._traits, self.remarks)
        self._note_alongside(text)
        if not self.routines:
            return self._add_routines(text, forms)
        if CONDITIONAL.search(text):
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
        self.routines += map(all_different, routines) if different else routines
        if not (listed.in_doubt or clause):
            sole = (terms[0].codes for terms in listed.alternatives if len(terms) == 1)
            self.alone += [name for codes in sole if len(codes) == 1 for name in self._others_in(codes[0])]
        self._note_uses(listed, is_sure=not (limit or different or forms))
        in_doubt = listed.in_doubt or (limit and not limit["codes"])
        return (not clause or self._swap(clause["old"], clause["new"])) and not in_doubt

    def _steps(self, terms: list[Term]) -> tuple[Step, ...]:
        if any(term.reach == "ranged" for term in terms) and not any(one.ranged for one in self.attacks):
            self.remarks.left_out.append("Multiattack (ranged attacks that are not printed)")
        return tuple(
            Step(term.count, choices, term.reach)
            for term in terms
            if term.count and (choices := self._choices(term))
        )

    def _choices(self, term: Term) -> tuple[AttackAction, ...]:
        """An attack that must recharge, or needs a grappled target or the like, is never part of a routine."""
        if term.unknown_words and not term.codes:
            return ()
        of_kind = [attack for attack in self.attacks if _is_of_kind(attack, term.kinds)]
        # A cantrip takes a whole action, unless the Multiattack names it.
        of_kind = [attack for attack in of_kind if not attack.limit.is_cantrip] or of_kind
        fitting = self._named(" ".join(term.codes)) if term.codes else of_kind
        return tuple(attack for attack in fitting if attack.always_ready)

    def _named(self, text: str) -> tuple[AttackAction, ...]:
        return tuple(self.attacks[place] for place in self.names.places(text))

    def _others_in(self, text: str) -> list[str]:
        places = map(int, re.findall(r"#(\d{1,3})", text))
        return [self.others[place] for place in places if place < len(self.others)]

    def _note_alongside(self, text: str) -> None:
        self.alongside += self._others_in(text)
        if repeated := re.search(r"#(\d{1,3}) [2-9] times|\b[2-9] #(\d{1,3})", text):
            self.repeated += self.others[int(repeated[1] or repeated[2]) :][:1]

    def _note_uses(self, listed: AttackList, times: int = 1, is_sure: bool = True) -> None:
        """Notes how often each action with no attack roll is used, if the whole list is taken so many times."""
        for term in (term for terms in listed.alternatives for term in terms if term.count * times > 1):
            names = self._others_in(" ".join(term.codes))
            self.repeated += names
            if is_sure and not listed.in_doubt:
                self.uses_a_turn |= Counter(dict.fromkeys(names, term.count * times))

    def _extend(self, text: str) -> bool:
        """Adds attacks to each routine of their own kind, melee or ranged."""
        listed = read_list(text.replace("in addition", ""))
        if listed.in_doubt:
            return False
        self._note_uses(listed)
        self.alone.clear()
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
        most_of_each = [_count_of(replaceable, routine) for routine in self.routines]
        self._note_uses(taken, max(most_of_each) if each_for_one else 1)
        for steps in map(self._steps, taken.alternatives):
            if not steps:
                continue
            for routine in list(self.routines):
                most = _count_of(replaceable, routine)
                count = most if each_for_one or takes_all else int(counted[0]) if counted else 1
                if 0 < count <= most:
                    added = steps * count if each_for_one else steps
                    kept = without_weakest(routine.steps, replaceable, count)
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
        usable = [replace(one, kind=step.kind) for one in steps if one.count and one.choices]
        return replace(routine, steps=(*earlier, *usable)) if usable else routine


def _count_of(attacks: Sequence[AttackAction], routine: Routine) -> int:
    return sum(step.count for step in routine.steps if step.best in attacks)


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
