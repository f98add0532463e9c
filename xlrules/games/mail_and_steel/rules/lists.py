"""Orders, Magnitudes and health levels, which a DM can edit.

Source: BrokenShade's summary of Mail and Steel, the mass combat rules of Exalted.
"""

from xlrules.engine import Number, Table, largest, least, when
from xlrules.engine.kinds import MOST_CREATURES, decimal, signed, whole
from xlrules.games.mail_and_steel.rules import house_rules as rules
from xlrules.model.bands import require_distinct, row_covering, row_reached
from xlrules.model.editable import editable_list, name_fields

_TIMES = whole(0, 10)

orders = editable_list(
    "orders",
    "name spellings melee hesitation move melee_shields missile_shields missile_difficulty"
    " shooters_magnitude attackers_magnitude close_attackers_magnitude is_close",
    ("close", "close order", 2, -2, 0.5, 2, 2, 0, 2, 1, 1, 1),
    ("relaxed", "relaxed order", 1, 0, 1, 1, 2, 0, 1, 1, 1, 0),
    ("skirmish", "skirmish order; skirmishing", 1, 2, 1.5, 1, 2, 3, 1, 2, 3, 0),
    ("unordered", "disordered", 1, 2, 1, 1, 1, 0, 1, 1, 1, 0),
    spare=2,
)
order_names = name_fields(orders)
melee_times = orders.number("melee", _TIMES, "The troops' melee counts this many times.", 1, label="Melee ×")
hesitation = orders.number("hesitation", signed(-10, 10), "Added to the difficulty of a rout check.")
move = orders.number("move", decimal(0, 10), "Its move is multiplied by this.", 1, label="Move ×")
melee_shields = orders.number(
    "melee_shields", _TIMES, "Shield and cover count this many times in melee.", 1, label="Shields in melee ×"
)
missile_shields = orders.number(
    "missile_shields", _TIMES, "And this many times against missiles.", 1, label="Shields against missiles ×"
)
missile_difficulty = orders.number("missile_difficulty", _TIMES, "Added to the difficulty to shoot it.")
shooters_times = orders.number(
    "shooters_magnitude",
    _TIMES,
    "An enemy that shoots at it multiplies its own Magnitude by this.",
    1,
    label="Shooters' Magnitude ×",
)
attackers_times = orders.number(
    "attackers_magnitude", _TIMES, "An enemy in melee does so by this.", 1, label="Attackers' Magnitude ×"
)
close_attackers_times = orders.number(
    "close_attackers_magnitude",
    _TIMES,
    "Or by this, in close order.",
    1,
    label="Close attackers' Magnitude ×",
)
is_close = orders.flag("is_close", "Yes if this counts as close order when it attacks.")

_MOST_TROOPS = [1, 10, 75, 150, 300, 650, 1250, 2500, 5000, 10_000]
magnitudes = Table(
    "magnitudes",
    rows=[{"magnitude": magnitude, "most_troops": most} for magnitude, most in enumerate(_MOST_TROOPS)],
    room=13,
)
_magnitude = magnitudes.number("magnitude", whole(0, 30), "The unit's Magnitude.", required=True)
_most_troops = magnitudes.number(
    "most_troops", whole(1, MOST_CREATURES), "The most troops that it has.", required=True
)
require_distinct(_magnitude)
require_distinct(_most_troops)


def magnitude_of(troops: Number) -> Number:
    beyond = (largest(1, troops / _most_troops.max()).log2() / rules.growth.log2()).rounded_up()
    return when(troops <= 1, rules.solo_magnitude, _magnitude.at(row_covering(_most_troops, troops)) + beyond)


def most_troops_at(magnitude: Number) -> Number:
    beyond = rules.growth.to_the(largest(0, magnitude - _magnitude.max()))
    return (_most_troops.at(row_reached(_magnitude, magnitude)) * beyond).rounded_down()


health = Table(
    "health_levels",
    rows=[{"level": level, "penalty": lost} for level, lost in enumerate([0, 1, 1, 2, 2, 4], 1)],
    room=13,
)
_level = health.number(
    "level", whole(1, 29), "Health levels lost. One past the last is Incapacitated.", required=True
)
_penalty = health.number("penalty", whole(0, 20), "Dice lost from attacks, parries and dodges.")
require_distinct(_level)
usual_health = _level.max() + 1


def wound_penalty(wounds: Number, health_levels: Number) -> Number:
    """A leader with more levels than usual loses the extra ones first, at no penalty."""
    level = least(wounds, wounds + usual_health - health_levels)
    return when(level > 0, _penalty.at(row_reached(_level, level)))


TABLES = (orders, magnitudes, health)
