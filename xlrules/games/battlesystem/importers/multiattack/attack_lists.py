"""Reads a list such as "makes 1 @0 attack and 2 @1 attacks, or uses @2 twice", whose names are in code."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from xlrules.games.battlesystem.importers.multiattack.action_names import CHOICE

_VERB = re.compile(
    r"\b(?:makes?|uses?|throws?|hurls?|fires?|takes?)\b|(?:^ ?|(?<=, )|(?<=\band )|(?<=\bor )|(?<=\bthen )|(?<=\bcan )"
    r"|(?<=\bit ))attacks?\b"
)
# These words change neither the number of attacks nor their kind.
_FILLER = re.compile(
    r"\b(?:(?:against|at) (?:\d+ |an? |the )?(?:different|separate|same|single)? ?(?:target|creature)s?(?=,|$| and| or)"
    r"|\d+ different (?:target|creature)s"
    r"|(?:in )?any combination(?: of)?|up to|attacks?|its|his|her|their|it|he|she|they|the|with|using|can|may|either"
    r"|also|other|additional|extra|any|alternatively|first|both|to|of|an?|actions?|abilit(?:y|ies)"
    r"|(?<=\d )trait|(?<=\d of )those|each round$)\b"
)
_CONDITION = re.compile(r"\b(?:if|when|while|provided|unless|against|per|for|but|depending|as long as)\b")
_NEW_VERB = ", verb"
_KINDS = ("melee", "ranged", "weapon", "spell")


@dataclass(frozen=True)
class Term:
    """So many attacks, each with any of `codes`. With no codes, any attack of the `kinds` will do."""

    count: int
    codes: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    # How many of its words were not understood. With any, having no codes does not mean any attack.
    unknown_words: int = 0
    # What joins it to the term before: "and", "or", "or else" (with a comma or a verb), ",", ", verb" or ":".
    joint: str = ""

    @property
    def reach(self) -> str:
        """Gives "melee" or "ranged" if its attacks must be that, or else ""."""
        return next((kind for kind in self.kinds if kind in _KINDS[:2]), "")


@dataclass
class AttackList:
    """Each alternative is a whole routine."""

    alternatives: list[list[Term]] = field(default_factory=list)
    # Whether some words were not used, or could be read in two ways.
    in_doubt: bool = False


@lru_cache(maxsize=1024)
def read_list(text: str) -> AttackList:
    """Many monsters share a coded sentence, so they share its result, which no caller may change."""
    listed = AttackList()
    any_combination = "combination" in text
    text, *condition = _CONDITION.split(_FILLER.sub(" ", _VERB.sub("!", _of_each(text))), maxsplit=1)
    terms = _terms(_counts_first(text, any_combination), listed)
    if condition:
        listed.in_doubt = True
        terms = terms[:-1] or terms
    listed.alternatives = _alternatives(_without_commas(terms), listed)
    return listed


def _of_each(text: str) -> str:
    """Spells out "once with each of its launchers" and "a touch against 2 different creatures"."""
    text = re.sub(r",? +but no more than 1 against each target$", "", text)
    # A mix of the other alternatives cannot beat them all.
    text = re.sub(r"\bor \d+ of each\b", "or 0 attacks", text)
    text = re.sub(
        rf"^makes 1 ({CHOICE}) attack against (?:each of )?(\d+)(?= different)", r"\2 \1 against", text
    )
    return re.sub(
        r"(\d+)(?: times| attacks?)? with each(?: of)?(?: its| his| her| their)?(?: different)?"
        r" (@\d+(?:\|@\d+)+)",
        lambda each: " and ".join(f"{each[1]} {code}" for code in each[2].split("|")),
        text,
    )


def _counts_first(text: str, any_combination: bool) -> str:
    """Joins the names that are choices, and puts each count before what it counts."""
    text = " ".join(re.sub(r"[,;:!]", r" \g<0> ", re.sub(r"(?<![a-z])-|-(?![a-z])|\(", ":", text)).split())
    text = re.sub(r"\b(melee|ranged) or (?:melee|ranged)\b", "weapon", text.replace(")", ""))
    text = re.sub(rf"({CHOICE})(?: \1\b)+", r"\1", text)
    # In "2 swords or hurls flame 2 times", each name has its own count, so the names are not one choice.
    text = re.sub(rf"(\d {CHOICE} or) ({CHOICE}) (\d+) times", r"\1 \3 \2", text)
    joints = "(?:or|and)" if any_combination else "or"
    text = re.sub(
        rf"{CHOICE}(?:(?: ,)? {CHOICE})*(?:(?: ,)? {joints} {CHOICE})+",
        lambda choices: "|".join(re.findall(CHOICE, choices[0])),
        text,
    )
    text = re.sub(rf"(?<!\d )({CHOICE}) (\d+) times(?! [@#])", r"\2 \1", text)
    return text.replace(" times", "")


def _terms(text: str, listed: AttackList) -> list[Term]:
    terms: list[Term] = []
    between: list[str] = []
    for word in text.split():
        if word in ("and", "then", "plus", "or", ",", ";", ":", "!"):
            between.append(word)
            continue
        last = terms[-1] if terms else None
        # Names may follow their count after a comma, as in "2 attacks, using its claws".
        continues = last and not last.codes and not last.unknown_words and set(between) <= {","}
        is_name = bool(re.fullmatch(CHOICE, word))
        if word.isdecimal():
            # A count straight after a bare count can only be a part of it.
            is_a_part = last and not (last.codes or last.unknown_words or between)
            terms.append(Term(int(word[:3]), joint=":" if is_a_part else _joint(between)))
        elif not last or (between and not continues) or (is_name and last.codes):
            if is_name and word[0] == "@" and last and last.count > 1 and between == ["and"]:
                listed.in_doubt = True  # "2 attacks with its bite and claws" may be two attacks or three.
            terms.append(_with(Term(1, joint=_joint(between)), word, is_name))
        else:
            terms[-1] = _with(last, word, is_name)
        between = []
    # An "or" at the end offers something that was taken for filler.
    listed.in_doubt |= "or" in between or any(term.unknown_words for term in terms)
    # One unknown word may only describe the attack, but more are likely to be about something else.
    return [replace(term, codes=()) if term.unknown_words > 1 else term for term in terms]


def _with(term: Term, word: str, is_name: bool) -> Term:
    if is_name:
        return replace(term, codes=tuple(word.split("|")))
    if word in _KINDS:
        return replace(term, kinds=(*term.kinds, word))
    return replace(term, unknown_words=term.unknown_words + 1)


def _joint(between: list[str]) -> str:
    if "or" in between:
        return "or" if len(between) == 1 else "or else"
    if ":" in between:
        return ":"
    if {"and", "then", "plus"} & set(between):
        return "and"
    return _NEW_VERB if "," in between and "!" in between else ","


def _without_commas(terms: list[Term]) -> list[Term]:
    """A comma means whichever of "and" and "or" comes next. One before a verb looks past an "and" for an "or"."""
    joined: list[Term] = []
    following = "and"
    for term in reversed(terms):
        if term.joint == _NEW_VERB and any(later.joint == "or else" for later in joined):
            term = replace(term, joint="or else")
        elif term.joint in (",", _NEW_VERB):
            term = replace(term, joint="or else" if following.startswith("or") else "and")
        following = term.joint
        joined.append(term)
    return joined[::-1]


def _alternatives(terms: list[Term], listed: AttackList) -> list[list[Term]]:
    runs: list[list[Term]] = []
    for term in terms:
        if not runs or term.joint.startswith("or"):
            runs.append([])
        runs[-1].append(term)
    alternatives: list[list[Term]] = []
    total = None
    for run in runs:
        stated, run = _without_total(run)
        total = stated or total
        if alternatives and not stated and _replaces_last(run, alternatives[-1], total):
            run = alternatives[-1][:-1] + run
        elif stated and _size(run) != stated:
            listed.in_doubt = True
        elif (
            _size(run[1:])
            and alternatives
            and run[0].joint == "or"
            and [term.count for term in alternatives[-1]] == [run[0].count]
        ):
            listed.in_doubt = True  # In "2 claws or 2 spears and 1 bite", the bite may go with both.
        alternatives.append(run)
    return alternatives


def _without_total(run: list[Term]) -> tuple[int | None, list[Term]]:
    """In "3 attacks: 1 with its bite and 2 with its claws", the 3 only adds up the others."""
    for place, term in enumerate(run[:-1]):
        rest = run[place + 1 :]
        if not term.codes and (rest[0].joint == ":" or (term.count == _size(rest) and len(rest) > 1)):
            if len(rest) == 1 and rest[0].count == 1 and len(rest[0].codes) > 1:
                rest = [replace(rest[0], count=term.count)]
            if term.reach:
                rest = [replace(one, kinds=one.kinds or (term.reach,)) for one in rest]
            return term.count, run[:place] + rest
    return None, run


def _replaces_last(run: list[Term], before: list[Term], total: int | None) -> bool:
    """In "1 with its bite and 1 with its claws or 1 with its spear", the bite stays."""
    if len(before) < 2 or len(run) > 1 or "ranged" in run[0].kinds:
        return False
    if total:
        return _size(run) != total and _size(before[:-1] + run) == total
    return run[0].joint == "or" and run[0].count == before[-1].count


def _size(run: list[Term]) -> int:
    return sum(term.count for term in run if not term.codes or term.codes[0][0] == "@")
