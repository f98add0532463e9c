"""A force's card: its rating, where that comes from, and what numbers are worth against it."""

from xlrules.engine import Number, NumberColumn, Text, join, total, words
from xlrules.games.war_machine import battle_card
from xlrules.games.war_machine.rules import forces
from xlrules.model.card_text import NIL, listed, shares, signed, written
from xlrules.model.cards import Card, Deck, Entry, Ledger, figure


def _step(name: str) -> NumberColumn:
    column = forces.table.columns[name]
    assert isinstance(column, NumberColumn)
    return column


def _earned(*names: str) -> Text:
    points = total(*map(_step, names))
    return words(points.equals(0), NIL, signed(points))


_FACTORS = ("Leadership", "Experience", "Training", "Equipment", "Special")
_BONUSES = {
    "Mounted": ["for_mounted"],
    "Missiles": ["for_missiles", "for_long_missiles"],
    "Magic": ["for_magic", "for_spellcasters"],
    "Flying": ["for_flying"],
    "Speed": ["for_speed"],
}
_types = shares(
    {"mounted": forces.mounted, "missiles": forces.missiles_in_use, "long range": forces.long_missiles},
    Number.rounded_up,
)
_powers = shares(
    {
        "flying": forces.flying,
        "magical": forces.magical,
        "spellcasters": forces.spellcasters,
        "special monsters": forces.special_monsters,
        "name level": forces.name_level,
    },
    Number.rounded_up,
)

_unit = Card(
    forces.listing.names,
    forces.commander,
    forces.side,
    Entry("Class", forces.troop_class.name, secret=True),
    figure("BR", forces.br, secret=True),
    [
        Entry("Troops", words(forces.troops > 0, written(forces.campaign.strength), NIL)),
        figure("BFR", forces.bfr, secret=True),
        Entry("Bonuses", _earned("bonuses"), secret=True),
        figure("AC", forces.ac, secret=True),
        Entry("Move", words(forces.move > 0, join(written(forces.move), "′"), NIL)),
    ],
    [
        Ledger("Factors", [figure(name, _step(f"{name.lower()}_factor")) for name in _FACTORS], secret=True),
        Ledger("Bonuses", [Entry(label, _earned(*names)) for label, names in _BONUSES.items()], secret=True),
    ],
    [battle_card.outnumbering(forces.campaign.strength)],
    lines=[
        Entry("Troops", listed((forces.demihuman, "elves or dwarves"), (_types.given, _types))),
        Entry("Traits", _powers, secret=True),
    ],
    track=battle_card.casualties(forces.campaign.strength),
)

DECK = Deck(_unit, battle_card.REFERENCE)
