"""The attacks that a unit makes on one defender, once that defender's damage types are taken into account.

If any attack of its routine cannot hurt, it uses whichever deals most on average: what is left of that routine, or
one of its other attacks. That is our ruling.
"""

from collections.abc import Sequence

from xlrules.engine import (
    Column,
    Condition,
    Number,
    Text,
    TextColumn,
    any_of,
    join,
    largest,
    total,
    when,
    when_first,
    words,
    words_first,
)
from xlrules.engine import operations as op
from xlrules.engine.dice_terms import terms_of
from xlrules.engine.kinds import SIGNED
from xlrules.engine.notation import before, before_last, behind, holds, piece, trimmed
from xlrules.engine.text_rules import text_rule
from xlrules.games.battlesystem.rules.damage_text import is_typed_plainly, unconditional, without_types
from xlrules.games.battlesystem.rules.damage_types import Multipliers
from xlrules.games.battlesystem.rules.kinds import NONE
from xlrules.games.battlesystem.rules.routines import SUFFIXES, AttackOn, RoutineAttack
from xlrules.games.battlesystem.rules.strikes import chance_on_a_d20

# Only this many of a unit's other attacks are considered, as each takes cells on every row of the Tracker.
MOST_OTHERS = 6
CANNOT_HURT = "The defender is immune to all of its attacks."
_SIGN = " +"


@text_rule
def _signed_alike(entry: Text) -> Text:
    """An entry such as "2 x Longbow +4 1d8+2", in which the last " +" starts the bonus, even a negative one."""
    closed = entry.swapped("−", "-").swapped(" + ", "+").swapped(" - ", "-").swapped(" to hit", "")
    return closed.swapped(" × ", " x ").swapped(" -", " +-")


def _is_digits(text: Text) -> Condition:
    return text.given & Text(op.WITHOUT_DIGITS, text).equals("")


def _whole(text: Text, otherwise: float) -> Number:
    is_whole = _is_digits(text.swapped("-", "")) & ~holds(text.without_first(1), "-")
    return when(is_whole, Number(op.TERM_COUNT, words(is_whole, text)), otherwise)


@text_rule
def _count(entry: Text) -> Number:
    return _whole(before(entry, " x "), 1)


@text_rule
def _name(entry: Text) -> Text:
    head = before_last(entry, _SIGN)
    return words(_is_digits(before(head, " x ")), behind(head, " x "), head)


@text_rule
def _figures(entry: Text) -> Text:
    """What follows the name, as in "4 1d8+2 piercing", without any range."""
    rest = behind(entry.swapped(join(before_last(entry, _SIGN), _SIGN), "¦"), "¦")
    return trimmed(before(Text(op.NAME_KEY, rest), ","))


@text_rule
def _bonus(figures: Text) -> Number:
    return _whole(before(figures, " "), 0)


@text_rule
def _is_dice(text: Text) -> Condition:
    framed = join("+", text, "+")
    shape = Text(op.WITHOUT_DIGITS, framed).swapped("+d", "").swapped("+", "").swapped("-", "")
    return shape.equals("") & ~any_of(holds(framed.swapped("-", "+"), wrong) for wrong in ("++", "d+"))


def readable_dice(damage: Text) -> Text:
    """Unconditional damage as one sum of dice, or nothing if a sheet cannot read it."""
    dice = without_types(damage)
    return words(_is_dice(dice) & is_typed_plainly(damage), dice)


class _Other:
    """One entry of a unit's other attacks. Its cells are blank unless the unit needs another attack."""

    def __init__(self, multipliers: Multipliers, others: Text, place: int, ac: Number) -> None:
        table, name = multipliers.table, f"other_{place + 1}"
        self.entry = table.text_step(name, _signed_alike(piece(others, ";", place)))
        self.figures = table.text_step(f"{name}_figures", _figures(self.entry))
        damage = table.text_step(f"{name}_damage", unconditional(behind(self.figures, " ")))
        readable = table.text_step(f"{name}_dice", readable_dice(damage))
        self.is_unread = self.entry.given & ~readable.given
        self.mean = table.step(f"{name}_mean", multipliers.mean(name, damage, terms_of(readable)))
        self.worth = table.step(
            f"{name}_worth", _count(self.entry) * self.mean * chance_on_a_d20(ac - _bonus(self.figures))
        )


