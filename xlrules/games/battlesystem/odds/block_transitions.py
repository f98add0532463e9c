"""One round of the Markov chain as a block matrix, for creatures with several hit points.

States with the same creatures standing have the same attackers, so each such block moves by two matrix products.
"""

from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from xlrules.engine import Array
from xlrules.games.battlesystem.odds.formations import Formation
from xlrules.games.battlesystem.odds.markov_chain import Budget, States, Transition

# A move is one side's transition matrix, without its leading columns of zeros, and the hurt that its first column
# stands for. It has a row for each hurt that the front creature can begin with, and counts from that creature's start.
Move = tuple[int, Array]
# This gives the move for a number of attackers.
Moves = Callable[[int], Move]

# A block that is less likely than this is dropped.
_UNLIKELY_BLOCK = 1e-15
# These estimate a block's fixed overhead, in nanoseconds, and the speed of its matrix products.
_BLOCK_COST, _PRODUCTS_A_NANOSECOND = 12_000, 15


def from_each_wound(chances: Array, hp: int) -> Array:
    """Makes a Toeplitz matrix of `hp` rows, each of which is `chances` moved one place further along."""
    return sliding_window_view(np.pad(chances, hp - 1), len(chances) + hp - 1)[::-1]


def _cost(a_move: Array, b_move: Array) -> float:
    """Estimates the nanoseconds for one block, which is first multiplied by the move that has more rows."""
    shorter, taller = sorted((a_move, b_move), key=len)
    cells = taller.size / 2 + shorter.shape[1] * taller.shape[1]
    return float(_BLOCK_COST + cells * (1 + len(shorter) / _PRODUCTS_A_NANOSECOND))


def block_transition(a: Formation, b: Formation, on_a: Moves, on_b: Moves, budget: Budget) -> Transition:
    a_hp, b_hp = a.tracks[0].hurt_to_fell, b.tracks[0].hurt_to_fell

    def transition(states: States, a_attackers: Array, b_attackers: Array) -> Array:
        (a_dead, a_wound), (b_dead, b_wound) = np.divmod(states.a_hurt, a_hp), np.divmod(states.b_hurt, b_hp)
        # A block is a pair of death tolls, and holds a chance for each pair of wounds on the front creatures.
        # Block 0 collects those too unlikely to follow.
        pairs = a_dead * b.side.count + b_dead
        present = np.bincount(pairs, states.chances) > _UNLIKELY_BLOCK
        blocks = np.zeros((present.sum() + 1, a_hp, b_hp))
        blocks[(np.cumsum(present) * present)[pairs], a_wound, b_wound] = states.chances
        moves = []
        for pair in np.flatnonzero(present).tolist():
            top, left = pair // b.side.count * a_hp, pair % b.side.count * b_hp
            (down, a_move), (across, b_move) = on_a(b_attackers[left]), on_b(a_attackers[top])
            moves.append((top + down, left + across, a_move, b_move))
        budget.spend(sum(_cost(a_move, b_move) for *_, a_move, b_move in moves))
        grid = np.zeros(
            (
                max(top + one.shape[1] for top, _, one, _ in moves),
                max(left + other.shape[1] for _, left, _, other in moves),
            )
        )
        for block, (top, left, a_move, b_move) in zip(blocks[1:], moves, strict=True):
            after = a_move.T @ (block @ b_move) if a_hp < b_hp else a_move.T @ block @ b_move
            grid[top : top + after.shape[0], left : left + after.shape[1]] += after
        return grid[states.a_hurt.min() :, states.b_hurt.min() :]

    return transition
