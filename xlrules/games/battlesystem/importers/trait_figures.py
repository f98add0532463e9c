"""Figures that a stat block gives in a trait, and not in its head or its attacks."""

import re
from dataclasses import replace

from xlrules.games.battlesystem.importers.attacks import ATTACK
from xlrules.games.battlesystem.importers.figures import SIZE
from xlrules.games.battlesystem.importers.stat_block import Entry, StatBlock
from xlrules.games.battlesystem.importers.vocabulary import words_in
from xlrules.games.battlesystem.importers.wording import TYPE, Remarks, limit_in, plain, rolls_in, short_name

# The Reduced Threat template prints its penalty only in the saves that the monster is proficient in.
_PENALTY_ON_SAVES = re.compile(
    r"takes a (-\d) penalty on [^.]*saving throws \(included [a-z ]+ saving throw proficiencies\)"
)
# This is matched against words with no punctuation, in which the monster is "it".
_ON_EVERY_HIT = re.compile(
    r"(?:when (?:it|he|she) hits (?:a (?:creature|target) )?with (?:an?|any) (?:melee )?(?:weapon attack|weapon|attack)"
    r" (?:it|the (?:attack|weapon)) deals|its (?:melee )?(?:weapon )?attacks (?P<magic>are magical and )?deal"
    r"|each of its weapon (?:hits|attacks) deals)"
    rf" an (?:extra|additional) (?:\d+ )?(?P<dice>\d+d\d+) (?P<type>{TYPE}) damage(?: on a hit)?"
)
_CHANGES_SHAPE = re.compile(r"polymorph|shape-?shift|transform|changes shape")
_FLIES_IN_SOME_FORMS = re.compile(r"only [^.]*? retains? its flying speed")


def with_figures_from_traits(block: StatBlock) -> StatBlock:
    for trait in block.traits:
        if "penalty" in trait.text and (penalty := _PENALTY_ON_SAVES.search(plain(trait.text))):
            # A save that is not printed comes from its score, at two points for each point of modifier.
            scores = {ability: score + 2 * int(penalty[1]) for ability, score in block.scores.items()}
            block = replace(block, scores=scores)
        elif " deal" in trait.text and "(" not in trait.name:
            block = _with_damage_added(block, trait)
    return block


def _with_damage_added(block: StatBlock, trait: Entry) -> StatBlock:
    """Adds what a trait gives every hit, unless an attack shows damage of that type, and so may have it already."""
    adds = _ON_EVERY_HIT.fullmatch(words_in(plain(trait.text), block.name))
    if not adds:
        return block
    in_melee, needs_a_weapon = "melee" in adds[0], "weapon" in adds[0]
    kind = ("melee " if in_melee else "") + ("weapon attack" if needs_a_weapon else "")
    attacks = {one: plain(one.text) for one in block.actions if ATTACK.search(one.text)}
    weapons = {one: text for one, text in attacks.items() if kind in text.partition(":")[0]}
    hits = {one: rolls_in(text) for one, text in weapons.items()}
    # Dice with another roll after them may be one of several choices, so there is no sure place to add to.
    if not hits or any(len(rolls) != 1 or rolls[0].type == adds["type"] for rolls in hits.values()):
        return block
    if needs_a_weapon and any(
        "weapon attack" not in one and "spell attack" not in one for one in attacks.values()
    ):
        return block
    # A spear would have the extra damage in melee only, and one hit cannot say so.
    if in_melee and any("melee or ranged" in text for text in attacks.values()):
        return block

    def with_more(action: Entry) -> Entry:
        text, end = weapons[action], hits[action][0].end
        return Entry(action.name, f"{text[:end]} plus {adds['dice']} {adds['type']} damage{text[end:]}")

    traits = [one for one in block.traits if one != trait]
    if adds["magic"]:
        traits = (
            block.traits if in_melee else [*traits, Entry("Magic Weapons", "Its weapon attacks are magical.")]
        )
    return replace(
        block, actions=[with_more(one) if one in weapons else one for one in block.actions], traits=traits
    )


def as_in_form(trait: Entry, form: str) -> Entry:
    """A trait that only some forms have has no limit in the form that the monster fights in."""
    limit = limit_in(trait.name)
    is_met = form in limit.forms and limit.every_round and not limit.unread
    return Entry(short_name(trait.name), trait.text) if is_met else trait


def in_its_form(block: StatBlock, form: str, remarks: Remarks) -> StatBlock:
    """A shapechanger has the size of the form that it fights in, where its prose gives one."""
    for name, prose in (block.traits + block.actions + block.bonus_actions) if form else ():
        text = plain(prose)
        if _CHANGES_SHAPE.search(text):
            if flies := _FLIES_IN_SOME_FORMS.search(text):
                remarks.partly_used(short_name(name), flies[0])
            if sized := re.search(
                rf"(?<!or )\b({SIZE}) (?:[a-z]+-humanoid )?{re.escape(form)}(?![\w-])", text
            ):
                return replace(block, size=sized[1])
    return block
