"""What one unit does against another: which of its attacks it picks, and how each of them falls."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from xlrules.games.battlesystem.odds.blows import (
    Blows,
    area_blows,
    attack_blows,
    hit_chances,
)
from xlrules.games.battlesystem.odds.fighters import Fighter
from xlrules.games.battlesystem.odds.stat_blocks import whole_profile
from xlrules.games.battlesystem.rules import room, traits, units
from xlrules.games.battlesystem.rules.matches import armed_against
from xlrules.games.battlesystem.rules.notation import Area, Attack
from xlrules.games.battlesystem.rules.profiles import using
from xlrules.model.unit import Unit
from xlrules.odds.sampling import KeptTables
from xlrules.odds.sides import Side


@dataclass(frozen=True)
class Action:
    """All that one creature does in a round, in order: any spell, and then its weapons' attacks."""

    attacks: tuple[Attack, ...] = ()
    spell: Area | Attack | None = None

    @property
    def needs_room(self) -> bool:
        return any(map(room.needs_room, self.attacks))

    def __str__(self) -> str:
        return ", ".join(map(_worded, (*([self.spell] if self.spell else []), *self.attacks))) or "no attack"


def _worded(effect: Area | Attack) -> str:
    if isinstance(effect, Area):
        return f"{effect.name} ({effect.damage}, {effect.save or 'no save'})"
    times = f"{effect.count} × " if effect.count > 1 else ""
    return f"{times}{effect.name} {effect.bonus:+d} ({effect.damage})"


@dataclass(frozen=True)
class Circumstances:
    """What can change a creature's attacks from one round to the next."""

    allies: bool
    thinned: bool = False


@dataclass(frozen=True)
class Swing:
    """One attack of an action. It falls as `until_a_hit` until the creature's first hit, if that differs."""

    blows: Blows
    until_a_hit: Blows | None = None


