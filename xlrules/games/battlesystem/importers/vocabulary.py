"""The closed lists of words that may go unquoted beside a figure, and of those that plain description lacks."""

import re
from functools import lru_cache

from xlrules.games.battlesystem.importers.wording import plain
from xlrules.games.battlesystem.rules.notation.saves import ABILITY
from xlrules.rosters.files.prose import CARDINALS

_WORD = re.compile(r"[a-z]+(?:'[a-z]+)*|\d+(?:d\d+)?")
_ARTICLES = ("a", "an", "each", "any", "all", "every", "one", "other", "another", "non", "or")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# These only join a roll to its target and its save.
JOINING = word_set(
    "the a an target creature it he she they is also take takes taking suffer suffers plus and or then extra"
    " additional damage must make makes succeed succeeds on successful saving throw throws save"
)
_CONDITIONS = word_set(
    "blinded charmed deafened exhaustion frightened grappled incapacitated paralyzed petrified poisoned prone"
    " restrained stunned unconscious swallowed pushed pulled disease"
)
# The words that show an effect, and its name in `traits`.
EFFECTS = {name: name for name in sorted(_CONDITIONS)} | {
    "pushes": "pushed",
    "pulls": "pulled",
    "curse": "curse",
    "hit point max": "lower hp maximum",
    "hp max": "lower hp maximum",
    "regains": "healing",
}
# These put a condition on a target.
STATES = _CONDITIONS | word_set(
    "be become becomes being are has have having gain gains knocked"
    " fall falls falling pushes pulls condition conditions"
)
# These say whom a condition takes, and how it ends.
TERMS = word_set(
    "if until while this that these its their his her of by for in way tiny small medium large huge gargantuan"
    " smaller size grapple ends effect ending itself can repeat repeats at end each turn turns success as well"
    " which case negates"
)
_ABOUT_CONDITIONS = (JOINING | STATES | TERMS) - {"damage"}
# Prose that has none of these words, and no figure, is only description.
RULE_WORDS = (
    _CONDITIONS
    | frozenset(CARDINALS)
    | word_set(
        "if when whenever while unless until only instead each every per once twice except provided after"
        " before during can't cannot not no isn't doesn't without must who whose half damage hit hits attack"
        " attacks action actions turn round minute hour day rest regain regains heals speed advantage"
        " disadvantage save saving check immune form expends consumes sacrifices dies destroyed"
        " invisible underwater grappling holding held carrying mounted bloodied"
    )
)
_NEVER_A_NAME = RULE_WORDS | JOINING | TERMS

