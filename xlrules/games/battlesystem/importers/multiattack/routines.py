"""The attacks that a monster can make in one turn."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from xlrules.games.battlesystem.importers.attacks import AttackAction
from xlrules.games.battlesystem.rules.notation.attacks import RANGED


@dataclass(frozen=True)
class Step:
    """So many attacks, each with any of the choices."""

    count: int
    choices: tuple[AttackAction, ...]
    # "melee" or "ranged", if a weapon that can be thrown must be used in that way.
    kind: str = ""

    @property
    def best(self) -> AttackAction:
        return max(self.choices, key=lambda attack: (attack.harms, attack.melee, attack.usual_damage))


@dataclass(frozen=True)
class Routine:
    steps: tuple[Step, ...]
    # The forms of a shapechanger that can use it. With none listed, every form can.
    forms: frozenset[str] = frozenset()

    def in_form(self, form: str) -> "Routine | None":
        """The routine with only the attacks that this form has, or None if the form cannot use it."""
        steps = tuple(
            replace(step, choices=tuple(attack for attack in step.choices if attack.limit.allows(form)))
            for step in self.steps
        )
        is_usable = all(step.choices for step in steps) and (not self.forms or form in self.forms)
        return Routine(steps) if is_usable else None

    @property
    def needs_a_throw(self) -> bool:
        """Whether a weapon that could be used in melee must be thrown."""
        return any(step.kind == RANGED and step.best.melee and step.best.ranged for step in self.steps)

    @property
    def tally(self) -> Counter[AttackAction]:
        counts: Counter[AttackAction] = Counter()
        for step in self.steps:
            counts[step.best] += step.count * step.best.targets
        return counts

    @property
    def strongest(self) -> "Routine":
        """The routine with the most damaging of each choice, whether it is for melee or not."""
        picks = (max(step.choices, key=lambda one: (one.usual_damage, one.melee)) for step in self.steps)
        steps = (replace(step, choices=(pick,)) for step, pick in zip(self.steps, picks, strict=True))
        return replace(self, steps=tuple(steps))


def without_weakest(
    steps: tuple[Step, ...], replaceable: Sequence[AttackAction], count: int
) -> tuple[Step, ...]:
    counts = [step.count for step in steps]
    for place, step in sorted(enumerate(steps), key=lambda pair: pair[1].best.usual_damage):
        if step.best in replaceable:
            given_up = min(count, step.count)
            counts[place] -= given_up
            count -= given_up
    return tuple(replace(step, count=left) for left, step in zip(counts, steps, strict=True) if left)


def all_different(routine: Routine) -> Routine:
    *earlier, step = routine.steps
    ranked = sorted(step.choices, key=lambda attack: (not attack.melee, -attack.usual_damage))
    return replace(
        routine, steps=(*earlier, *(Step(1, (attack,), step.kind) for attack in ranked[: step.count]))
    )
