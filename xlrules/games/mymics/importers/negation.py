"""What a phrase says that some troops do not have. All text here is in lower case."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from xlrules.games.mymics.importers.kit_words import ITEM, OTHER_MISSILES, OTHER_MOUNTS, item_of


class Thing(NamedTuple):
    """A contingent's column, and how the name in it ends. With no name, it is anything in that column."""

    column: str
    name: str = ""


POWERS = ("low_caster", "high_caster", "healer")
_MAGICAL = r"(?:magic(?:al)?|enchant(?:ed|ments?))"
# The words for each kind of thing, and the columns that it fills.
_KINDS = {
    rf"{_MAGICAL} (?:weapons?|arms)": ("enchanted_weapons",),
    rf"{_MAGICAL} (?:armou?r|shields?)": ("enchanted_armour",),
    rf"{_MAGICAL}(?: items?| equipment| gear)?": ("enchanted_weapons", "enchanted_armour"),
    r"shield(?:s|ed)?": ("shield",),
    r"bard(?:ing|ed)|horse armou?r": ("barding",),
    r"(?:body )?armou?r(?:ed)?": ("armour",),
    r"mount(?:s|ed)?|hors(?:es?|ed|eback)|steeds?|rid(?:e|ing)|cavalry": ("mount",),
    r"(?:missile|ranged)(?: weapon)?s?": ("missile",),
    r"(?:hand|melee) weapons?": ("weapon",),
    r"weapons?|arms|armed": ("weapon", "missile"),
    r"fly(?:ing)?|flight|fl[iy]ers?|wing(?:s|ed)?|(?:sky|air) ?ships?": ("flying",),
    r"heal(?:ing|ers?)?(?: spells?| magic)?": ("healer",),
    r"(?:spell[- ]?)?cast(?:ers?|ing)?|spells?|magic[- ]users?": POWERS,
    r"artillery|ballista[es]?": ("artillery",),
    # Nobody is taken to have these unless the text gives them.
    r"officers?|heroes|veterans?|catapults?|(?:superior|excellent|exceptional|poor)(?: quality)?(?: weapons?)?": (),
}
_KIND = "|".join(_KINDS)
_VERBS = (
    r"ha(?:s|ve|d|ving)|carr(?:y|ies|ied|ying)|wear(?:s|ing)?|wor[en]|us(?:es?|ed|ing)|wield(?:s|ed|ing)?"
    r"|bear(?:s|ing)?|equipped|issued|given|are|is|were|was|do(?:es)?|can"
)
# The words that may come before and after a denied thing: "no longer [have any] shields [at all]".
_LEAD = re.compile(
    rf"(?:{_VERBS}|armed with|(?:mounted|riding|rides?|rode|cast)(?= )|with|in|on|of|an?|any|their|the|they|\d+) "
)
_TAIL = re.compile(rf"(?: (?:{_VERBS}|at all|of any kind|whatsoever|any ?more|now|either|left))+$")
_PAST = r"formerly|previously|originally|once|used to(?: be)?"
_NEGATOR = (
    rf"no longer|none(?: of them)?|no|not|can ?not|\w+n['’]t|never|neither|nor|without|w/o|sans|minus|{_PAST}"
    r"|lack(?:s|ed|ing)?|lost|missing|abandoned|unable to|(?:stripped|deprived|devoid|incapable|out) of"
    r"|instead of|rather than"
)
_SCOPE = re.compile(rf"\b(?:{_NEGATOR})\b(?!-)")
_PREFIX = r"(?:non|un|dis|de|ex|anti)[-‐‑–]?\s?"
# A denial within one word, as in "unarmoured" or "shieldless".
_AFFIXED = re.compile(
    rf"\b(?:(?:{_PREFIX}|no-|not-)(?P<after>{_KIND})|(?P<before>{_KIND})-?(?:less|free)|on foot|afoot|grounded)\b"
)
# A denial of enchantment alone, as in "non-magical" or "mundane".
_PLAIN = re.compile(
    rf"\b(?:(?:{_PREFIX}|(?:not|never|no longer|formerly|previously|once)[- ]){_MAGICAL}|mundane"
    r"|magic[- ]?(?:less|free|proof|resistant))\b"
)
# These take something away from what is said, but not plainly all of it, or from all of the troops.
_QUALIFIER = re.compile(
    r"\b(?:except(?:ing)?|excluding|unless|save for|(?:apart|aside) from|other than"
    r"|(?:all|none|nothing) but|not (?:all|every|always|many))\b"
)
# These cast doubt on what is said, without plainly denying it.
_HEDGE = (
    r"former|fake|false|hardly|barely|rarely|seldom|supposedly|broken|unstrung|unusable|unused|useless|empty"
    r"|disbanded|nobody|nil|zero|removed|discarded|sold|stolen|confiscated|forbidden|banned|refuses?|shuns?"
    r"|behind|short of|awaiting|0(?= [a-z])|non-(?=heavy|light|medium|war)"
)
_NEGATION = re.compile(
    "|".join([_SCOPE.pattern, _AFFIXED.pattern, _PLAIN.pattern, _QUALIFIER.pattern, rf"\b(?:{_HEDGE})\b"])
)
_LOSS = (
    r"dead|died|killed|slain|destroyed|wiped out|disbanded|deserted|captured|absent|away|detached|wounded"
    r"|casualties|losses|retired|strength"
)
# "AC 1000" is a year in Mystara's calendar, and not an armour class.
_ABOUT_RATING = re.compile(
    rf"\b(?:{_KIND}|{_LOSS}|(?<!\d{{3}} )ac(?! \d{{3}})|(?:{OTHER_MOUNTS}|{OTHER_MISSILES})s?"
    r"|mutinied|defected|routed|planned|left behind|not yet|wartime|peacetime|on leave"
    r"|arrows|bolts|ammunition|them|these|others|rest|half|ranks?|carr\w+|used?"
    r"|worn|issued|replacements?|(?:un)?trained|quality|el(?:f|ves)|dwar(?:f|ves)|clerics?|mages?|wizards?|level"
    r"|(?:dis|un)mounted|on foot|shoot\w*|invisible|regenerate|breathe?s?)\b"
)
# "No bows" denies every kind of bow, and not only the short bow that "bow" usually means.
_ANY_OF_ITS_KIND = re.compile(r"(bow|sword|crossbow|warhorse)s?")


