"""The checks that withhold a unit's results."""

from xlrules.engine import Condition, Text, any_of, join, words
from xlrules.engine import operations as op
from xlrules.engine.dice_terms import check_limits
from xlrules.engine.false_totals import says_times
from xlrules.engine.notation import before, holds
from xlrules.games.battlesystem.rules import bestiary
from xlrules.games.battlesystem.rules.damage_text import starts_with_a_rider
from xlrules.games.battlesystem.rules.notation.damage import MAGICAL, RIDERS
from xlrules.games.battlesystem.rules.units import fields
from xlrules.games.battlesystem.rules.units.attack_counts import MISSILES, check_attack_counts
from xlrules.games.battlesystem.rules.units.attacks_in_use import attacks, first_name
from xlrules.games.battlesystem.rules.units.fields import listing, ratio_override, table
from xlrules.games.battlesystem.rules.units.from_monster import is_monster, monster_row, own_ac, own_bonus
from xlrules.games.battlesystem.rules.units.weapons_in_use import typed_kind

# Each whole word for a kind of weapon becomes this mark. What is left of one is part of another, as in "Silverleaf".
_KIND = "¦"
_KIND_WORDS = ("silvered", "silver ", "silver)", "magical", "magic ", "magic)", "adamantine", "enchanted")
# Any word before the kind may limit it, as in "formerly magical", and so may these few after it.
_HEDGED_KIND = op.holds_any(
    [
        *(f" {_KIND}", f"-{_KIND}", f"{_KIND}-", "silver", "magic", ":"),
        *("no)", "not", "some", "half", "few", "lost", "only", "for ", "%"),
    ]
)
_NAMES_A_TYPE = op.holds_any(
    [*RIDERS, "flame", "frost", "eldritch", "shock", "chill", "burn", " ray", "blast"]
)
_GREATEST_PLUS = 5
_PLUS_THEN_WORDS = op.holds_any([f"+{plus} " for plus in range(1, _GREATEST_PLUS + 1)])
_DICE = op.holds_any([f"d{sides}" for sides in (4, 6, 8, 10, 12)])
_TWO_HANDS = op.holds_any(["versatile", "handed"])
# With its digits gone and a bar at each end, a name shows where a head count stood, as "40 Orcs" and "Orcs (40)" do.
_IN_BRACKETS = op.holds_any(["s ()|", "men ()|", "( men)", "( strong)"])
_PLURAL = op.holds_any(["s|", "s ", "men|", "men ", "ry|", "militia"])


def _has_digits(name: Text) -> Condition:
    return ~Text(op.WITHOUT_DIGITS, name).equals(name)


def add_checks() -> None:
    _check_own_figures()
    _check_count_in_name()
    _check_attacks()
    table.fold_checks("problem_with_figures")
    first_key = table.text_step("attack_named_key", Text(op.NAME_KEY, first_name))
    check_attack_counts()
    _check_weapon_named(first_key)
    _check_bonuses(first_key)
    _note_untyped_magic(first_key)
    table.fold_checks("problem_with_attacks")
    _check_other_entries()


def _check_own_figures() -> None:
    table.check(
        ~is_monster & ~own_ac.given & ~fields.hp.given,
        "Name is not a monster in the bestiary, so type its AC, HP and attack.",
        listing.names,
        bestiary.listing,
    )
    for needed, is_given in (
        (fields.ac, own_ac.given),
        (fields.hp, fields.hp.given),
        (fields.first_attack.bonus, own_bonus.given),
        (fields.first_attack.dice, fields.first_attack.dice.given),
    ):
        table.check(
            ~is_monster & ~is_given,
            f"{needed.label} is needed, as this is not a monster in the bestiary.",
            needed,
        )


def _check_count_in_name() -> None:
    typed = fields.campaign.typed
    # Only a unit of one is searched, which keeps a long roster quick.
    name = Text(op.NAME_KEY, words(typed.equals(1), listing.names))
    name = table.text_step("name_of_one", name.swapped("(2014)", "").swapped("(2024)", "").swapped(",", ""))
    shape = join("|", Text(op.WITHOUT_DIGITS, name), "|")
    gives_count = (shape.length < name.length + 2) & (
        says_times(name) | Condition(_IN_BRACKETS, shape) | (holds(shape, "| ") & Condition(_PLURAL, shape))
    )
    table.check(
        table.flag_step("name_gives_count", gives_count),
        "Name may say how many there are, but only Count does that. Type the number there.",
        typed,
    )


def _check_bonuses(first_key: Text) -> None:
    table.check(
        ~fields.damage_bonus.equals(0) & starts_with_a_rider(fields.first_attack.dice),
        "Damage bonus goes on the first dice, so put the weapon's own first in Damage.",
        fields.damage_bonus,
    )
    # A magic weapon adds its plus to what its wielder has, so the two are never the same figure.
    table.check(
        (own_bonus.otherwise(9) <= _GREATEST_PLUS)
        & holds(join(first_key.swapped(")", " ").swapped(",", " "), " "), join("+", own_bonus, " ")),
        "The + in its name may be its bonus to hit, or magic. Take it out, or type as in magical spear.",
        fields.first_attack.name,
    )