class AttacksOn:
    """Adds its steps to the table of `multipliers`. `others` is the text of the attacker's other attacks."""

    def __init__(
        self, multipliers: Multipliers, routine: Sequence[RoutineAttack], others: Text, ac: Number
    ) -> None:
        self._table = table = multipliers.table
        self.means = [
            table.step(
                f"mean_taken{suffix}", multipliers.mean(f"damage{suffix}", one.unconditional, one.terms.terms)
            )
            for suffix, one in zip(SUFFIXES, routine, strict=True)
        ]
        made = list(zip(routine, self.means, strict=True))
        self.statics = [_static(one, mean) for one, mean in made]
        self.is_blocked = table.flag_step(
            "an_attack_is_blocked", any_of((one.count * one.mean > 0) & (mean <= 0) for one, mean in made)
        )
        listed = table.text_step(
            "other_attacks_needed", words(self.is_blocked & ~Text(op.NAME_KEY, others).equals(NONE), others)
        )
        self._others = [_Other(multipliers, listed, place, ac) for place in range(MOST_OTHERS)]
        own = total(*(one.count * mean * chance_on_a_d20(ac - one.bonus) for one, mean in made))
        own = table.step("routine_worth", own)
        best = table.step("best_worth", largest(own, *(one.worth for one in self._others)))
        places = [(one.worth >= best, place) for place, one in enumerate(self._others, 1)]
        # The place of the other attack that it uses, or 0 for its routine.
        self.choice = table.step("other_attack_used", when(own >= best, 0, when_first(places, 0)))
        self.has_unread_entry = any_of(one.is_unread for one in self._others)
        self.cannot_hurt = self.is_blocked & (best <= 0)
        self.attacks = self._attacks(routine)
        taken, dealt = (total(*(one.count * one.static for one in each)) for each in (self.attacks, routine))
        # A remark for where the defender's damage types have changed anything.
        self.effect = words((self.choice > 0) | ~taken.equals(dealt), join(": ", taken, " after defences"))

    def check_entries(self, attacker: Column) -> None:
        """A sheet reads fewer ways of writing an attack than Python does, and must not pass one over in silence."""
        self._table.check(
            self.has_unread_entry,
            "It needs another attack here. On Units, write its Other attacks as in 2 x Longbow +4 1d8+2 piercing.",
            attacker,
        )

    def _chosen(self, name: str, texts: Sequence[Text]) -> TextColumn:
        cases = [(self.choice.equals(place), text) for place, text in enumerate(texts, 1)]
        return self._table.text_step(name, words_first(cases))

    def _attacks(self, routine: Sequence[RoutineAttack]) -> list[AttackOn]:
        table, swaps, first = self._table, self.choice > 0, routine[0]
        entry = self._chosen("other_used", [one.entry for one in self._others])
        figures = self._chosen("other_used_figures", [one.figures for one in self._others])
        means = [(self.choice.equals(place), one.mean) for place, one in enumerate(self._others, 1)]
        mean = table.step("mean_made", when_first(means, self.means[0]))
        attacks = [
            AttackOn(
                table.text_step("attack_made", words(swaps, _name(entry), first.name)),
                table.step("attacks_made", when(swaps, _count(entry), first.count)),
                table.step("attack_bonus_made", when(swaps, _bonus(figures), first.bonus), SIGNED),
                table.text_step(
                    "damage_made", words(swaps, unconditional(behind(figures, " ")), first.shown)
                ),
                mean,
                table.step("static_made", when(swaps, mean.rounded_down(), self.statics[0])),
            )
        ]
        for suffix, one, its_mean, static in zip(SUFFIXES, routine, self.means, self.statics, strict=True):
            if one is not first:
                count = table.step(f"attacks_made{suffix}", when(swaps, 0, one.count))
                taken = table.step(f"static_made{suffix}", static)
                attacks.append(AttackOn(one.name, count, one.bonus, one.shown, its_mean, taken))
        return attacks


def _static(attack: RoutineAttack, mean: Number) -> Number:
    """Rounded down, as in a stat block, unless the DM typed a plain number with a fraction."""
    return when(attack.static > attack.static.rounded_down(), mean, mean.rounded_down())
