"""How the words of a phrase about kit bear on each other, and on the phrase before. All text is in lower case."""

import re
from itertools import pairwise

from xlrules.games.mymics.importers import negation
from xlrules.games.mymics.importers.kit_words import ITEM, is_mount, item_of
from xlrules.games.mymics.importers.negation import Negated, Thing

MAGIC = re.compile(r"\b(?:enchanted|magic(?:al)?)\b(?! missile)|\+ ?[1-9]\b")
MAGIC_WORD = re.compile(r"enchant|magic|mundane|\+ ?\d", re.I)
_QUALITIES = {
    "poor": "poor|inferior|crude|shoddy|low(?=[- ]quality)",
    "average": "average|normal|standard|ordinary",
    "superior": "superior|good|excellent|exceptional|masterwork|fine|high(?=[- ]quality)",
}
QUALITY = re.compile(
    r"\b(?:{})(?:[- ]quality)?\b".format(
        "|".join(f"(?P<{name}>{words})" for name, words in _QUALITIES.items())
    )
)
# A phrase that starts with one of these is not part of the denial before it.
FRESH_START = re.compile(
    r"(?:now|they|all|are|with|in|on|armed|mounted|ha(?:s|ve)|carry|wear|wield|use|ride)\b"
)
WORN = ("armour", "shield")
SIZE = re.compile(r"\b(?:light|heavy|long|short|large|small)\b")
_ALL_MAGIC = re.compile(rf"\b(?:all|both)(?: are)? (?:{MAGIC.pattern})(?! ?[a-z])")


def names_one_weapon_by_two(text: str) -> bool:
    """A "staff sling" or "dagger-axe" is neither of its parts."""
    arms = [one for one in ITEM.finditer(text) if item_of(one)[0] in ("weapon", "missile")]
    return any(after.start() - one.end() <= 1 and not one[0].endswith("s") for one, after in pairwise(arms))


def has_stray_plus(text: str, columns: list[str], is_of_all_weapons: bool) -> bool:
    """A plus enchants one thing. In "sword + 2 javelins" it may mean "and", and a bare "+1" may be anything."""
    if not re.search(r"\+ ?\d", text):
        return False
    if columns[1:]:
        return bool(re.search(r"\+ \d+ [a-z]", text)) or not all(column in WORN for column in columns)
    return not (columns or is_of_all_weapons or is_worn(text))


def is_worn(text: str) -> bool:
    return bool(re.search("armo|shield", text)) or any(item_of(one)[0] in WORN for one in ITEM.finditer(text))


def apart(text: str) -> list[str]:
    """In "chain mail with +1 swords", only one of the two is enchanted, so each is read by itself."""
    parts = [part for part in re.split(r" (?:with|in|carrying|wielding|wearing) ", text) if part]
    each_is_kit = all(ITEM.search(part) or "shield" in part for part in parts)
    return parts if (MAGIC.search(text) or QUALITY.search(text)) and each_is_kit else [text]


def named_in_two_ways(phrases: list[str]) -> set[str]:
    """The listed weapons that one list has two kinds of, as in "mace and flail". "Swords" may repeat "longswords"."""
    spellings: dict[str, list[str]] = {}
    for found in filter(None, map(ITEM.search, phrases)):
        if item_of(found)[0] == "weapon":
            spellings.setdefault(item_of(found)[1], []).append(re.sub(r"[ -]|s$", "", found[0]))
    return {
        name
        for name, typed in spellings.items()
        if any(one not in other and other not in one for one, other in pairwise(typed))
    }


def shared_words(before: str, joint: str, text: str) -> str:
    """Advice, if a word in one of two phrases of a list may be meant for both. Otherwise it gives ""."""
    is_joined = joint in ("and", "&")
    if is_joined and SIZE.fullmatch(before.rpartition(" ")[2]) and ITEM.search(text):
        return 'Name each in full, as in "long swords and short swords"'
    if joint == "," and SIZE.fullmatch(text) and ITEM.search(before):
        return 'Put the size first, as in "long bows"'
    is_of_all = _ALL_MAGIC.search(text) and (ITEM.search(before) or "shield" in before)
    if is_of_all or (is_joined and _may_be_enchanted_too(before, text)):
        return 'Say it of each, as in "magic mail, plain swords"'
    return ""


def _may_be_enchanted_too(before: str, text: str) -> bool:
    """In "enchanted chain mail and swords", the swords may be enchanted as well."""
    magic = MAGIC.search(before)
    if not magic or negation.has_negation(f"{before} {text}") or MAGIC_WORD.search(text):
        return False
    enchanted = before[magic.end() :]
    is_bare_kit = (ITEM.search(text) or "shield" in text) and not (
        is_mount(text) or FRESH_START.match(text) or re.match(r"(?:an?|plain|ordinary|normal) ", text)
    )
    return bool(is_bare_kit and enchanted.strip(" )") and is_worn(enchanted) != is_worn(text))


def may_run_on(earlier: Negated, joint: str, text: str) -> bool:
    """In "without shields and bows" or "no shields, spears or bows", the bows may be denied too."""
    if not earlier.negator or (negation.has_negation(text) and " nor " not in text):
        return False
    # "No armour and short bows" is how write-ups usually start a list of kit.
    starts_a_list = earlier.negator == "no" and earlier.things == {Thing("armour")}
    joined = joint in ("and", "&") and not starts_a_list
    # "No shields, longbows" gives them longbows, but "no bows, slings" and "without shields, bows" may be lists.
    columns = {thing.column for thing in earlier.things}
    is_alike = any(item_of(found)[0] in columns for found in ITEM.finditer(text))
    joined |= joint == "," and (is_alike or earlier.negator.startswith(("without", "lack")))
    return (earlier.is_past or joined or bool(re.search(r"\bn?or\b", text))) and negation.bears_on_rating(
        text
    )
