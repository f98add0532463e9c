"""Traits. One that has a rule gets its figures from its prose, and any other is kept by name."""

import re
from functools import lru_cache

from xlrules.engine.dice import parse_dice
from xlrules.errors import XlrulesError
from xlrules.games.battlesystem.importers.passage import IN_PART
from xlrules.games.battlesystem.importers.stat_block import Entry
from xlrules.games.battlesystem.importers.vocabulary import own_words, word_set, words_in
from xlrules.games.battlesystem.importers.weapon_traits import MAKES_WEAPONS
from xlrules.games.battlesystem.importers.wording import (
    ONCE_A_TURN,
    TYPE,
    Omission,
    Remarks,
    limit_in,
    plain,
    quotation,
    rolls_in,
    short_name,
)
from xlrules.games.battlesystem.rules.notation import DAMAGE_TYPES, Trait, parse_traits
from xlrules.games.battlesystem.rules.notation import traits as ruled
from xlrules.games.battlesystem.rules.notation.lists import parted

_HEALS = "(?:gains|regenerates|heals|recovers)"
_REGAINS = re.compile(rf"{_HEALS} (\d{{1,3}}) (?:hit points?|hp)")
_INCLUDED = re.compile(r"\((?:already\s+)?included\s+(?:in\s+(?:the|its|his|her)\s+attack|below)")
_SUBJECT = re.compile(
    r"(?:[^,.]*, )?(?:if (?:damage reduces )?)?(?:(?:the|this|an?) )?"
    r"((?:[a-zé-]+ ){0,2}?[a-zé-]+(?='s | (?:regains|has adv|deals|can gain))|(?<=the )[a-z-]+)"
)
# These sentences of a Regeneration say what hinders it or how the monster dies. They set no terms for it to start.
_HINDRANCE = re.compile(
    r"if (?![^,]*(?:n't|\b(?:hasnt|isnt|not))\b)|.*\b(?:dies|slain|is destroyed|is petrified)\b"
    r"|.*\b(?:stops functioning when|be halted|to regrow)\b"
)
_A_TYPE_STOPS_IT = re.compile(
    rf"(?<=\. )({TYPE}(?: or {TYPE})?) damage (?:stops|prevents|halts|suppresses) (?:this|it|its regeneration)"
    r"(?: for (?:one|1|a) round| until its next turn)(?=\.|$)"
)
_STOPPED = re.compile(r"if (?!.*\b(?:both|regains)\b).* (?:doesn'?t|does not) function")
# A last sentence with these words adds to Pack Tactics or Reckless, and leaves the rule itself as it is.
_ADDS_TO_A_RULE = re.compile(
    r"\. ((?:[a-z' -]+ otherwise has |[^.]*\bthis trait is (?:granted by|always active))[^.]*)\.?$"
)
# A trait with a harmless name, such as Keen Edge, must still be named in a battle if its prose has these words.
_BEARS_ON_A_FIGHT = re.compile(
    r"\d\)? (?:\w+ )?damage|\bDC \d+ \w+ sav|\b[Aa]ttack rolls?\b|\b[Rr]esistan|\+\d (?:bonus )?(?:to )?(?:its )?AC\b"
)
# A harmless trait is named in no battle, so a notice quotes any sentence of it that has these words.
_DEFENCE_OR_FLIGHT = re.compile(
    rf"\b(?:(?:{TYPE}|half|double) damage(?! to objects)"
    rf"|(?:immun|vulnerab)\w+ to {TYPE}\b|(?:flies|flying speed of) \d)"
)
_ADDS_TO_SAVES = re.compile(
    r"\b(?:adds?|applies|bonus(?! action)|penalty)\b.{0,80}\b(?:to|on) .{0,50}\bsav(?:es|ing throws)\b"
)

# Books give these rules other names too, such as Fiendish Regeneration. The words only say which rule to try.
_SIGNS_OF_A_RULE = {
    ruled.REGENERATION: re.compile(
        r"regains \d+ (?:hit points|hp) at the start|^at the start of [^.]* regains \d+ (?:hit points|hp)"
    ),
    ruled.UNDEAD_FORTITUDE: re.compile(r"^if damage reduces"),
    ruled.PACK_TACTICS: re.compile(r"if at least one of"),
    ruled.SNEAK_ATTACK: re.compile(r" extra \d.* advantage\b.* or .*\ball(?:y|ies)\b"),
    ruled.MARTIAL_ADVANTAGE: re.compile(r" extra \d.* within 5 .*\bally\b"),
}
_ONCE_WITH_ADVANTAGE = re.compile(
    r"once per turn, if [\w' -]+ makes a weapon attack with advantage on the attack roll and hits,"
    r" (?:(?:it|he|she) deals|the target takes) an extra \d+ \(\d+d\d+\) damage\.?"
)
_AND_THOSE_NEAR_IT = re.compile(
    r" and (?:any|all) (?:[a-z]+ ){1,2}within \d+(?: feet| ft|') of it(?= have advantage)"
)
_ONE_OF_A_KIND = re.compile(r"(?:(?:at least one|1\+) (?:other|friendly|allied)|another) (?P<kind>[a-z]+)")
_ON_THE_FIRST_HIT = (ruled.MARTIAL_ADVANTAGE, ruled.SNEAK_ATTACK)

