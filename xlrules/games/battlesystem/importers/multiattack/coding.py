"""Writes a sentence of a Multiattack in code, with each action's name as its place and each count in figures."""

import re

from xlrules.games.battlesystem.importers.multiattack.action_names import CHOICE, ActionNames
from xlrules.games.battlesystem.importers.vocabulary import is_description
from xlrules.games.battlesystem.importers.wording import Remarks
from xlrules.rosters.files.prose import CARDINALS

_TIMES = {"once": "1 times", "twice": "2 times", "thrice": "3 times"}
_NUMBERS = {word: str(number) for word, number in CARDINALS.items()} | _TIMES
NAMES = rf"{CHOICE}(?:,? (?:and|or) {CHOICE})*"
_CASTS = re.compile(
    rf"(?:{CHOICE} to )?\bcasts? (?!@\d+ twice).*?(?=,| and | or (?:\(|it\b|makes|uses)| in place| instead|$)"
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
# In "attacks twice with a weapon", the "a" is not a further attack.
_ONE = re.compile(r"\b(?:(?<!with )(?<!using )an?|a single) (?=[@#]|melee|ranged|weapon|attack)")
_THROWS = re.compile(r"\b(?:throws?|hurls?) (\d+) (?=@)")
# Such as "metal" in "with its metal claws", or the end of "with tendrils that emerge from its body".
_DESCRIBED = re.compile(rf"(?<=\d with its ){_STRAY} (?=@)|(?<=@\d) that (?!can|may|is|are|ha)[a-z ]+$")
_ONE_UNKNOWN_ATTACK = re.compile(
    rf"^(?:makes )?(\d+) (?:{_STRAY} attacks|attacks with its(?: {_STRAY}){{1,2}})$"
)


def coded(text: str, names: ActionNames, traits: str, remarks: Remarks) -> str:
    """`traits` is the plain text that may say how many heads or arms it has."""
    text = re.sub(
        r"\((?:[ab]|[a-z ]+ form(?: only)?|level \d version|see [a-z ]+|recharge [-\d]+|at.will spells only)\)",
        "",
        text,
    )
    text = _CASTS.sub("uses #0", names.coded(re.sub(r"\b(?:an? |one )?uses? of\b", "", text)))
    text = re.sub(r"[a-z]+", lambda word: _NUMBERS.get(word[0], word[0]), text)
    text = re.sub(r"\bcasts? (?=@)", "uses ", text)
    text = _ONE_FOR_EACH.sub(r"as many \1 attacks as it has \2", text)
    # What makes no attack roll is not part of the routine, so a condition on it changes nothing.
    text = re.sub(r"(#\d+) (?:if [^,@]*|with 1 of these attacks)$", r"\1", text)
    text = _EQUAL_TO.sub(r"as many \1 attacks as it has \2", text)
    text = _THROWS.sub(r"makes \1 ranged ", text)
    text = _DESCRIBED.sub(lambda found: "" if is_description(found[0]) else found[0], text)
    text = _WITH_A_LIMB.sub(r"\1", text)
    text = _MISNAMED.sub(r"\1 \2", text.replace("a grapple attack or ", ""))
    if len(names.attacks) == 1:
        text = _ONE_UNKNOWN_ATTACK.sub(r"\1 @0", text)
    if each := re.search(rf"as many ({NAMES}) attacks as it (?:currently )?has ([a-z]+|{CHOICE})", text):
        # The parts that are counted may share the attack's name, as legs and Leg do.
        part = next((names.attacks[place].lower() for place in names.places(each[2])), each[2])
        parts = re.search(
            rf"\b(?:has|with) (\d{{1,3}}|{'|'.join(CARDINALS)})(?: [a-z]+)? {re.escape(part)}", traits
        )
        text = text.replace(each[0], f"{_NUMBERS.get(parts[1], parts[1])} {each[1]}" if parts else "unknown")
    text = re.sub(
        r"\b(\d{1,2})d(\d{1,2})(?: ?\+ ?(\d{1,2}))?(?= @| attacks)",
        lambda dice: _mean_count(dice, remarks),
        text,
    )
    return " ".join(_ONE.sub("1 ", text).split())


def _mean_count(dice: re.Match[str], remarks: Remarks) -> str:
    count = int(dice[1]) * (int(dice[2]) + 1) // 2 + int(dice[3] or 0)
    remarks.notices.append(f"its {dice[0]} attacks count as {count}, the mean rounded down.")
    return str(count)
