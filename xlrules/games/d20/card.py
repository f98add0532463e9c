"""A unit's card: its figures, the roll that it needs, and how it weakens. Its counter shows facing."""

from xlrules.engine import Text, join, words
from xlrules.games.d20.rules import combat, scales, units
from xlrules.games.d20.rules import house_rules as rules
from xlrules.model.card_text import NIL, signed, written
from xlrules.model.cards import Card, Counter, Deck, Entry, Strip, figure, in_steps

_ACS = range(10, 26, 2)
_FIFTHS = range(5, 0, -1)


def _needs(ac: int) -> Text:
    roll = combat.roll_for_full_damage(units.attack_bonus, ac)
    return words(roll <= 1, "any", join(roll, ""))


_listed = scales.as_listed(units.table.row)
_hp_left = [(units.unit_hp * fifths / 5).rounded_up() for fifths in _FIFTHS]
_troops_left = [combat.troops_left(combat.troops_per_hp(_listed), hp) for hp in _hp_left]

_unit = Card(
    units.listing.names,
    units.commander,
    units.side,
    Entry(
        "Scale",
        join(written(units.blocks), words(units.blocks.equals(1), " block", " blocks"), " of ", units.scale),
    ),
    Entry("HP", written(units.unit_hp), secret=True),
    [
        figure("Troops", units.troops),
        figure("AC", units.ac, secret=True),
        figure("Attack", units.attack_bonus, secret=True),
        figure("Init", units.initiative, secret=True),
        figure("Move cm", units.move_cm),
        figure("Range cm", units.range_cm),
    ],
    strips=[
        Strip(
            "Full damage on a d20 of",
            ["AC", *map(str, _ACS)],
            [["Roll", *map(_needs, _ACS)]],
            join("Each point short is −", rules.shortfall, " damage."),
            secret=True,
        ),
        Strip(
            "As it weakens",
            ["HP left", *(join(hp, "") for hp in _hp_left)],
            [
                ["Troops", *(join(troops, "") for troops in _troops_left)],
                [
                    "Damage",
                    *(signed(combat.damage_bonus(_listed, troops)) for troops in _troops_left),
                ],
            ],
            secret=True,
        ),
    ],
    lines=[
        Entry(
            "Damage",
            join(
                units.damage,
                ", ",
                signed(units.damage_bonus),
                " for numbers",
                words(units.extra_damage.given, join("; ability +", units.extra_damage)),
            ),
            secret=True,
        ),
        Entry(
            "Soldier",
            join(written(units.hp), " hp on a d", units.hit_die, ", speed ", units.speed, " ft"),
            secret=True,
        ),
    ],
    track=in_steps(units.unit_hp, "hp"),
    players_track=in_steps(units.troops, "troops"),
)

_reference = Card(
    "Quick reference",
    lines=[
        Entry(
            "Round",
            "Initiative (d20 + bonus + morale), movement, combat, morale. Contact pins a unit that has not moved.",
        ),
        Entry(
            "Attack",
            join(
                "d20 + bonus against AC. It always deals its dice + damage bonus, −",
                rules.shortfall,
                " for each point short.",
            ),
        ),
        Entry(
            "Ranged",
            join(
                written(rules.ranged_share),
                " of that, then −",
                rules.range_penalty,
                " for each whole range increment.",
            ),
        ),
        Entry(
            "Morale",
            join(
                "+1 for each ",
                rules.damage_per_morale,
                " damage dealt and −1 for each ",
                rules.damage_per_morale,
                " taken, within ±",
                rules.morale_cap,
                ".",
            ),
        ),
        Entry(
            "Withdraw", "Attack roll against AC + the enemy’s damage bonus; not in the round that it engaged."
        ),
        Entry(
            "Spells",
            join(
                "Damage / ",
                rules.small_spells,
                ", or / ",
                rules.large_spells,
                " in blocks of ",
                rules.large_scale,
                ". Under attack, the DC is ",
                rules.concentration_dc,
                " + the attackers’ damage bonuses.",
            ),
        ),
    ],
    strips=[
        Strip(
            "Position",
            ["", "Charge", "Flank", "Rear"],
            [
                ["Damage", *map(signed, (rules.charge, rules.flank, rules.rear))],
                ["Move", join("×", rules.charge_move), NIL, NIL],
            ],
        )
    ],
)

_counter = Counter(
    "Front",
    join("Flank ", signed(rules.flank)),
    join("Rear ", signed(rules.rear)),
    [
        join(written(units.troops), words(units.troops.equals(1), " soldier", " troops")),
        join("Move ", units.move_cm, " cm"),
        words(units.range_cm.given, join("Range ", units.range_cm, " cm")),
    ],
)

DECK = Deck(_unit, _reference, counter=_counter)
