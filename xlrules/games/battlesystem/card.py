"""A unit's card: its stat block in brief, and the share of it that hits any AC on each roll."""

from xlrules.engine import Condition, Number, Text, join, largest, when, words
from xlrules.engine import operations as op
from xlrules.engine.notation import before, behind
from xlrules.games.battlesystem.rules import bestiary, spells, strikes, units
from xlrules.games.battlesystem.rules import house_rules as rules
from xlrules.games.battlesystem.rules.kinds import NONE
from xlrules.games.battlesystem.rules.routines import RoutineAttack
from xlrules.model.card_text import NIL, Wording, listed, signed, written
from xlrules.model.cards import Card, Deck, Entry, Strip, Track, figure, in_pieces

_ROLLS, _STRIP_ROWS = range(3, 19), 10
_from_srd = units.from_bestiary.given
# Up to this many creatures have a box each. A larger unit is crossed off by the figure.
_FEW = 20
_first, *_further = units.attacks

# A margin is how far the roll is above the target number. These are the least at which all hit, and any do.
_step = largest(rules.share_per_point, 0.001)
_all_hit = ((1 - rules.even_share) / _step).rounded_up()
_any_hit = 1 - (rules.even_share / _step).rounded_up()
# House rules with finer steps give more margins than there are rows, and the rows then skip some.
_stride = Number(op.KEPT, ((_all_hit - _any_hit + 1) / _STRIP_ROWS).rounded_up())


def _strip_row(place: int) -> list[Text]:
    """A share, and for each roll the highest AC that so many hit."""
    margin = Number(op.KEPT, _all_hit - place * _stride)
    share = Number(op.KEPT, strikes.hit_share(margin * 0, margin))
    label = words(share >= 1, "all", join((share * 100).rounded(), "%"))
    acs = (_first.bonus + roll - margin for roll in _ROLLS)
    return [words(share > 0, label), *(words(share > 0, words(ac < 0, "·", join(ac, ""))) for ac in acs)]


def _other_bonus(attack: RoutineAttack) -> tuple[Condition, Text]:
    differs = (attack.count > 0) & ~attack.bonus.equals(_first.bonus)
    return differs, join(attack.name, ": ", signed(attack.bonus - _first.bonus), " to the roll.")


_strip = Strip(
    "Highest AC hit on each roll",
    ["3d6", *map(str, _ROLLS)],
    [_strip_row(place) for place in range(_STRIP_ROWS)],
    join(
        words(_stride > 1, "For an AC between rows, use the lower row. "),
        listed(*map(_other_bonus, _further), between=" "),
    ),
    secret=True,
)

_lone = units.count.equals(1)


def _track(start: Number, what: Wording) -> Track:
    """As on the CRT, the last figure takes whoever is left with it."""
    by_figure = (units.count > _FEW) & units.ratio.given
    figures, ratio = when(by_figure, units.figures, start), when(by_figure, units.ratio, 1)
    return in_pieces(
        figures, ratio, what, lambda lost: start - strikes.crt_kills(lost, figures, ratio, start)
    )


def _or_nothing(text: Text) -> Text:
    return words(~Text(op.NAME_KEY, text).equals(NONE), text)


def _tidied(attacks: Text) -> Text:
    """Words a list of attacks for the card. Each must have "; " before it, the first included."""
    return attacks.swapped("; 1 x ", "; ").swapped(" x ", " × ").without_first(len("; "))


def _alternatives() -> Text:
    """Lists a unit's other attacks, less those in its routine already."""
    # A semicolon on both sides of each attack makes it match whole. Two mark the end, to be cut off.
    text = join("; ", _or_nothing(units.other_attacks_in_use), ";;").swapped(", melee;", ";")
    for one in units.attacks:
        in_routine = join("; ", one.count, " x ", one.name, " +", one.bonus, " ", one.damage)
        for ending in (";", ", ranged;", ", thrown;"):
            text = text.swapped(join(in_routine, ending), ";")
    return _tidied(text.swapped(";;", ""))


def _added_damage() -> Text:
    """The parts that only the 5e method counts, such as poison with a save."""
    added = ((one, Text(op.KEPT, behind(one.damage, join(one.unconditional, " ")))) for one in units.attacks)
    return listed(
        *(((one.count > 0) & parts.given, join(one.name, " ", parts)) for one, parts in added), between="; "
    )


def _areas() -> Text:
    """The first two areas get a spell's figures. Each more would cost cells on every card of the live sheet."""
    rest = Text(op.KEPT, behind(units.area, "; "))
    first, second = (spells.with_figures(Text(op.KEPT, before(one, "; "))) for one in (units.area, rest))
    further = behind(rest, "; ")
    return join(first, words(rest.given, join("; ", second)), words(further.given, join("; ", further)))


