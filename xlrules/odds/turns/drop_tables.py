"""A game's step, worked out beforehand for every state and roll, so that a battle only has to look it up."""

from dataclasses import dataclass

import numpy as np

from xlrules.engine import Array


@dataclass(frozen=True)
class DropTable:
    """How far one unit's attack lowers the state of another.

    The row for a pair of states is `by_attacker[attacker's state] + by_target[target's state]`. Each column is
    one way that the dice can fall, with its drop and its chance.
    """

    by_attacker: Array
    by_target: Array
    drops: Array
    chances: Array

    @property
    def nbytes(self) -> int:
        return self.drops.nbytes + self.chances.nbytes

    @property
    def widest(self) -> int:
        """How many drops it can give, counting from 0."""
        return min(int(self.drops[self.chances > 0].max()) + 1, len(self.by_target))

    def by_states(self) -> Array:
        """The chance of each drop, by the attacker's state and the target's."""
        dense = np.zeros((len(self.drops), self.widest))
        np.add.at(
            dense, (np.arange(len(dense))[:, None], np.minimum(self.drops, self.widest - 1)), self.chances
        )
        return np.asarray(dense[self.by_attacker[:, None] + self.by_target])
