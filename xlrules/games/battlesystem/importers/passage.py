"""Keeps account of an action's words. What a reader does not use is named if it is a condition, or else quoted."""

import re
from collections.abc import Iterator

from xlrules.games.battlesystem.importers.vocabulary import (
    EFFECTS,
    JOINING,
    is_certain,
    is_condition,
    only,
    words_in,
)
from xlrules.games.battlesystem.importers.wording import (
    SOMETIMES,
    TYPE,
    FoundSave,
    Remarks,
    rolls_in,
    sentence_start,
)

IN_PART = "in part"
SOME_CREATURES = "only some creatures"
OTHER_EFFECT = "other effect"

_SENTENCE = re.compile(r"(?:[^.]+|\.(?! |$))+")
_NEXT_CLAUSE = re.compile(
    r"\b(?:and|or|plus|then|as the(?! \w+ spell))\b|, (?:is|be|becomes?|drops?|falls?|it|the)\b|;|\.(?: |$)|$"
)
_MORE_TERMS = re.compile(r"(?<!, )(?:and|or) [^.,;]*")
_CHANGES_DAMAGE = re.compile(
    r"\b(?:\d\w*|succe\w+|half|next|later|times?|each|twice|double\w*|divided|split|total|only|except|to|over|for|minus)\b"
)
_CONDITION = rf"(?:{'|'.join(EFFECTS)})"
# The first choices pass over a condition that is only asked about, ruled out or given as an example.
_EFFECT = re.compile(
    rf"\b(?:(?:if|unless) (?:the |a |that )?(?:target|creature|it) (?:is|was|has the)(?: already)?"
    rf"|such as|against an?|creature(?= [a-z]+ed by)|immune to(?: being| the)?)"
    rf" {_CONDITION}(?:,? (?:or )?{_CONDITION})*"
    rf"|\bregains (?:consciousness|control|its)\b|\b({_CONDITION})"
)
# The DC and ability of the save are already spaces when these are matched.
_SAVE = r"(?:saving throw|save)"
_SUCCESS = (
    rf"(?:on (?:a )?success(?:ful (?:one|{_SAVE}))?|success:|if made|on a save"
    rf"|(?:with|on|if (?:it|they) makes?) a successful +{_SAVE}"
    rf"|if (?:it|they|the (?:target|creature|{_SAVE})) (?:succeeds?|is successful)(?: on the {_SAVE})?"
    rf"|(?:(?:that|who) succeeds?|those succeeding)(?: on the {_SAVE})?)"
)
_HALF = rf"(?:only )?(?:one-)?half(?: as much| (?:of )?(?:the|that|this))?(?:(?: {TYPE})? damage)?(?: only)?"
_TAKES = r"(?:then )?(?:(?:it|they|(?:the|a|that) (?:target|creature)) )?(?:only )?tak(?:es?|ing)"
# Such as "and isn't knocked prone". It only says that the save is against the action's effects too.
_SPARED = (
    r"(?:[,;]? (?:and |but )?(?:it )?(?:isn't|aren't|(?:is |are |does )?not|doesn't|avoids|prevents|negates"
    r"|suffers no|without)\b(?: (?!(?:damage|unless|if|but|with|on|and)\b)[a-z']+){0,6}| with no additional effects?)?"
)
_HALVES = re.compile(
    rf"{_HALF}{_SPARED},? ?{_SUCCESS}{_SPARED}|{_SUCCESS},? (?:{_TAKES} )?{_HALF}{_SPARED}"
    rf"|(?:for )?{_HALF}{_SPARED}(?=\))|(?<=   )half damage|(?:halves(?: the damage| it)?"
    rf"|reduces (?:(?:the )?damage|it) (?:by|to) half){_SPARED}"
)
_NEGATES = re.compile(
    r"negates(?: (?:the )?damage| both)?|unless(?= (?:it|the \w+) (?:succeeds on|makes) a (?:successful)?  )"
    rf"|no damage {_SUCCESS}"
)


def _effects_in(text: str) -> list[str]:
    return list(filter(None, _EFFECT.findall(text)))


class Passage:
    """`text` is plain text, and `owner` is the name of the monster that it is about."""

    def __init__(self, text: str, owner: str = "") -> None:
        self.text, self.owner = text, owner
        # The text, with spaces in place of what has been used.
        self.rest = text
        self._effects: list[str] = []
        self._doubts: set[int] = set()

    def use(self, start: int, end: int) -> None:
        self.rest = self.rest[:start] + " " * (end - start) + self.rest[end:]

    def use_save(self, saved: FoundSave) -> None:
        """Uses a save, and the words for a success if they agree with how it was read."""
        self.use(*saved.printed.span())
        outcome = _NEGATES if saved.save.negates else _HALVES
        if found := outcome.search(self.rest, sentence_start(self.text, saved.printed.start())):
            self.use(*found.span())

    def name_effects(self, start: int, end: int) -> None:
        """Uses words that have been understood, and keeps the names of any effects among them."""
        self._effects += _effects_in(self.rest[start:end])
        self.use(start, end)

    def doubt(self, position: int) -> None:
        """Marks the sentence at this position as one whose figures may have been misread."""
        self._doubts.add(sentence_start(self.text, position))

    def words(self, start: int, end: int) -> str:
        return words_in(self.rest[start:end], self.owner)

    def sets_no_terms(self, start: int, stop: int) -> bool:
        """Whether the rest of a roll's clause, which starts here, lets it always be dealt."""
        clause = self._clause(start, stop)
        return not clause or is_certain(clause)

    def leaves_damage_alone(self, start: int) -> bool:
        """Whether the rest of a roll's clause at most describes the damage or adds an effect to it."""
        clause = self._clause(start, len(self.text))
        return is_certain(clause) or not (SOMETIMES.search(clause) or _CHANGES_DAMAGE.search(clause))

    def _clause(self, start: int, stop: int) -> str:
        end = next(_NEXT_CLAUSE.finditer(self.text, start, stop)).start()
        # In "if the target is a creature and it is raining", the terms go on past the "and".
        if more := _MORE_TERMS.match(self.text, end, stop) if " if " in self.rest[start:end] else None:
            end = more.end()
        return self.words(start, end)

    def sentences(self, end: int) -> Iterator[tuple[int, int]]:
        for found in _SENTENCE.finditer(self.text, 0, end):
            yield found.end() - len(found[0].lstrip()), found.end()

    def left_out(self, name: str, remarks: Remarks) -> list[str]:
        """Gives short names for what was not used, and adds notices that quote whatever they do not cover."""
        if not (self._effects or self._doubts or self.rest.strip(" ,.")):
            return []
        names = [EFFECTS[words] for words in self._effects + _effects_in(self.rest)]
        has_effect = bool(names)
        quotations = []
        for start, end in self.sentences(len(self.text)):
            unused, words = self.rest[start:end], self.words(start, end)
            if start in self._doubts:
                remarks.partly_used(name, self.text[start:end])
                names.append(IN_PART)
            elif not (only(words, JOINING) or (has_effect and is_condition(words))):
                quotations.append(self._quotation(unused))
                names += [] if rolls_in(unused) else [OTHER_EFFECT]
        if quotations:
            remarks.unused(name, ". ".join(quotations))
        return sorted(names, key=lambda name: name == OTHER_EFFECT)

    def _quotation(self, unused: str) -> str:
        pieces = [piece.strip(" ,") for piece in unused.split("  ")]
        return " … ".join(piece for piece in pieces if not only(words_in(piece), JOINING))
