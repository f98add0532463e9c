"""Puts a Multiattack into the few wordings that its reader knows."""

import re
from functools import lru_cache

from xlrules.games.battlesystem.importers.multiattack.action_names import ActionNames
from xlrules.games.battlesystem.importers.vocabulary import own_words
from xlrules.games.battlesystem.importers.wording import plain

_OR_NAME = re.compile(r"\bor ([a-z]+)(?= makes)")
_ITS_VERB = r"(?:makes|casts|uses|can (?:also |then )?(?:make|cast|use))\b"
# Each of these has the same meaning as a wording that the reader knows.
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
        r"(?:(?<=attacks)|(?<=twice)|(?<=times))[;.] (?=(?:once|twice|one|two|three|\d) (?:times )?with)": ": ",
        r"\buses (?:its|his|her) [a-z]+ to make\b": "makes",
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
        r"^([^.,:]* attacks or [^.,:]* attacks), and (?=one [a-z ]+ attack\b)": r"\1. it also makes ",
        r"(?<=\. )before or after these attacks, (?:it|he|she|the [a-z ]+) (?=uses)": "it also ",
        r"(?<=replace )any number of": "any of",
        r"(?<=replace )one or both": "any of the",
        r"\bany or all of\b": "any of",
        r"^as an action, |^multiattack\. |,? depending on (?:what|which) form it is in": "",
        r"(?<=replace )(?:up to )?(\w+) ([a-z ]+) with one ([a-z ]+) each\b": r"\1 \2 with \1 \3",
        r"(\w+ melee) or (\w+ ranged) (attacks with [a-z ]+)": r"\1 \3 or \2 \3",
        r",? instead of (?:attacking )?once,? (?:whenever \w+ takes the attack action on|during) \w+ turn": "",
        r"(?:(?<=attacks)|(?<=twice)|(?<=times))(?: (?:per|each) (?:turn|round)"
        r"| when (?:taking|\w+ takes) the attack action|, one (?:per|with each) (?:head|arm))(?=\.|$)": "",
        r"\b(?:fires|shoots|looses) (two|three|four|\d) arrows\b": r"makes \1 ranged attacks",
        r"\ba pair of(?= [a-z ]+ attacks)": "two",
        r"\b(?:one attack|once) with each of (its|his|her) (two|three|four)\b": r"\2 attacks with \1",
        r"\b(?:two attacks|twice) with each of (its|his|her) two\b": r"four attacks with \1",
        r", which must be (?:made )?with different weapons": ", each with a different weapon",
        r" against the same target or different targets": "",
        r"(?<=attacks), and (?:it|he|she) can (?:make|use) (?=[^.]* in place of)": ". it can use ",
        r"(?<=in place of )either(?=\.|$)": "any attack",
        r"\b(?:lashes out|strikes) with (?=two|three|four)": "makes ",
        r" followed by |(?<=[a-z]) \+ (?=[a-z]|\d )": " and ",
        r"\b([1-9]) ?[x×] (?=[a-z])": r"\1 ",
        r"((?:^|(?<=, )|(?<=and ))[a-z]+(?: [a-z]+)?) \(?[x×] ?([1-9])\b\)?": r"\2 \1",
    }.items()
)


@lru_cache(maxsize=1024)
def reworded(text: str) -> str:
    for wording, usual in _REWORDINGS:
        text = wording.sub(usual, text)
    return text


def without_own_name(text: str, owner: str, names: ActionNames) -> str:
    """Writes "it" for a monster whose name is in an action's, as Wrath's is in Rod of Wrath."""
    if owner:  # A name such as "Mr. Dory" would be taken for other words.
        opening = f"{plain(owner)} makes"
        text = text.replace(f"the {opening}", opening).replace(opening, "it makes")
    own = own_words(owner)
    text = _OR_NAME.sub(lambda name: "or it" if name[1] in own else name[0], text)
    # The pattern below is compiled for each monster, which is slow.
    if all(names.coded(word) == word for word in own if word in text):
        return text
    word = f"(?:{'|'.join(map(re.escape, sorted(own)))})"
    name = rf"(?:the )?{word}(?:,? {word})*"

    def pronoun(found: re.Match[str]) -> str:
        is_an_action = f"{found[0].removeprefix('the ')} {found['next']}" in names.listed
        if is_an_action or names.coded(found[0]) == found[0]:
            return found[0]
        return "its" if found[0].endswith("'s") else "it"

    return re.sub(
        rf"(?:\b{name}'s|(?:^|(?<=\. )){name}(?= (?!attacks)[a-z]+s\b)|\b{name}(?= {_ITS_VERB}))"
        r"(?= (?P<next>\w+))",
        pronoun,
        text,
    )
