"""The wordings that make part of a Multiattack depend on something."""

import re

# A condition that a creature can meet for itself before a fight is taken as met.
MET = re.compile(
    r",? ?\(?\b(?:if|when|provided)(?: (?:it|they|he|she|one|either)(?: is|'s| are)?)? (?:available|able|can|possible"
    r"|(?:has )?recharged|in the appropriate form)\b(?=[,;)]|$| and| then)\)?"
    r"|^if (?:it|he|she) has an? [a-z ]+ drawn,?|^(?:if|when) (?:its|his|her) [a-z ]+ is (?:free|available),?"
    r"|^(?:if|when) [a-z ]+ is available,?(?= it)|^as an? [a-z ]+ creature,"
    r"|^(?:alternatively, )?if (?:it|the [a-z]+) has its [a-z]+ rune,"
    r"|^if it is wielding an? [a-z]+,(?= it can also)"
    r"|^if (?:it|the [a-z]+) (?:isn't|is not) (?:flying|(?:attached to|grappling) a creature),"
    r"|^when (?:it|the [a-z ]+) uses multiattack,?| if it has an? [a-z ]+ available$"
)
AFTER_A_HIT = re.compile(r"if (?:that|this|the)(?: attack)? hits,? (?:the [a-z ]+?|it) (?=can)")
# Such as "if both claws hit one creature" or "if it hits a target with two slams".
AFTER_TWO_HITS = re.compile(r"if (?=[^,]{0,80}\b(?:both|two|2)\b)[^,]{0,80}\b(?:hits?|damage)\b")
# A sentence with these words may change the routine, so it is not just more about the effect of two hits.
CHANGES_ROUTINE = re.compile(
    r"\b(?:replace|substitute|in place of|instead of|alternatively|(?<!can't )makes? [\w -]{1,40} attacks?)\b"
)
# No creature starts a fight in one of these states, so what they allow or forbid is not its usual routine.
_IN_A_PASSING_STATE = re.compile(
    r"\b(?:if|when|while) (?:(?!not\b|\w+n't|no\b)[\w'-]+ ){0,10}?"
    r"(?:grappl(?:ed|ing)|latched|mounted|riding|flying|bloodied|hits?|bites|raging|transformed|detached"
    r"|used|has cast|allied|(?:fewer|less) than half)\b"
    r"|\bagainst (?:[a-z]+ ){1,3}(?:restrained|grappled)\b|\b(?:against|on) a prone\b|^on a hit\b"
    r"|\bper [a-z]+ grappling\b"
)
# This only adds to the usual routine, and only at times. A state such as "isn't flying" may be the usual one.
_MORE_AT_TIMES = re.compile(
    r"(?:if|when|while|for each|on a hit)\b(?![^,]*(?:n't|\bnot?\b|wielding|\bform))[^,]*, "
    r".*\b(?:can (?:also|replace|make an additional)|deals an extra)"
)
_ONLY_AN_OPTION = re.compile(
    r"or |it also\b|[a-z ]+ (?:can (?:also|substitute|replace)|makes \w+ additional)\b"
)
# Without these words or an attack's name, a later sentence cannot change which attacks are made, or how many.
MAY_CHANGE_ATTACKS = re.compile(
    r"@|\b(?:makes?\b|twice|thrice|times|number|loses|only|can't|cannot|multiattack|to hit)|\bhit:"
    r"|\b(?:additional|another|more|extra|bonus)(?: \w+)? (?:attack|action)"
    r"|\b(?:it|he|she|then|also|can) attacks?\b|\battacks (?:with|again)"
)
# Among many enemies, it does not matter that two attacks must have different targets.
TARGETS_ONLY = re.compile(
    r"(?:it|the [a-z]+) can't (?:make both [a-z ]*attacks? against the same target"
    r"|target the same creature with both attacks)"
    r"|no two [a-z ]*attacks can target the same creature|reroll the number of attacks [a-z' ]+"
    r"|it can't use its [a-z ]+ against a creature (?:restrained|grappled) by its [a-z]+"
    r"|(?:no creature can|a single creature can't) be (?:targeted by|the target of) more than one [a-z ]+ per turn"
)
CONDITIONAL = re.compile(r"\b(?:if|when|while|until|unless|provided|can't|cannot|as long as)\b")


def needs_a_state(sentence: str, follows_a_routine: bool) -> bool:
    """Whether the whole sentence holds only at times, as "if it is mounted, its mount can attack" does."""
    if follows_a_routine and re.search(
        r"can't use multiattack after|^(?:may|can) use a bonus action", sentence
    ):
        return True
    if follows_a_routine and _MORE_AT_TIMES.match(sentence) and not MET.match(sentence):
        return not AFTER_A_HIT.match(sentence)
    state = _IN_A_PASSING_STATE.search(sentence)
    if not state or AFTER_A_HIT.match(sentence):
        return False
    return not state.start() or bool(follows_a_routine and _ONLY_AN_OPTION.match(sentence))
