"""A force's card: its rating, where that comes from, and who is in it."""

from dataclasses import replace

from xlrules.engine import Choice, Condition, Number, Text, join, words
from xlrules.games.mymics.rules import contingents as parts
from xlrules.games.mymics.rules import forces as force
from xlrules.games.mymics.rules import rating, today
from xlrules.games.war_machine import battle_card
from xlrules.model.card_text import NIL, bonus, listed, shares, written
from xlrules.model.cards import Card, Deck, Entry, Ledger, PartGroup, Parts, figure


def _named(choice: Choice) -> tuple[Condition, Text]:
    name = choice.listing.names.at(choice.row)
    return choice.given & ~name.equals("none"), name


_officers = today.listed_officers
_heroes = force.personnel - force.listed_troops - force.listed_officers
_kit: list[tuple[Condition, Text | str]] = [
    _named(parts.armour),
    (parts.shield, "shield"),
    *map(_named, (parts.weapon, parts.second_weapon, parts.missile, parts.mount)),
]
_artillery = (today.part_artillery > 0, join(today.part_artillery, " artillery"))
_parts = Parts(
    "Contingents",
    written(today.part_count),
    parts.name.otherwise(words(parts.officers > 0, "Officers", words(parts.troops > 0, "Troops", "Heroes"))),
    # Officers are armed much like their troops, and saying so again takes half the card.
    listed(*((parts.officers.equals(0) & has, name) for has, name in _kit), _artillery),
    join("L", written(parts.level)),
    is_grouped=~parts.role.is_("troops"),
    groups=[
        PartGroup(
            words(_officers > 0, _officers.grouped()),
            "Officers",
            words(_heroes > 0, join("and ", _heroes.grouped(), words(_heroes > 1, " heroes", " hero"))),
            join("L", (force.officer_level * 10).rounded() / 10),
        ),
        PartGroup(words((_heroes > 0) & _officers.equals(0), _heroes.grouped()), "Heroes"),
    ],
)
_parts_in_full = replace(
    _parts,
    detail=listed(*_kit, _artillery),
    secret_detail=join(
        "level ", written(parts.level), ", AC ", written(parts.ac), ", move ", written(parts.move)
    ),
)

_TROOP_TYPES = {
    "cavalry": force.cavalry,
    "heavy cavalry": force.heavy_cavalry,
    "on large mounts": force.large_mounts,
    "heavy infantry": force.heavy_infantry,
    "spears or pikes": force.set_weapons,
    "short missiles": force.short_missiles,
    "medium missiles": force.medium_missiles,
    "long missiles": force.long_missiles,
}
_TRAITS = {
    "veterans": today.veterans,
    "flying": force.flying,
    "low casters": force.low_casters,
    "high casters": force.high_casters,
    "healers": force.healers,
    "racial talent": force.special_troops,
    "innate powers": force.inherent_magic,
    "with 9+ HD": force.nine_hd,
    "enchanted weapons": force.enchanted_weapons,
    "enchanted armour": force.enchanted_armour,
}


_unit = Card(
    force.listing.names,
    force.commander,
    force.side,
    Entry("Class", rating.troop_class.name, secret=True),
    figure("BR", rating.br, secret=True),
    [
        Entry("Troops", words(force.troops > 0, written(today.campaign.strength), NIL)),
        figure("BFR", rating.bfr, secret=True),
        Entry("Conventional", bonus(rating.conventional_bonus), secret=True),
        Entry("Exceptional", bonus(rating.exceptional_bonus), secret=True),
    ],
    [
        Ledger(
            "Factors", [figure(one.label.removesuffix(" factor"), one) for one in rating.FACTORS], secret=True
        ),
        Ledger(
            "Bonuses",
            [
                Entry(one.label.removesuffix(" bonus"), bonus(one))
                for one in (
                    rating.mounted_bonus,
                    rating.missile_bonus,
                    rating.heavy_infantry_bonus,
                    rating.artillery_bonus,
                    rating.manoeuvre_bonus,
                )
            ],
            secret=True,
        ),
    ],
    parts=_parts,
    lines=[
        Entry("Troops", words(force.personnel.equals(0), shares(_TROOP_TYPES, Number.rounded_down))),
        Entry("Traits", shares(_TRAITS, Number.rounded_down), secret=True),
    ],
    track=battle_card.casualties(today.campaign.strength),
)

DECK = Deck(_unit, battle_card.REFERENCE, _parts_in_full)
