"""The words by which a trait makes a weapon magical, silvered or adamantine."""

import re

from xlrules.games.battlesystem.importers.stat_block import Entry
from xlrules.games.battlesystem.importers.wording import (
    SOMETIMES,
    plain,
)
from xlrules.games.battlesystem.rules.notation.damage import MAGICAL
from xlrules.games.battlesystem.rules.weapon_names import kind_of

_NO_PROVISO = r"(?!\b(?:while|when|if|in(?! addition)|during|against)\b)"
_ARE = r"(?:are(?: considered| treated as| made with| adamantine and| silvered and)?|count as)"
MAKES_WEAPONS = re.compile(
    rf"^(?:(?:{_NO_PROVISO}[\w ,'-])*(?:'s?|\bits|\bhis|\bher|\btheir) )?"
    rf"(?P<which>(?:{_NO_PROVISO}[a-z ,-])*?)(?:attacks|weapons|(?<=strike)s) {_ARE} "
    r"(?P<kind>magical|silvered|adamantine)"
    r"(?=$|,? and | & |;|(?: \(\+\d\))? weapons$| for (?:the purposes? of|overcoming))"
)
# These speak of one weapon, which is magical only in the attack that has its name.
_MAKES_ONE_WEAPON = (
    re.compile(
        r"^(?:in (?:its|his|her|the [a-z ]+'s) hands?, )?(?:its|his|her|[a-z ]+'s|the) (?:attacks with its )?"
        r"(?P<which>[a-z ]+?)(?: attack)? (?:is|are|counts? as) magical(?=$|,? and | for the purposes? of)"
    ),
    re.compile(r"\b(?:and|is) an? \+\d (?P<which>[a-z]+(?: [a-z]+)?)"),
    re.compile(r"^(?:the |its |his |her )?(?P<which>[a-z ]+) has a \+\d bonus to attack and damage rolls"),
)
# These speak of a weapon that the trait has named by then.
_MAKES_IT_MAGICAL = re.compile(
    r"^(?:its|his|her) attacks with (?:this|that) weapon (?:are|count as) magical(?=$|,? and )"
    r"|^it can strike any creature as if it were magical(?:ly enchanted)?(?=$|,? and )"
    r"|\bweapons that count as magical(?=$|, though|,? and )"
)
_WIELDS = re.compile(r"\b(?:wields|carries|is armed with) (.*)")
_NEXT_ITEM = re.compile(r",? (?:and|but|in addition to|as well as) |, (?=an? (?!magic|sentient|\+))")
# An item with one of these words is no weapon, though it may speak of one.
_OTHER_KIT = re.compile(r"\b(?:scrolls?|potions?|oil|quiver|armou?r|mail|shield|arrows?|bolts?|nonmagical)\b")
_IS_ENCHANTED = re.compile(r"\bmagic(?:al)?\b|\+\d|\bsentient\b")
_SIGNS_OF_A_WEAPON = (
    *("s magical", "are magical", "ed magical", "with magical", "silvered", "adamantine"),
    *("a +", "an +", "wields", "carries", "armed with", "were magical"),
)


def kind_of_weapon(entry: Entry, attack: str, is_trait: bool) -> str | None:
    """Gives "magical", "silvered" or "adamantine", if the entry makes the attack of this name so at all times.

    An action may conjure one weapon, which is taken to be in hand. What it does to all attacks does not last.
    """
    if not any(map(plain(entry.text).__contains__, _SIGNS_OF_A_WEAPON)):
        return None
    sentences = [sentence.strip() for sentence in plain(entry.text).split(".")]
    for place, sentence in enumerate(sentences):
        if _MAKES_IT_MAGICAL.search(sentence):
            so_far = " ".join(sentences[: place + 1])
            if _names_weapon(so_far, attack) and not SOMETIMES.search(so_far.removesuffix(sentence)):
                return MAGICAL
        elif is_trait and (found := MAKES_WEAPONS.match(sentence)):
            is_for_all = not found["which"] or "weapon" in found[0]
            if is_for_all or attack.lower().rstrip("s") in found["which"]:
                return found["kind"]
        elif _makes_one_magical(sentence, attack):
            return MAGICAL
    return None


def _makes_one_magical(sentence: str, attack: str) -> bool:
    if SOMETIMES.search(re.split(r"\bmagic|\+\d", sentence)[0]):
        return False
    named = (found["which"] for wording in _MAKES_ONE_WEAPON for found in wording.finditer(sentence))
    return _names_weapon(" ".join([*named, *_magic_weapons_wielded(sentence)]), attack)


def _names_weapon(text: str, attack: str) -> bool:
    weapon = attack.lower().split()[-1].rstrip("s")
    return any(weapon == word.rstrip("s") for word in re.findall(r"[a-z']+", text))


def _magic_weapons_wielded(sentence: str) -> list[str]:
    """The words about each, as in "a magic dagger named Thorn" or "a scimitar of speed"."""
    wielded = _WIELDS.search(sentence)
    return [
        item.replace("weapon", "")
        for item in (_NEXT_ITEM.split(wielded[1]) if wielded else ())
        if (_IS_ENCHANTED.search(item) or kind_of(item) == MAGICAL) and not _OTHER_KIT.search(item)
    ]