@dataclass
class Negated:
    """`rest` is what the phrase still says that they have."""

    rest: str
    things: set[Thing] = field(default_factory=set)
    # Whether the phrase says that what they still have is not enchanted.
    plain: bool = False
    # The word, such as "without", whose force may run on into the next phrase.
    negator: str = ""

    @property
    def is_past(self) -> bool:
        return bool(re.fullmatch(_PAST, self.negator))


def has_negation(text: str) -> bool:
    return bool(_NEGATION.search(text))


def is_qualified(text: str) -> bool:
    return bool(_QUALIFIER.search(text))


def bears_on_rating(text: str) -> bool:
    """Whether words that were not understood are about kit, powers or numbers, or are a bare "no longer"."""
    others = re.findall(rf"\b(?!(?:{_VERBS}|they)\b)\w+", _NEGATION.sub(" ", text))
    is_bare_denial = has_negation(text) and not others
    return bool(_ABOUT_RATING.search(text) or ITEM.search(text) or is_qualified(text) or is_bare_denial)


def tells_of_loss(typed: str) -> bool:
    """Whether text, as it was typed, says that someone is gone. "Lord of the Dead" is only a name."""
    return bool(re.search(rf"\b(?:{_LOSS})\b|\((?i:{_LOSS})\b", typed))


def column_in_question(text: str) -> str:
    """The column of the first kit or power that is mentioned, if any is."""
    text = _AFFIXED.sub(lambda found: found["after"] or found["before"] or "mount", text)
    found = re.search(rf"\b(?:{_KIND})\b", text) or ITEM.search(text)
    return next(iter(_things(found[0]) or []), Thing("")).column if found else ""


def negated(text: str) -> Negated | None:
    """Splits a phrase into what is had and what is lacked, or gives None if a negation is not understood."""
    if not has_negation(text):
        return Negated(text)
    if is_qualified(text):
        return None
    text, plain = _PLAIN.subn(" ", text)
    read = Negated("", plain=bool(plain))
    for found in _AFFIXED.finditer(text):
        word = found["after"] or found["before"] or ("flying" if found[0] == "grounded" else "mount")
        read.things.update(_things(word) or [])
    has_affix = bool(read.things)
    read.rest = " ".join(re.sub(r"[():]", " ", _AFFIXED.sub(" ", text)).split())
    if scope := _SCOPE.search(read.rest):
        before, after = read.rest[: scope.start()].strip(), read.rest[scope.end() :].strip()
        # In "shields are not carried", the thing comes first.
        is_subject = not _TAIL.sub("", f" {after}").strip()
        things = _listed(before if is_subject else after)
        if things is None or has_affix or plain:
            return None
        read.things.update(things)
        read.rest, read.negator = ("", "") if is_subject else (before, scope[0])
    return None if has_negation(read.rest) else read


def _listed(text: str) -> list[Thing] | None:
    found = [_things(one) for one in re.split(r" n?or |/", text)]
    return None if None in found else [thing for things in found for thing in things or []]


def _things(text: str) -> list[Thing] | None:
    text = _TAIL.sub("", text.strip())
    for words, columns in _KINDS.items():
        if re.fullmatch(words, text):
            return [Thing(column) for column in columns]
    if item := ITEM.fullmatch(text):
        column, name = item_of(item)
        kind = _ANY_OF_ITS_KIND.fullmatch(text)
        return [Thing(column, kind[1] if kind else name)]
    lead = _LEAD.match(text)
    return _things(text[lead.end() :]) if lead else None
