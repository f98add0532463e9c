"""A side's state in each trial, and what its units have to fight with at the start of a round."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from xlrules.engine import Array
from xlrules.games.battlesystem.odds import rolls
from xlrules.games.battlesystem.odds.health import Health
from xlrules.games.battlesystem.odds.match_ups import Circumstances, volleys_shot
from xlrules.games.battlesystem.odds.simulator.creatures import Creatures
from xlrules.games.battlesystem.odds.simulator.powers import Charges
from xlrules.games.battlesystem.odds.simulator.strikes import Strikes
from xlrules.games.battlesystem.rules import traits
from xlrules.games.battlesystem.rules.notation.traits import SWARM
from xlrules.odds.sides import LISTED
from xlrules.odds.targeting import shares
from xlrules.odds.work import Run

# These are indexed by the side's own unit, and then by the enemy's.
SideStrikes = Sequence[Sequence[Strikes]]


def most_hurt(against: Sequence[Strikes]) -> int:
    """Gives the most of a unit that can be hurt at once, from the enemy's strikes against it."""
    return max((use.catches for strikes in against for use in strikes.power_uses), default=1)


def powers_used(strikes: Sequence[Strikes]) -> set[int]:
    return {use.power for one in strikes for use in one.power_uses}


class Troop:
    """One unit. Its creatures are numbered, and those with the lowest numbers are the first to fight and to fall."""

    def __init__(self, strikes: Sequence[Strikes], against: Sequence[Strikes], trials: int) -> None:
        self.fighter = fighter = strikes[0].match_up.attacker
        self.strikes, count = strikes, fighter.unit.count
        self.creatures = Creatures(count, Health.of(fighter.profile), most_hurt(against), trials)
        # The creatures to a figure, which attack together on the CRT.
        self.ratio = rolls.ratio_of(fighter.unit) if fighter.method == "crt" else 1
        self.charges = {
            one: Charges(fighter.powers[one], count, trials) for one in sorted(powers_used(strikes))
        }
        # This says whether any attack that can hurt it has been made on it in this round.
        self.threatened = np.zeros(trials, bool)
        self.rounds_without_loss = np.zeros(trials, np.int32)
        # Those who have fled no longer count as standing.
        self.fled = np.zeros(trials, np.int32)

    def keep(self, trials: Array) -> None:
        self.creatures.keep(trials)
        for charges in self.charges.values():
            charges.keep(trials)
        self.threatened, self.rounds_without_loss = self.threatened[trials], self.rounds_without_loss[trials]
        self.fled = self.fled.take(trials)


# How many more can attack each unit in melee in this round, in each trial.
Room = dict[Troop, Array]


@dataclass
class Muster:
    """A unit as it stood at the start of a round. It strikes like this, whatever befalls it in that round."""

    troop: Troop
    standing: Array
    # The creatures that have yet to act.
    acting: Array
    # These are None for a unit whose attacks do not depend on them.
    allies: Array | None
    thinned: Array | None
    # Whether it is in the rear, with some of its side's front still there. It is None for a unit in front.
    sheltered: Array | None

    @cached_property
    def is_on_the_field(self) -> bool:
        """Whether it is there in any trial."""
        return bool(np.count_nonzero(self.standing))

    def groups(self) -> Iterator[tuple[Circumstances, Array]]:
        """Gives the creatures that have yet to act, by their circumstances."""
        thinned = 0 if self.thinned is None else np.minimum(self.acting, self.thinned)
        for is_thinned, count in ((False, self.acting - thinned), (True, thinned)):
            if not np.count_nonzero(count):
                continue
            if self.allies is None:
                yield Circumstances(self.troop.fighter.has_allies, is_thinned), np.asarray(count)
            else:
                yield Circumstances(True, is_thinned), count * self.allies
                yield Circumstances(False, is_thinned), count * ~self.allies


class Army:
    def __init__(self, strikes: SideStrikes, enemy: SideStrikes, trials: int) -> None:
        self.troops = [Troop(own, [row[unit] for row in enemy], trials) for unit, own in enumerate(strikes)]
        self.side = self.troops[0].fighter.side
        self.volleys = volleys_shot([[one.match_up for one in row] for row in strikes])
        self.draws_lots = self.side.targets != LISTED and self.side.most_attackers < self.side.count
        # The trials in which nobody on either side could be hurt in the last round.
        self.was_quiet = np.zeros(trials, bool)
        self._most_when_beaten = self.side.count - self.side.losses_to_break

    def keep(self, trials: Array) -> None:
        self.was_quiet = self.was_quiet.take(trials)
        for troop in self.troops:
            troop.keep(trials)

    @property
    def standing(self) -> Array:
        first, *others = (troop.creatures.standing for troop in self.troops)
        return sum(others, first)

    @property
    def beaten(self) -> Array:
        return self.standing <= self._most_when_beaten

    def muster(self, round_number: int, volley: bool, run: Run) -> list[Muster]:
        """A unit that has yet to arrive has nobody standing."""
        present = [
            troop.creatures.standing * np.int32(troop.fighter.orders.arrives <= round_number)
            for troop in self.troops
        ]
        allies, has_a_front = sum(present) >= traits.FEWEST_ALLIES, np.zeros(len(present[0]), bool)
        for troop, standing in zip(self.troops, present, strict=True):
            if not troop.fighter.orders.is_rear:
                has_a_front |= standing > 0
        musters = []
        for troop, standing in zip(self.troops, present, strict=True):
            fighter = troop.fighter
            takes_part = not volley or any(strikes.match_up.volley for strikes in troop.strikes)
            musters.append(
                Muster(
                    troop,
                    standing,
                    np.minimum(standing, fighter.most_attackers if takes_part else 0),
                    np.asarray(allies) if traits.needs_allies(fighter.profile) else None,
                    troop.creatures.thinned() if traits.trait(fighter.profile, SWARM) else None,
                    has_a_front if fighter.orders.is_rear else None,
                )
            )
        if self.side.most_attackers < self.side.count:
            self._fill_the_frontage(musters, run)
        return musters

    def _fill_the_frontage(self, musters: Sequence[Muster], run: Run) -> None:
        """Those listed first fill it first. If order means nothing, all but the rear share it by their numbers."""
        frontage = np.asarray(self.side.most_attackers, np.int32)
        if self.side.targets == LISTED:
            for muster in musters:
                muster.acting = np.minimum(muster.acting, frontage)
                frontage = frontage - muster.acting
            return
        in_front = np.array(
            [one.acting if one.sheltered is None else one.acting * ~one.sheltered for one in musters]
        )
        everyone = in_front.sum(axis=0)
        places = shares(np.minimum(frontage, everyone), in_front, run.dice)
        # After a quiet round every share is rounded up, so that bad luck in the lots cannot pass for a stalemate.
        rounded_up = np.minimum(
            in_front, np.ceil(in_front / np.maximum(1, everyone) * frontage).astype(np.int32)
        )
        places = np.where(self.was_quiet, rounded_up, places)
        for muster, kept_back in zip(musters, in_front - places, strict=True):
            muster.acting -= kept_back