def _check_attacks() -> None:
    for attack, typed, monsters in zip(
        attacks[1:], fields.further_attacks, bestiary.attacks[1:], strict=True
    ):
        is_another = typed.name.given & ~typed.name.equals(monsters.name.at(monster_row))
        table.check(
            (attack.count > 0) & (~attack.dice.given | (is_another & ~typed.dice.given)),
            f"{typed.dice.label} is needed for that attack.",
            typed.dice,
        )
    second = fields.further_attacks[0]
    table.caution(
        second.name.given & ~attacks[1].dice.given,
        "Attack 2 is only a name, so it does not count.",
        second.name,
    )
    for attack, typed in zip(attacks, [fields.first_attack, *fields.further_attacks], strict=True):
        check_limits(attack.terms, typed.dice)
        named, label = typed.name, typed.name.label
        if typed is fields.first_attack:
            named, label = first_name, "Weapons or Attack"
        table.check(
            is_monster & ~(typed.bonus.given & typed.dice.given) & _has_digits(named),
            f"{label} is only a name, so its figures would not count."
            f" Type them in {typed.bonus.label} and {typed.dice.label}.",
            typed.name,
        )
        table.check(
            table.flag_step(
                f"{typed.name.name}_has_figures", typed.dice.given & _has_other_figures(named, typed.dice)
            ),
            f"{label} has dice or a bonus that would not count. Put them in {typed.dice.label}, or take them out.",
            typed.name,
        )


def _note_untyped_magic(first_key: Text) -> None:
    dice = fields.first_attack.dice
    table.caution(
        dice.given & ~holds(dice, " ") & Condition(_NAMES_A_TYPE, first_key),
        "Damage has no type, so it counts as a weapon's. For any other, type it as in 1d10 fire.",
        dice,
    )


def _has_other_figures(name: Text, damage: Text) -> Condition:
    """A name may repeat its first dice and give a magic weapon's plus, unlike "Lance (+2 on charge)"."""
    key = Text(op.NAME_KEY, name)
    rest = key.without_first(1)
    for harmless in (" (", " of ", " to hit"):
        rest = rest.swapped(harmless, "|")
    first_dice = before(before(before(damage, " "), "+"), "-")
    others = Condition(_DICE, key.swapped(first_dice, "")) & ~Condition(_TWO_HANDS, key)
    return others | Condition(_PLUS_THEN_WORDS, rest)


def _check_weapon_named(first_key: Text) -> None:
    """With no Damage, a name only relabels the monster's first attack, so "Javelin" would have a greataxe's dice."""
    own = Text(op.NAME_KEY, bestiary.attacks[0].name.at(monster_row))
    is_relabelled = table.flag_step(
        "attack_is_relabelled",
        is_monster
        & first_key.given
        & ~fields.first_attack.dice.given
        & ~holds(first_key, own)
        & ~holds(own, first_key),
    )
    # Without the letter s, a plural is found too.
    others = Text(op.NAME_KEY, bestiary.other_attacks.at(monster_row)).swapped("s", "")
    is_listed = holds(others, join("x ", first_key.swapped("s", "")))
    table.check(
        is_relabelled & (is_listed | Condition(MISSILES, first_key)),
        "Attack is only a name, so the monster's usual dice would count."
        " Type Damage, or a name as in Orcs with javelin.",
        fields.first_attack.name,
    )
    table.caution(
        is_relabelled,
        "Attack is only a name, so the monster's usual dice count.",
        fields.first_attack.name,
    )


def _check_other_entries() -> None:
    key = Text(op.NAME_KEY, fields.weapons)
    table.check(
        holds(key, "silver") & holds(key, "adamant") & ~typed_kind.equals(MAGICAL),
        "Weapons can be of only one metal. Keep the one that this fight needs.",
        fields.weapons,
    )
    marked = join(key, " ").swapped(", ", ",").swapped("all ", "").swapped("+1 ", "")
    for word in _KIND_WORDS:
        marked = marked.swapped(word, _KIND)
    table.check(
        typed_kind.given & Condition(_HEDGED_KIND, marked),
        "Weapons may not all be of that kind. Type it as in silvered spears, or ordinary.",
        fields.weapons,
    )
    table.check(
        fields.thac0.given & ~fields.first_attack.bonus.given & (fields.ac.otherwise(10) < 10),
        "Beside a THAC0, an AC under 10 may be ascending or descending. Type the descending one in Descending AC.",
        fields.ac,
    )
    table.check(
        ~any_of(ratio_override.otherwise(1).equals(each) for each in (1, 2, 5, 10)),
        "Ratio override must be 1, 2, 5 or 10.",
        ratio_override,
    )