_ANY_TRAIT = "the a an it its he she his him her they their is are has have had of on to and also"
_MORE_DAMAGE = word_set(
    f"{_ANY_TRAIT} {' '.join(DAMAGE_TYPES)} melee ranged weapon weapons attack attacks deal deals one extra additional"
    " die dice damage when hit hits with any gain bonus roll rolls already included in below"
)
_AN_ALLY = "ally allies isn't isnt not incapacitated unincapacitated doesn't doesnt condition creature target"
_NEAR = r"within 5(?: feet| ft)?"
_FIGURE = r"\d+ \d+d\d+|\d+d\d+"
_MAGIC = (
    r"made with|(?<=magical )\d",
    "weapon weapons attack attacks magical considered silvered adamantine",
    "magical",
)
# For each trait that has a rule: the phrases and the other words that its prose may have, and what it must say.
# Other publishers give these names to other rules, so with any more words the rule is not used.
_WORDINGS = {
    name: (re.compile(phrases), word_set(f"{_ANY_TRAIT} {words}"), re.compile(needed))
    for name, (phrases, words, needed) in {
        ruled.PACK_TACTICS: (
            rf"{_NEAR}|adjacent to|next to|(?:at least )?(?:one|1)(?: or more)?"
            r"|the (?!target|creature)[a-z]+'s(?= allies)",
            f"{_AN_ALLY} gains targeting creatures conscious advantage attack attacks attacking attacker roll"
            " rolls against vs if that when capable gets any enemy",
            "advantage",
        ),
        ruled.RECKLESS: (
            "^$",
            "at start turn can may gain choose advantage all melee weapon attack attacks roll rolls makes during that"
            " with this but against vs until next time then",
            "advantage",
        ),
        ruled.UNDEAD_FORTITUDE: (
            r"(?:to|with) [01] (?:hit points?|hp)|5 (?:plus )?(?:the )?damage",
            "if damage reduces must make makes constitution con saving throw save with dc equal taken unless"
            " when reduced drop radiant or from critical hit success successful drops instead",
            r"\bcon",
        ),
        ruled.MARTIAL_ADVANTAGE: (
            rf"{_NEAR}|{_FIGURE}|once per turn",
            f"{_AN_ALLY} can deal deals extra damage hits with weapon attack if that",
            "ally",
        ),
        ruled.SNEAK_ATTACK: (
            rf"{_NEAR}|{_FIGURE}|once per turn|one of",
            f"{_AN_ALLY} hers can deal deals extra damage hit hits with weapon attack attacks roll if that when while"
            " or advantage disadvantage does",
            "extra",
        ),
        ruled.RELENTLESS: (
            r"takes? \d+|to [01] (?:hit points?|hp)",
            "if damage or less that would reduce reduced instead",
            "to 1",
        ),
        ruled.REGENERATION: (
            rf"(?:re)?{_HEALS} \d+|(?:in|since) the (?:last|previous) round|unable to(?= regenerate)"
            r"|(?:at least (?:1|one)|with 0|at 0|has 1) (?:hit points?|hp)"
            r"|(?:isn't|isnt|is not) in (?:(?:direct )?sunlight|(?:a body of )?running water| or )+"
            rf"|(?:(?:hasn'?t|has not) taken|unless \w+ (?:has taken|took)"
            r"|(?:takes|took)(?=.* (?:doesn'?t|not) (?:function|work|regen)|.* stops))"
            rf"(?: (?:{TYPE}|or))+(?: damage)?(?: or damage from holy water)?"
            r"|is in contact with the (?:ground|earth)|the (?:creature|monster)(?:'s)?",
            "hit points point hp at start beginning end turn turns each if as long provided since last previous"
            " this trait doesn't doesnt does not function work until next dies body destroyed only starts"
            " regenerate regeneration stops remaining ability",
            rf"{_HEALS}.* (?:start|beginning|end) of|(?:start|beginning) of .*{_HEALS}",
        ),
        **dict.fromkeys(ruled.MAGICAL_ATTACKS, _MAGIC),
    }.items()
}


@lru_cache(maxsize=4096)
def is_known(name: str) -> bool:
    """Whether a trait of this name has a rule, or is taken to be harmless."""
    trait = Trait(short_name(name))
    return trait.name in _WORDINGS or trait.has_rule or not trait.can_matter


