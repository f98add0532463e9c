"""A unit's creatures, in each trial."""

import numpy as np

from xlrules.engine import Array
from xlrules.games.battlesystem.odds.health import Health
from xlrules.games.battlesystem.rules import traits
from xlrules.odds.sampling import where_true


class Creatures:
    """Each array has an entry or a row for each trial.

    Blows always fall on the most hurt, so no more are ever hurt than the enemy's largest area catches. `health` holds
    that many, the most hurt first. All the others are unhurt, and a place that nobody is left to fill reads as full.
    """

    def __init__(self, count: int, rules: Health, most_hurt: int, trials: int) -> None:
        self.count, self.rules = count, rules
        self.standing = np.full(trials, count, np.int32)
        self.health = np.full((trials, most_hurt), rules.full, np.int32)
        self.regeneration_stopped = np.zeros(trials, bool)
        # Under the CRT, this says whether one of its figures has a wound.
        self.wounded = np.zeros(trials, bool)

    def keep(self, trials: Array) -> None:
        self.standing, self.health = self.standing.take(trials), self.health.take(trials, axis=0)
        self.regeneration_stopped, self.wounded = (
            self.regeneration_stopped.take(trials),
            self.wounded.take(trials),
        )

    @property
    def unhurt(self) -> Array:
        return np.asarray(self.health[:, 0] >= self.rules.hp * self.rules.scale)

    def front(self, trials: Array) -> Array:
        """Gives the health of the most hurt."""
        return np.asarray(self.health[:, 0][trials])

    def set_front(self, trials: Array, health: Array) -> None:
        self.health[:, 0][trials] = health

    def behind(self, trials: Array, places: Array) -> Array:
        """Gives the health of the creature that is that many places behind the most hurt."""
        width = self.health.shape[1]
        held = self.health.take(trials * width + places, mode="clip")
        return np.where(places < width, held, self.rules.full)

    def has_a_queue(self, trials: Array) -> Array:
        """Says whether any but the most hurt is hurt."""
        if self.health.shape[1] == 1:
            return np.zeros(len(trials), bool)
        return np.asarray(self.health[:, 1][trials] < self.rules.full)

    def health_of_the_hurt(self, trials: Array) -> Array:
        health = self.health.take(trials, axis=0)
        return np.asarray(np.einsum("tc,tc->t", health, health < self.rules.full, dtype=np.int64))

    def move_up(self, trials: Array, kills: Array) -> None:
        """Takes that many off the front of each trial's row of health."""
        width = self.health.shape[1]
        rows = np.full((len(trials), 2 * width), self.rules.full, np.int32)
        rows[:, :width] = self.health.take(trials, axis=0)
        starts = np.arange(0, rows.size, 2 * width) + np.minimum(kills, width)
        windows = np.ndarray((rows.size - width + 1, width), np.int32, rows, strides=(4, 4))
        self.health[trials] = windows[starts]

    def thinned(self) -> Array:
        """Gives how many are swarms that now deal their lesser damage."""
        return np.asarray(traits.swarm_is_thinned(self.health // self.rules.scale, self.rules.hp).sum(axis=1))

    def settle(self, trials: Array, health: Array) -> None:
        """Stores these trials' rows of health, in which some may have dropped and the order may have changed."""
        dropped = health < self.rules.scale
        self.standing[trials] -= np.einsum("tc->t", dropped, dtype=np.int32)
        health += dropped * (self.rules.full - health)
        health.sort(axis=1)
        self.health[trials] = health

    def hit_points_lost(self, trials: Array) -> Array:
        hp = self.rules.hp
        lost = (self.count + 1 - self.standing.take(trials).astype(np.int64)) * hp - self.front(trials)
        if len(queued := where_true(self.has_a_queue(trials))):
            behind = self.health.take(trials.take(queued), axis=0)[:, 1:]
            lost[queued] += np.einsum("tc->t", hp - behind, dtype=np.int64)
        return np.asarray(lost)

    def lose_from_the_pool(self, trials: Array, damage: Array) -> None:
        """Takes pooled damage, which runs on from each creature to the next. It is no more than they have left."""
        hp, left = self.rules.hp, self.front(trials) - damage
        # Those behind are all unhurt, unless there is a queue.
        fallen = (hp - left) // hp
        left += fallen * hp
        if len(queued := where_true(self.has_a_queue(trials) & (fallen > 0))):
            here, damage = trials.take(queued), damage.take(queued)
            so_far = self.health.take(here, axis=0).cumsum(axis=1, dtype=np.int64)
            held = np.einsum("tc->t", so_far <= damage[:, None], dtype=np.int64)
            # This is what is left of the first who still stands, or less than nothing if the whole row has fallen.
            rest = so_far[np.arange(len(here)), np.minimum(held, so_far.shape[1] - 1)] - damage
            more = np.where(rest > 0, 0, -rest // hp)
            fallen[queued], left[queued] = held + more, np.where(rest > 0, rest, rest + (more + 1) * hp)
            self.move_up(here, held)
        self.standing[trials] -= fallen.astype(np.int32)
        self.set_front(trials, left)

    def regenerate(self) -> None:
        if self.rules.regeneration:
            regenerates = ~self.regeneration_stopped[:, None]
            self.health += regenerates * (self.rules.regenerated(self.health) - self.health)
            self.regeneration_stopped[:] = False
            if self.rules.relentless:
                self.health.sort(axis=1)
