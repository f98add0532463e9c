"""Defences that a stat block gives in a trait, such as Black Flag's "Swarm Resilience"."""

import re
from dataclasses import replace

from xlrules.games.battlesystem.importers.stat_block import Entry, StatBlock
from xlrules.games.battlesystem.importers.vocabulary import words_in
from xlrules.games.battlesystem.importers.wording import SOMETIMES, TYPE, plain

_FIELDS = {"resistan": "resistances", "immun": "immunities", "vulnerab": "vulnerabilities"}
_STEM = re.compile("|".join(_FIELDS))
_DEFENCE = re.compile(
    rf"\b(?:is|are|has|and)(?: also)? ({_STEM.pattern})[a-z]+ to"
    rf" ((?:(?!\b(?:is|are|has|and (?:{_STEM.pattern})[a-z]+)\b)[^.])*)"
)
# "Immune to disease and poison" covers poison damage too.
_DAMAGE = re.compile(
    rf"\b(?:{TYPE},? (?:and )?)+damage(?: from [^,]*?(?=,| and |$))?|(?<=^disease and )poison$"
)
_HALF_DAMAGE = re.compile(rf"takes half damage from ({TYPE}(?:,? (?:and )?{TYPE})*)(?: damage)?(?=\.|$)")
_ABSORBS = re.compile(
    rf"when(?:ever)? (?:it|he|she|the [a-z]+) (?:is subjected to|would take) ((?:{TYPE} (?:or )?)+)damage"
    r" (?:it|he|she) (?:instead )?takes no damage\b"
    rf"|({TYPE}) damage heals (?:it|him|her|the [a-z]+) instead\b"
)
_GRANTED_BY_KIT = re.compile(r"\bwears an? [a-z ]+ (?:that|which) grants (?:it|him|her)(?= resist| immun)")
_RING_OF_RESISTANCE = re.compile(rf"\bwears a ring of ({TYPE}) resistance(?=\.|$)")
_ONLY_DEFENCES = re.compile(r"[^.,|]*\|(?:\W|in addition|it)*")
_CHOICE = re.compile(r"\b(?:or|one type|type of|except)\b")
# This is matched against words with no punctuation, in which the monster is "it".
_ABOUT_ITSELF = re.compile(r"(?:in addition )?(?:it|he|she) (?:also )?(?:is|has)\b")
# These show that the trait is about an object, or a state that comes and goes.
_NOT_ITS_USUAL_SELF = re.compile(
    r"\b(?:ac|object|forms?|during|as long as|(?:in|under) (?!addition)[a-z]+)\b"
)


def with_named_defences(block: StatBlock) -> StatBlock:
    """Adds the damage types that a trait states to its defences. A trait with a proviso is left alone."""
    lines = {field: getattr(block, field) for field in _FIELDS.values()}
    listed = {item.strip() for line in lines.values() for item in re.split(r"[,;|]", line)}
    traits = []
    for trait in block.traits:
        absorbed = [kind for kind in _absorbed(trait, block.name) if kind not in lines["immunities"].lower()]
        lines["immunities"] = "; ".join(filter(None, [lines["immunities"], *absorbed]))
        is_named = trait.name and (trait.name in listed or trait.name.endswith("Resilience"))
        text = _without_what_is_met(trait.text) if is_named else _own_defences(trait, block.name)
        defences = _DEFENCE.findall(text)
        has_proviso = SOMETIMES.search(text.replace("saves against", ""))
        if not defences or has_proviso or any(_CHOICE.search(words) for _, words in defences):
            traits.append(trait)
            continue
        lines = {field: _without(trait.name, line) if is_named else line for field, line in lines.items()}
        for degree, words in defences:
            field = _FIELDS[degree]
            lines[field] = "; ".join(filter(None, [lines[field], *_DAMAGE.findall(words)]))
        # No fight has conditions, so only a trait that does more than resist things needs to be named.
        if not _ONLY_DEFENCES.fullmatch(_DEFENCE.sub("|", _worded(trait.text))):
            traits.append(trait)
    return replace(block, traits=traits, **lines)


def _absorbed(trait: Entry, owner: str) -> list[str]:
    """The types that never hurt it. What it gains from them is left out, so the trait is still named."""
    is_always = ("no damage" in trait.text or "heals" in trait.text) and "(" not in trait.name
    # A name such as Acid Slime would hide the type, so the words are tried without it too.
    wordings = (words_in(plain(trait.text), name) for name in (owner, "") if is_always)
    absorbs = next(filter(None, map(_ABSORBS.match, wordings)), None)
    return re.findall(TYPE, absorbs[1] or absorbs[2]) if absorbs else []


def _own_defences(trait: Entry, owner: str) -> str:
    """The sentences in which a trait that always holds gives the monster itself a defence against damage."""
    # A bracket in the name limits the trait, and a number makes it a line of a table to roll on.
    if not any(map(trait.text.lower().__contains__, (*_FIELDS, "half"))) or re.search(r"[(\d]", trait.name):
        return ""
    text = _without_what_is_met(trait.text)
    if _NOT_ITS_USUAL_SELF.search(text) or SOMETIMES.search(text) or ":" in text:
        return ""
    return ". ".join(
        sentence
        for sentence in text.split(". ")
        if _ABOUT_ITSELF.match(words_in(sentence, owner))
        and any(_DAMAGE.search(words) for _, words in _DEFENCE.findall(sentence))
    )


def _without_what_is_met(prose: str) -> str:
    """A proviso holds if the stat block's own figures include what it gives."""
    return ". ".join(one for one in _worded(prose).split(". ") if "(included above)" not in one)


def _worded(prose: str) -> str:
    text = plain(prose)
    if " wears " in text:
        text = _RING_OF_RESISTANCE.sub(r"has resistance to \1 damage", _GRANTED_BY_KIT.sub("has", text))
    return _HALF_DAMAGE.sub(r"is resistant to \1 damage", text)


def _without(name: str, line: str) -> str:
    return re.sub(rf"[,;| ]*{re.escape(name)}", "", line).strip(",;| ")