@dataclass(frozen=True, eq=False)
class MatchUp:
    attacker: Fighter
    target: Fighter
    # What has been worked out of its swings and of its actions' worth. Other fights of the same pair may share these.
    _swings: dict[tuple[Area | Attack, bool, Circumstances], Swing] = field(default_factory=dict)
    _worths: dict[Action, float] = field(default_factory=dict)

    @property
    def usual(self) -> Circumstances:
        return Circumstances(self.attacker.has_allies)

    def swings(self, action: Action, circumstances: Circumstances) -> list[Swing]:
        """Gives each of its 5E attacks. Attacks that are alike are the same object."""
        effects = [
            *([(action.spell, True)] if action.spell else []),
            *((one, False) for one in action.attacks),
        ]
        swings = []
        for effect, is_spell in effects:
            key = replace(effect, name="", count=1, range="") if isinstance(effect, Attack) else effect
            if (key, is_spell, circumstances) not in self._swings:
                self._swings[key, is_spell, circumstances] = self._swing(key, is_spell, circumstances)
            swings += [self._swings[key, is_spell, circumstances]] * getattr(effect, "count", 1)
        return swings

    def _swing(self, effect: Area | Attack, is_spell: bool, circumstances: Circumstances) -> Swing:
        attacker, target = self.attacker.profile, self.target.profile
        taken = self.attacker.multipliers(self.target, magical=is_spell)
        if isinstance(effect, Area):
            return Swing(area_blows(effect, taken, target))
        edge = traits.advantage(attacker, target, circumstances.allies, self.attacker.side.advantage)
        if is_spell:
            return Swing(attack_blows(effect, taken, target, edge))
        attack = traits.swarm_attack(attacker, effect) if circumstances.thinned else effect
        first = traits.first_hit(attacker, attack, circumstances.allies)
        return Swing(
            attack_blows(attack, taken, target, edge),
            None if first == attack else attack_blows(first, taken, target, edge),
        )

    def worth(self, action: Action) -> float:
        """Gives the hit points that an action is expected to take from unhurt creatures."""
        if (worth := self._worths.get(action)) is None:
            worth = self._worths[action] = self._worth(action)
        return worth

    def _worth(self, action: Action) -> float:
        if not self.attacker.rolls_every_attack:
            return sum(map(self._worth_by_its_mean, action.attacks))
        hp, total, no_hit_yet = self.target.profile.hp, 0.0, 1.0
        for swing in self.swings(action, self.usual):
            first = swing.until_a_hit or swing.blows
            total += no_hit_yet * first.mean_taken(hp) + (1 - no_hit_yet) * swing.blows.mean_taken(hp)
            no_hit_yet *= float(first.chances @ ~first.hits)
        return total

    def _worth_by_its_mean(self, attack: Attack) -> float:
        """The blog's methods roll no damage, and take a mean that may have a fraction."""
        target, taken = self.target.profile, self.attacker.multipliers(self.target)
        mean = max(0, sum(part.dice.mean * taken[part.type] for part in attack.damage.parts))
        return attack.count * sum(hit_chances(attack.bonus, target.ac)) * min(target.hp, mean)

    def _best(self, actions: Iterable[Action]) -> Action | None:
        """Gives the first of those that do the most, or None if none can hurt the target."""
        best = max(actions, key=self.worth, default=None)
        return best if best and self.worth(best) else None

    def _with_legendary(self, action: Action | None, allowed: Callable[[Attack], bool]) -> Action | None:
        action = action or Action()
        joined = (*action.attacks, *filter(allowed, self.attacker.profile.legendary))
        return self._best([replace(action, attacks=joined)])

    def _choices(self, allowed: Callable[[Attack], bool]) -> list[Action]:
        profile = self.attacker.profile
        return [
            Action(tuple(filter(allowed, profile.routine))),
            *(Action((one,)) for one in profile.other_attacks if allowed(one)),
        ]

    @property
    def _cantrips(self) -> list[Action]:
        return [Action(spell=one) for one in self.attacker.cantrips]

    def _weapon(self) -> Action | None:
        """Gives its routine, unless an attack of that cannot hurt the target and another attack does more."""
        routine, *others = self._choices(lambda attack: True)
        if not self.attacker.uses_monster_traits:
            return self._best([routine])
        # The hit tables and the Tracker make this choice from mean damage, which is all that the blog's methods use.
        armed = armed_against(self.attacker.unit, self.target.unit)
        name = None if armed is self.attacker.unit else armed.text(units.attacks[0].name)
        instead = [one for one in others if one.attacks[0].name == name]
        if not self.attacker.rolls_every_attack:
            return self._best(instead or [routine])
        return self._best([routine, *instead]) or self._best(others)

    @cached_property
    def main(self) -> Action | None:
        """Its weapon, or a cantrip that beats that, with any legendary attacks."""
        weapon = self._weapon()
        return self._with_legendary(self._best([weapon or Action(), *self._cantrips]), lambda attack: True)

    @cached_property
    def without_room(self) -> Action | None:
        """The best action of those creatures that have no room to attack in melee."""

        def allowed(attack: Attack) -> bool:
            return not room.needs_room(attack)

        return self._with_legendary(self._best([*self._choices(allowed), *self._cantrips]), allowed)

    @cached_property
    def volley(self) -> Action | None:
        """Its best ranged attack. Without monster traits, attacks are plain, and all of them can shoot."""
        if not self.attacker.uses_monster_traits:
            return self.main
        rays = [one for one in self._cantrips if isinstance(one.spell, Attack)]
        best = self._best([*self._choices(room.joins_a_volley), *rays])
        return self._with_legendary(best, room.joins_a_volley)

    @cached_property
    def from_afar(self) -> Action | None:
        """What it does from the rear, or to reach the enemy's: its best ranged or thrown attack, or a cantrip."""
        best = self._best([*self._choices(room.joins_a_volley), *self._cantrips])
        return self._with_legendary(best, room.joins_a_volley)

    @cached_property
    def powers_worth(self) -> list[float]:
        """For each of the attacker's powers, the hit points that it should take from each creature caught."""
        return [self.attacker.worth_on_each(one.effect, self.target) for one in self.attacker.powers]

    def fewest_worth_a_power(self, power: int, in_the_rear: bool = False) -> int | None:
        """Gives the fewest targets against which a power beats its routine, or None if it never does."""
        each, routine = (
            self.powers_worth[power],
            self.worth((self.from_afar if in_the_rear else self.main) or Action()),
        )
        most = self.attacker.catches(self.attacker.powers[power].effect, self.target.profile)
        return int(routine // each) + 1 if each * min(most, self.target.unit.count) > routine else None

    @cached_property
    def powers_used(self) -> list[int]:
        ranks = {False, self.attacker.orders.is_rear}
        return [
            power
            for power in range(len(self.powers_worth))
            if any(self.fewest_worth_a_power(power, in_the_rear) for in_the_rear in ranks)
        ]

    @property
    def can_hurt(self) -> bool:
        return bool(self.main or self.powers_used)

    def armed(self, action: Action | None) -> Unit:
        """Gives the attacker with that action as its routine, for the blog's methods."""
        if action is None or action.attacks == self.attacker.profile.routine:
            return self.attacker.unit
        return using(self.attacker.unit, *action.attacks)


# These are indexed by the side's own unit, and then by the enemy's.
MatchUps = Sequence[Sequence[MatchUp]]


def match_ups(own: Sequence[Fighter], enemy: Sequence[Fighter], kept: KeptTables) -> MatchUps:
    def match_up(attacker: Fighter, target: Fighter) -> MatchUp:
        pair = attacker.terms_of_its_blows, target.terms_of_its_blows
        return MatchUp(attacker, target, kept.memo(("swings", pair)), kept.memo(("worths", pair)))

    return [[match_up(attacker, target) for target in enemy] for attacker in own]


def crowded_targets(side: MatchUps) -> list[Fighter]:
    """Gives the enemy's units that this side's melee attackers could not all reach. Any frontage replaces room."""
    if side[0][0].attacker.side.frontage is not None:
        return []
    return [
        against[0].target
        for against in zip(*side, strict=True)
        if sum(one.attacker.most_attackers for one in against if one.main and one.main.needs_room)
        > against[0].target.room
    ]


def volleys_shot(side: MatchUps) -> int:
    """Gives the side's volleys, which are none if nobody on it can shoot."""
    volleys = side[0][0].attacker.side.volleys
    return volleys if volleys and any(one.volley for row in side for one in row) else 0


def for_one_round(attacker: Unit, defender: Unit, method: str, advantage: int) -> MatchUp:
    """Gives the match-up of a hit table, which has no areas or spells."""
    return MatchUp(
        Fighter(attacker, Side([attacker], advantage=advantage), method, whole_profile(attacker)),
        Fighter(defender, Side([defender]), method, whole_profile(defender)),
    )
