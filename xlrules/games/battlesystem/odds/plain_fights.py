"""Tells a plain fight, which the fast solvers can take, from one that needs a state for each unit."""

from collections.abc import Sequence
from dataclasses import replace

from xlrules.games.battlesystem.odds.health import Health
from xlrules.games.battlesystem.odds.match_ups import MatchUp, MatchUps, crowded_targets, volleys_shot
from xlrules.games.battlesystem.rules import traits
from xlrules.games.battlesystem.rules.notation.traits import SWARM
from xlrules.model.orders import Orders
from xlrules.odds.sides import ALL, LISTED, Side


def _attacks_never_change(row: Sequence[MatchUp]) -> bool:
    """Says whether a unit makes the same attacks in every round, and against every enemy."""
    fighter = row[0].attacker
    if traits.trait(fighter.profile, SWARM) or (fighter.has_allies and traits.needs_allies(fighter.profile)):
        return False
    return all(one.main == row[0].main and not one.powers_used for one in row)


def _only_loses_hit_points(match_up: MatchUp) -> bool:
    health = Health.of(match_up.target.profile)
    return not (health.resists_dropping or health.regeneration)


def _needs_its_plan(side: MatchUps) -> bool:
    """One unit against one has no targets to pick, and its cover is already in its AC."""
    fighter = side[0][0].attacker
    has_choices = fighter.side.targets != LISTED and len(side) + len(side[0]) > 2
    return has_choices or replace(fighter.orders, cover=0, target="", is_rear=False) != Orders()


def plain_terms(side: MatchUps) -> Side | None:
    """Gives the side as the fast solvers take it, with any room to fight as its frontage, or None if they cannot."""
    every, terms = [one for row in side for one in row], side[0][0].attacker.side
    if _needs_its_plan(side):
        return None
    if not (all(map(_attacks_never_change, side)) and all(map(_only_loses_hit_points, side[0]))):
        return None
    volleys, crowded = volleys_shot(side), crowded_targets(side)
    if volleys and (crowded or any(one.volley != one.main for one in every)):
        return None
    if not crowded:
        return replace(terms, frontage=None if terms.frontage == ALL else terms.frontage, volleys=volleys)
    others_wait = len(side[0]) == 1 and all(one.main and not one.without_room for one in every)
    return replace(terms, frontage=crowded[0].room, volleys=0) if others_wait else None
