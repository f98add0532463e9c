"""A unit's card: what it adds to its leader, and what each lost Magnitude leaves."""

from collections.abc import Callable, Mapping

from xlrules.engine import Number, NumberColumn, Text, join, least, words
from xlrules.games.mail_and_steel.rules import house_rules as rules
from xlrules.games.mail_and_steel.rules import lists, units
from xlrules.games.mail_and_steel.rules.standing import Standing
from xlrules.model.card_text import NIL, Wording, listed, signed, unbroken, written
from xlrules.model.cards import Card, Deck, Entry, Ledger, Strip, Track, figure, in_steps

_MAGNITUDES_SHOWN = 6
_UNHURT = units.table.row * 0
_MOST_HEALTH = int(units.table.columns["health_levels"].kind.highest)


def _after(magnitude_lost: int) -> Standing:
    return Standing(units.table.row, units.magnitude - magnitude_lost, _UNHURT, units.order.row)


def _falling(label: str, figure_of: Callable[[Standing], Number | Text]) -> list[Wording]:
    standings = map(_after, range(_MAGNITUDES_SHOWN))
    return [label, *(words(~one.beaten, join(figure_of(one), "")) for one in standings)]


def _health_box(wounds: int) -> Text:
    penalty = join("−", lists.wound_penalty(least(wounds, units.health_levels), units.health_levels))
    return words(units.health_levels > wounds, penalty, words(units.health_levels.equals(wounds), "Inc"))


def _pools(named: Mapping[str, NumberColumn]) -> Text:
    return listed(*((pool > 0, join(unbroken(f"{name} "), pool)) for name, pool in named.items()))


_unit = Card(
    units.listing.names,
    units.commander,
    units.side,
    Entry("Order", lists.order_names.names.at(units.order.row)),
    figure("Magnitude", units.magnitude),
    [
        figure("Troops", units.troops),
        figure("Drill", units.drill, secret=True),
        figure("Might", units.might, secret=True),
        figure("Initiative", units.initiative, secret=True),
        figure("Valour", units.valour, secret=True),
        Entry("Move", join("×", written(units.move_multiplier))),
    ],
    [
        Ledger(
            "Attack",
            [
                figure("Melee", units.melee_bonus),
                figure("Melee damage", units.damage_bonus),
                figure("Ranged", units.ranged_bonus),
                figure("Ranged damage", units.ranged_damage_bonus),
            ],
            secret=True,
        ),
        Ledger(
            "Defence",
            [
                Entry("Parry", words(units.can_fight, signed(units.parry_bonus.otherwise(0)), NIL)),
                figure("Soak", units.soak_bonus),
                figure("Essence", units.defensive_essence),
                figure("Hesitation", units.hesitation_modifier),
            ],
            secret=True,
        ),
    ],
    [
        Strip(
            "As it falls",
            _falling("Magnitude", lambda now: now.magnitude),
            [
                _falling("Troops", lambda now: now.troops),
                _falling("Rout dice", lambda now: words(now.can_rout, join(now.rout_dice, ""), NIL)),
                _falling("Hero penalty", lambda now: units.hiding_penalty(units.drill, now.magnitude)),
                _falling(
                    "Sorcerer penalty",
                    lambda now: units.hiding_penalty(units.drill, now.magnitude, rules.sorcerer_multiplier),
                ),
            ],
            words(_after(0).can_rout, join("Rout checks are at difficulty ", _after(0).rout_difficulty, ".")),
            secret=True,
        )
    ],
    lines=[
        Entry(
            "Leader",
            _pools(
                {
                    "melee": units.melee_pool,
                    "ranged": units.ranged_pool,
                    "parry": units.parry_pool,
                    "dodge": units.dodge_pool,
                    "damage": units.leader_damage,
                    "ranged damage": units.leader_ranged_damage,
                    "soak": units.leader_soak,
                    "range": units.reach,
                }
            ),
            secret=True,
        )
    ],
    track=Track(
        "Health",
        "at Inc: −1 Magnitude, heal, check rout",
        [_health_box(box + 1) for box in range(_MOST_HEALTH)],
    ),
    players_track=in_steps(units.troops, "troops"),
)


def _each_order(cells: Callable[[Number], list[Text]]) -> list[list[Text]]:
    """A row of a strip for each order. `cells` is given its row in the list of orders."""
    rows = []
    for nth in range(1, lists.orders.room + 1):
        row = lists.orders.row.position_of(nth)
        name = lists.order_names.names.at(row)
        rows.append([name, *(words(name.given, cell) for cell in cells(row))])
    return rows


def _in_order(row: Number) -> list[Text]:
    return [
        join("×", lists.melee_times.at(row)),
        signed(lists.hesitation.at(row)),
        join("×", lists.move.at(row)),
        join("×", lists.melee_shields.at(row), " / ×", lists.missile_shields.at(row)),
    ]


def _against_order(row: Number) -> list[Text]:
    multipliers = lists.attackers_times, lists.close_attackers_times, lists.shooters_times
    return [*(join("×", one.at(row)) for one in multipliers), signed(lists.missile_difficulty.at(row))]


_reference = Card(
    "Quick reference",
    lines=[
        Entry(
            "Dice",
            join(
                rules.target_number,
                " or more succeeds",
                words(
                    rules.tens_double,
                    join(", and a 10 counts twice", words(~rules.damage_tens_double, " except on damage")),
                ),
                ".",
            ),
        ),
        Entry(
            "Attack",
            join(
                "Add the unit’s bonus, and its Magnitude less the enemy’s, within ±",
                rules.magnitude_cap,
                ", as successes. Parries and dodges add that difference too.",
            ),
        ),
        Entry("Damage", "A hit rolls at least Magnitude dice, or Essence for a solo unit."),
        Entry(
            "Rout",
            join(
                "The difficulty is ",
                rules.rout_difficulty,
                " + hesitation. Each point below 1 adds a die instead, which unit cards include."
                " Each success short loses ",
                rules.rout_loss,
                " Magnitude.",
            ),
        ),
        Entry(
            "After", "Named characters roll Wits + Willpower against the Magnitude lost, or take d10 lethal."
        ),
    ],
    strips=[
        Strip(
            "Orders",
            ["", "Melee", "Hesitate", "Move", "Shield"],
            _each_order(_in_order),
            "Shield and cover are in melee / against missiles.",
        ),
        Strip(
            "Against a unit in that order",
            ["", "Melee", "If close", "Shot", "Difficulty"],
            _each_order(_against_order),
            "Multiply the attacker’s Magnitude. The difficulty is added to shots.",
        ),
    ],
)

DECK = Deck(_unit, _reference)