def listed_traits(line: str) -> list[Entry]:
    """The traits in a list of names, as a DM would type it."""
    try:
        return [Entry(str(trait), "") for trait in parse_traits(line)]
    except XlrulesError:
        return [Entry(name, "") for name in parted(line)]


def quote_bonus_to_saves(entry: Entry, remarks: Remarks) -> None:
    """The saves are used as they are printed, which may be without a bonus that a trait gives."""
    if "sav" not in entry.text:
        return
    is_included = re.search(r"\b(?:included|accounted)\b(?![^.]*\bsav)", entry.text)
    if not is_included:
        for sentence in plain(entry.text).split(". "):
            if _ADDS_TO_SAVES.search(re.sub(r" \(included[^()]*\)", "", sentence)):
                remarks.unused(short_name(entry.name), sentence)


def is_in_the_attacks(entry: Entry, owner: str = "") -> bool:
    """Whether the printed attacks already hold all that the trait does, as with Brute."""
    if not _INCLUDED.search(entry.text):
        return False
    sentences = (MAKES_WEAPONS.sub("", one.strip(), count=1) for one in plain(entry.text).split("."))
    words = words_in(re.sub(r"\bthe [a-z-]+|\bwith its [a-z -]+,|[\dd]*\d", "", " ".join(sentences)), owner)
    return set(words.split()) <= _MORE_DAMAGE | own_words(owner)


def read_trait(
    entry: Entry, owner: str = "", remarks: Remarks | None = None, attacks_once: bool = False
) -> Trait:
    """A trait whose prose differs from its rule gets a remark after its name, so that the rule is not used."""
    name = short_name(entry.name)
    if name not in _WORDINGS and (renamed := _by_its_prose(entry, owner, remarks or Remarks(), attacks_once)):
        return renamed
    try:
        (named,) = parse_traits(name)
        if named.name in _WORDINGS and not entry.text:
            return _as_it_is_named(named.name, entry.name)
        if not named.can_matter and _BEARS_ON_A_FIGHT.search(" ".join(entry.text.split())):
            return _at_times(named.name)
        if remarks and not named.can_matter:
            for sentence in filter(_DEFENCE_OR_FLIGHT.search, plain(entry.text).split(". ")):
                remarks.unused(name, sentence)
        if named.name not in _WORDINGS:
            return named
        text = plain(entry.text)
        if named.name in ruled.MAGICAL_ATTACKS and re.search(r"\bextra\b|\dd\d", text):
            return Trait(f"{named.name} (its extra damage)")
        if is_limited(named.name, entry.name):
            return _at_times(named.name)
        if named.name == ruled.REGENERATION:
            return _regeneration(text, owner, remarks or Remarks())
        more = _ADDS_TO_A_RULE.search(text) if named.name in (ruled.PACK_TACTICS, ruled.RECKLESS) else None
        if not _is_usual_wording(named.name, text[: more.start()] if more else text, owner):
            return _at_times(named.name)
        if more and remarks:
            remarks.unused(named.name, more[1])
            remarks.left_out.append(f"{named.name} ({IN_PART})")
        if named.name in _ON_THE_FIRST_HIT:
            return _extra_damage(named.name, text)
        if named.name == ruled.RELENTLESS:
            return _relentless(text)
    except (XlrulesError, ValueError):
        return Trait(" ".join(re.findall(r"[^\W\d_]{2,}", name)))
    return named


def read_traits(entries: list[Entry], owner: str, remarks: Remarks, attacks_once: bool) -> list[Trait]:
    """With Pack Tactics, dice that go on one hit a turn with advantage come just when Sneak Attack's do."""
    traits = [
        _pack_tactics_of_its_kind(entry, owner, remarks) or read_trait(entry, owner, remarks, attacks_once)
        for entry in entries
    ]
    for place, entry in enumerate(entries if Trait(ruled.PACK_TACTICS) in traits else ()):
        text = plain(entry.text)
        is_free = not (is_limited("", entry.name) or any(one.name == ruled.SNEAK_ATTACK for one in traits))
        if is_free and _ONCE_WITH_ADVANTAGE.fullmatch(text):
            traits[place] = _extra_damage(ruled.SNEAK_ATTACK, text)
    return traits


def _pack_tactics_of_its_kind(entry: Entry, owner: str, remarks: Remarks) -> Trait | None:
    """A unit is all of one creature, so it is no matter that the ally must be of its kind, or shares the trait."""
    if "dvantage" not in entry.text or is_limited(ruled.PACK_TACTICS, entry.name):
        return None
    text, shared = _AND_THOSE_NEAR_IT.subn("", plain(entry.text))
    ally = _ONE_OF_A_KIND.search(text)
    if is_own_kind := ally and ally["kind"] in own_words(owner):
        text = _ONE_OF_A_KIND.sub("one of its allies", text, count=1)
    is_near = re.search(rf"allies is {_NEAR}|(?:target|creature) is adjacent to", text)
    if not ((shared or is_own_kind) and is_near and _is_usual_wording(ruled.PACK_TACTICS, text, owner)):
        return None
    if shared:
        remarks.left_out.append(f"{short_name(entry.name)} (its help to other units)")
    return Trait(ruled.PACK_TACTICS)