_SAVE = r"sav(?:e|ing throw)"
# Whole phrases that change no figure, though some of their words could.
_NO_CHANGE = re.compile(
    r"\b(?:if (?:the )?target is a creature(?= it| the|$)|(?:creature|target) hit by (?:this|the) attack"
    rf"|(?:on|of(?= a)) (?:a )?fail(?:ure|ed(?: {_SAVE}| one)?)|(?<!first )(?<!second )failure(?! or| by)"
    rf"|(?:if|that|who) (?:it |they |the (?:target|creature|{_SAVE}) )?fails?"
    rf"(?: (?:the|this|its|their|that) {_SAVE})?(?! by)"
    r"|^from (?:the|its|(?:the )?[a-z]+s of [a-z]+) [a-z]+$"
    r"|is [a-z]+ed by (?:it|the [a-z]+)(?= taking$)|^this attack deals$"
    r"|to avoid(?= taking$)|succeed in(?= a)|on a hit|to the target|in melee|in addition|additionally"
    r"|against this magic)\b"
)
# Whole phrases that say how far a condition goes.
_MEASURES = re.compile(
    r"\b(?:escape dc \d+|(?<=grappled )dc \d+(?: to escape)?|(?:up to )?\d+ (?:feet|ft)(?: straight| directly)?"
    r"(?: away| back| closer)?(?: (?:from|towards?|to) (?:it|him|her|itself|the [a-z]+))?"
    r"|for (?:\d+|one|\d+d\d+) (?:round|minute|hour|day)s?"
    r"|until the (?:start|end|beginning) of (?:its|his|her|their|the [a-z']+) next turn|(?:one|1) level of)\b"
)
_SAVE_AGAINST_EFFECT = re.compile(rf"\b(?:dc \d+ {ABILITY}|{ABILITY} {_SAVE} dc \d+)\b")
# These sentences only say more about a grapple or a lower hp maximum.
_MORE_ABOUT_AN_EFFECT = re.compile(
    r"it has \w+ [a-z]+ each of which can grapple (?:only )?one (?:target|creature)"
    r"|(?:otherwise )?(?:this|the) reduction lasts until the (?:target|creature) finishes a (?:short or )?long rest"
    r"|the target dies if (?:this (?:effect )?reduces its (?:hit point|hp) maximum"
    r"|its hit point maximum is reduced) to 0"
)
_IDIOMS = re.compile(
    r"\bone of (?:its|his|her)\b|\bdisease ridden\b|\bhalf [a-z]+ed\b|^the half (?!damage)[a-z]+"
    r"|\bbefore [a-z ]*ing$|\bwhen it (?:hits something(?: solid)?|lands)\b|\bvisible only to\b|\b(?:two|three) heads\b"
)


@lru_cache(maxsize=16)
def own_words(owner: str) -> frozenset[str]:
    """The words of a monster's name, which its prose uses to speak of it."""
    return frozenset(word.removesuffix("'s") for word in _WORD.findall(plain(owner)))


@lru_cache(maxsize=4096)
def words_in(text: str, owner: str = "") -> str:
    """The words of plain text with no punctuation, and with "it" for the monster whose name is `owner`."""
    names = own_words(owner) - _NEVER_A_NAME
    name = plain(owner)
    if " " in name or not name.isascii():  # Such a name may hold words that are used in their own right.
        text = text.replace(f"the {name}", name).replace(f"{name}'s", "its").replace(name, "it")
    if not any(one in text for one in names):
        return " ".join(_WORD.findall(text))
    words: list[str] = []
    for word in _WORD.findall(text):
        last = words[-1] if words else ""
        is_in_place = last == "it" if word.isdecimal() else last not in _ARTICLES
        if (word in names or word.removesuffix("s").rstrip("'") in names) and is_in_place:
            if last in ("the", "it", "this"):
                words.pop()
            word = "its" if word.endswith("'s") else "it"
        words.append(word)
    return " ".join(words)


@lru_cache(maxsize=4096)
def only(words: str, allowed: frozenset[str]) -> bool:
    """Whether each word is allowed, or is part of a phrase that changes no figure."""
    return allowed.issuperset(words.split()) or allowed.issuperset(_NO_CHANGE.sub(" ", words).split())


@lru_cache(maxsize=4096)
def is_certain(words: str) -> bool:
    """Whether damage that these words lead to or follow is dealt to every target, with or without a condition."""
    is_about_some = any(word in _CONDITIONS for word in re.findall(r"(\w+) (?:target|creature)", words))
    return not is_about_some and only(_MEASURES.sub(" ", words), JOINING | STATES)


@lru_cache(maxsize=4096)
def is_condition(words: str) -> bool:
    """Whether the words do no more than put a condition on a target, or say how one ends."""
    rest = _SAVE_AGAINST_EFFECT.sub(" ", _MEASURES.sub(" ", words))
    return only(rest, _ABOUT_CONDITIONS) or bool(_MORE_ABOUT_AN_EFFECT.fullmatch(words))


@lru_cache(maxsize=4096)
def is_description(words: str) -> bool:
    return RULE_WORDS.isdisjoint(_IDIOMS.sub("", words).split()) and not re.search(r"\d|\blong as\b", words)