def _ability(label: str, text: Text) -> Entry:
    return Entry(label, words(rules.monster_traits, _or_nothing(text)), secret=True)


def _damage() -> Text:
    of_all = join(" each, ", written(units.unit_damage), " if all hit")
    return words(units.round_damage > 0, join(written(units.round_damage), words(_lone, " a round", of_all)))


def _challenge() -> Text:
    """The challenge rating as a stat block writes it, as in "CR 1/4"."""
    cr = units.cr.otherwise(0)
    parts = when(cr > 0).over(cr)
    is_fraction = (parts > 1) & parts.equals(parts.rounded())
    return words(units.cr.given, join("CR ", words(is_fraction, join("1/", parts.rounded()), written(cr))))


_is_2024 = bestiary.edition.at(units.monster_row).equals(2024)
_flies = units.fly > 0
_size_and_cr = listed(*((one.given, one) for one in (units.creature_size, _challenge())))
_unit = Card(
    units.listing.names,
    units.commander,
    units.side,
    Entry("Challenge", _size_and_cr, secret=True),
    Entry("To hit", signed(_first.bonus), secret=True),
    [
        figure("Number", units.count),
        figure("AC", units.ac, secret=True),
        figure("HP", units.hp, secret=True),
        figure("HD", units.hit_dice, secret=True),
        Entry(
            words(_flies, "Walk/fly", "Speed"),
            join(written(units.speed), words(_flies, join("/", units.fly))),
        ),
        figure("Figures", units.figures),
        Entry("Ratio", words(units.ratio.given, join(units.ratio, ":1"), NIL)),
        figure("AR", units.attack_rating, secret=True),
    ],
    strips=[_strip],
    lines=[
        Entry("Attack", units.routine_text, secret=True),
        Entry("Damage", _damage(), secret=True),
        _ability("Immune", units.immunities),
        _ability("Resists", units.resistances),
        _ability("Vulnerable", units.vulnerabilities),
        _ability("Area", _areas()),
        _ability("Weapons", units.weapons),
        _ability("Added", _added_damage()),
        _ability("Traits", units.traits),
        Entry("Instead", _alternatives(), secret=True),
        _ability("Legendary", _tidied(join("; ", units.legendary)).swapped(", melee", "")),
        _ability("Spells", units.spells),
    ],
    track=_track(when(_lone, units.hp, units.count), words(_lone, "hp", "creatures")),
    players_track=_track(units.count, "creatures"),
    credit=words(
        _from_srd,
        join("SRD ", words(_is_2024, "5.2", "5.1"), ", CC BY 4.0"),
    ),
    notice=words(_from_srd, words(_is_2024, bestiary.NOTICES[2024], bestiary.NOTICES[2014])),
)

_RATIOS = (10, 5, 2, 1)
_reference = Card(
    "Quick reference",
    strips=[
        Strip(
            "Scale",
            ["Ratio", *(f"{ratio}:1" for ratio in _RATIOS)],
            [
                [
                    "Hit dice",
                    join("to ", rules.most_for_ten),
                    join("to ", rules.most_for_five),
                    "more",
                    "alone",
                ],
                ["Modifier", *(signed(rules.modifiers[ratio]) for ratio in _RATIOS)],
            ],
        )
    ],
    lines=[
        Entry(
            "3d6",
            join(
                "The target is AC − attack bonus. Roll it, and ",
                written(rules.even_share),
                " hit; each point over or under is ",
                written(rules.share_per_point),
                " more or less. On a unit’s card, go down your roll to the enemy’s AC, and read the share at the left.",
            ),
        ),
        Entry(
            "Damage",
            "Number × damage each × the share that hits. Divide by the enemy’s hp for kills, rounding down each time.",
        ),
        Entry(
            "CRT",
            "The row is AC − attack bonus + ratio modifier + 2d6, and low is good."
            " Damage, in hit dice, is figures × attacks × the cell.",
        ),
        Entry(
            "Losses",
            join(
                "A figure has ratio × ",
                words(rules.hit_dice_from_hp, join("hp / ", rules.hp_per_hit_die), "HD"),
                ". More than ",
                written(rules.wound_share),
                " of that left over is a wound, and two wounds kill.",
            ),
        ),
        Entry("AR", "Attack rating: 20 − attack bonus + ratio modifier. Lower is better."),
    ],
)

DECK = Deck(_unit, _reference)