def _by_its_prose(entry: Entry, owner: str, remarks: Remarks, attacks_once: bool) -> Trait | None:
    """The rule that a trait of another name spells out, if its prose is that rule's usual wording."""
    text = plain(entry.text)
    for rule, sign in _SIGNS_OF_A_RULE.items():
        if sign.search(text) and not is_limited(rule, entry.name):
            # Dice that go on every hit are more than these rules give, unless there is only one attack.
            is_once = attacks_once or ONCE_A_TURN.search(entry.name) or "once per turn" in text
            if rule in _ON_THE_FIRST_HIT and not is_once:
                continue
            own = Remarks()
            trait = read_trait(Entry(rule, entry.text), owner, own)
            if trait.has_rule:
                remarks.add(own)
                return trait
    return None


def _is_usual_wording(rule: str, text: str, owner: str) -> bool:
    phrases, allowed, needed = _WORDINGS[rule]
    # A trait may call its monster by a word that is not in its name.
    subject = _SUBJECT.match(text)
    owner = f"{owner} {subject[1] if subject else ''}"
    words = words_in(text, owner)
    unknown = {word.removesuffix("'s") for word in phrases.sub(" ", words).split()} - allowed
    return bool(needed.search(words)) and unknown <= own_words(owner)


def is_limited(rule: str, name: str) -> bool:
    """The rules use a trait once a turn at most, and Relentless once in a fight, so those are no limits."""
    limit = limit_in(ONCE_A_TURN.sub("", name))
    return bool(limit.unread or limit.forms) or not (
        limit.every_round or (rule == ruled.RELENTLESS and limit.uses == 1)
    )


def _as_it_is_named(rule: str, name: str) -> Trait:
    """With no prose, the bracket holds a trait's figures or its terms, as in "Regeneration 10 (fire, acid)"."""
    try:
        (trait,) = parse_traits(name.strip("*_. "))
    except (XlrulesError, ValueError):
        return _at_times(rule)
    return trait if trait.name == rule else _at_times(rule)


def _at_times(name: str) -> Trait:
    return Trait(f"{name} {ruled.OWN_TERMS}")


def _extra_damage(name: str, text: str) -> Trait:
    rolls = rolls_in(text)
    return Trait(name, dice=parse_dice(rolls[0].dice)) if rolls else Trait(name)


def _relentless(text: str) -> Trait:
    limit = re.search(r"takes? (\d{1,3}) (?:damage or less|or less damage)", text)
    return Trait(ruled.RELENTLESS, amount=int(limit[1])) if limit else _at_times(ruled.RELENTLESS)


def _regeneration(text: str, owner: str, remarks: Remarks) -> Trait:
    """Anything but a damage type that stops it is quoted, and left out."""
    text = _A_TYPE_STOPS_IT.sub(r"if it takes \1 damage, this trait doesn't function", text)
    first, *later = text.rstrip(".").split(". ")
    other_limits = [
        sentence
        for sentence in later
        if _HINDRANCE.match(sentence)
        and not _is_usual_wording(ruled.REGENERATION, f"{first}. {sentence}", owner)
    ]
    usual = ". ".join([first, *(sentence for sentence in later if sentence not in other_limits)])
    regains = _REGAINS.search(usual)
    if not regains or not _is_usual_wording(ruled.REGENERATION, usual, owner):
        return _at_times(ruled.REGENERATION)
    stopping = ". ".join([usual, *filter(_STOPPED.match, other_limits)])
    stoppers = " ".join(re.findall(r"\b(?:takes?|took|taken)\b[^.]*", stopping[regains.start() :]))
    types = tuple(dict.fromkeys(re.findall(rf"\b{TYPE}", stoppers)))
    if elements := re.findall(r"sunlight|running water|holy water", usual):
        remarks.left_out.append(
            f"{ruled.REGENERATION} (being stopped by {' or '.join(dict.fromkeys(elements))})"
        )
    for sentence in other_limits:
        if _STOPPED.match(sentence):
            notice = f"only damage types stop its Regeneration, so the rest of {quotation(sentence)} is not counted."
            remarks.notices.append(Omission(notice))
        else:
            remarks.unused(ruled.REGENERATION, sentence)
        remarks.left_out.append(f"{ruled.REGENERATION} (its other limits)")
    return Trait(ruled.REGENERATION, amount=int(regains[1]), stopped_by=types)
