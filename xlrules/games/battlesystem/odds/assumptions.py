"""What a battle's verdict takes for granted, and what must be said before it."""

from collections.abc import Iterator, Sequence

from xlrules.games.battlesystem.odds.fighters import Fighter
from xlrules.games.battlesystem.odds.left_out import counts, listed
from xlrules.games.battlesystem.odds.match_ups import Action, MatchUp, MatchUps, crowded_targets
from xlrules.games.battlesystem.rules import house_rules, traits
from xlrules.games.battlesystem.rules.notation import Area, Defences
from xlrules.games.battlesystem.rules.notation import traits as names
from xlrules.games.battlesystem.rules.notation.areas import TARGETS
from xlrules.odds import targeting
from xlrules.odds.sides import ALL, LISTED


def cannot_hurt(side: MatchUps) -> Iterator[str]:
    for row in side:
        if safe := [one.target.unit.name for one in row if not one.can_hurt]:
            yield f"{row[0].attacker.unit.name} has no attack that can hurt {listed(safe)}."


def cannot_win(side: MatchUps) -> bool:
    """Says whether too few of the enemy can be hurt for it to break."""
    hurt = sum(column[0].target.unit.count for column in zip(*side, strict=True) if _any_can_hurt(column))
    return hurt < side[0][0].target.side.losses_to_break


def _any_can_hurt(against: Sequence[MatchUp]) -> bool:
    return any(one.can_hurt for one in against)


def assumptions(a: MatchUps, b: MatchUps) -> Iterator[str]:
    yield "Both sides strike at once each round. Movement and conditions, such as being knocked prone, are left out."
    for name, side in (("A", a), ("B", b)):
        for row in side:
            yield stat_line(row[0].attacker)
            yield from _choices(row)
            yield from _powers(row)
            yield from _rulings(row[0].attacker)
            yield from _orders(row)
        yield _terms(name, side)
        yield from targeting.sentences(side[0][0].attacker.side, side[0][0].target.side)
        yield from _room(side)
        yield from _volleys(side)


def defences(fighter: Fighter) -> list[str]:
    """Gives its resistances, immunities and vulnerabilities, in a stat block's words."""
    profile = fighter.profile
    kinds = {
        "resists": profile.resistances,
        "immune to": profile.immunities,
        "vulnerable to": profile.vulnerabilities,
    }
    return [
        f"{word} {Defences(one.types, one.nonmagical, one.unless)}"
        for word, one in kinds.items()
        if one.types or one.nonmagical
    ]


def counted_traits(fighter: Fighter, idle: Sequence[str] = (names.SUNLIGHT_SENSITIVITY,)) -> list[str]:
    return [str(one) for one in fighter.whole.traits if counts(fighter, one) and one.name not in idle]


def special_weapons(fighter: Fighter) -> list[str]:
    return [f"{fighter.profile.weapons} weapons"] if fighter.profile.weapons else []


def stat_line(fighter: Fighter) -> str:
    profile = fighter.profile
    more = [*special_weapons(fighter), *defences(fighter), *counted_traits(fighter)]
    if profile.legendary:
        more.append(f"legendary {Action(profile.legendary)}")
    return (
        "; ".join([f"{fighter.unit}: AC {profile.ac}, {profile.hp} hp, {Action(profile.routine)}", *more])
        + "."
    )


def _choices(row: Sequence[MatchUp]) -> Iterator[str]:
    """Says where it fights with something other than its routine."""
    fighter = row[0].attacker
    usual = Action((*fighter.profile.routine, *fighter.profile.legendary))
    for action in dict.fromkeys(one.main for one in row if one.main and one.main != usual):
        targets = listed(one.target.unit.name for one in row if one.main == action)
        yield f"{fighter.unit.name} attacks {targets} with {action}, which does more."


def _powers(row: Sequence[MatchUp]) -> Iterator[str]:
    fighter = row[0].attacker
    for number, power in enumerate(fighter.powers):
        effect, used_on = power.effect, [one.target for one in row if number in one.powers_used]
        if not used_on:
            yield f"{fighter.unit.name} does not use {effect.name}, which would do no more than its attacks."
            continue
        text = str(effect if isinstance(effect, Area) else Action(spell=effect))
        if power.uses and not getattr(effect, "uses", None):
            text += f", {power.uses} {'uses' if power.uses > 1 else 'use'}"
        sentence = f"{fighter.unit.name} uses {text}, in place of its attacks when that does more."
        if isinstance(effect, Area) and effect.shape.form != TARGETS:
            caught = (
                f"{min(one.unit.count, fighter.catches(effect, one.profile)):,} {one.unit.name}"
                for one in used_on
            )
            sentence += f" It catches up to {' or '.join(caught)}, the most hurt first."
        yield sentence


def _rulings(fighter: Fighter) -> Iterator[str]:
    name = fighter.unit.name
    if fighter.profile.fly:
        yield f"{name} can fly, but lands and fights within reach."
    if regeneration := traits.trait(fighter.profile, names.REGENERATION):
        how = "is burnt, and " if "fire" in regeneration.stopped_by else ""
        yield f"{name}: any that falls {how}stays down."
    if traits.trait(fighter.whole, names.SUNLIGHT_SENSITIVITY):
        yield f"There is no sunlight to hinder {name}."


def _orders(row: Sequence[MatchUp]) -> Iterator[str]:
    fighter = row[0].attacker
    name, orders = fighter.unit.name, fighter.orders
    if orders.cover:
        yield f"{name} has cover: {orders.cover:+d} to Dexterity saves, and to the AC above, against every attack."
    if orders.frontage:
        yield f"At most {orders.frontage:,} of {name} attack at once."
    if orders.is_rear:
        shots = " or ".join(dict.fromkeys(str(one.from_afar) for one in row if one.from_afar))
        yield f"From the rear, {name} {f'uses {shots}' if shots else 'has no ranged attack that can do harm'}."
    if orders.morale is not None and fighter.unit.count == 1:
        yield f"{name} is alone, and so is never down to half and never checks morale."
    elif orders.morale is not None:
        share, dc = (
            fighter.unit.values[one].item() for one in (house_rules.morale_share, house_rules.morale_dc)
        )
        yield (
            f"Once down to {share * 100:g}%, {name} flees after any round with losses, unless it makes a DC {dc:g}"
            f" Wisdom save at {orders.morale:+d}. That rule is ours, and not the blog's."
        )


def _terms(name: str, match_ups: MatchUps) -> str:
    side = match_ups[0][0].attacker.side
    if side.frontage is None and any(orders.frontage for orders in side.orders):
        terms = ["keeps to the frontages in the plan"]
    elif side.frontage in (None, ALL):
        terms = ["attacks with all who have room" if crowded_targets(match_ups) else "attacks with everyone"]
    else:
        terms = [f"attacks with at most {side.frontage:,} at a time"]
    may_flee = any(orders.morale is not None for orders in side.orders)
    to_the_end = "fights until all have fallen or fled" if may_flee else "fights to the last"
    terms.append(f"breaks on losing {side.break_point * 100:g}%" if side.break_point < 1 else to_the_end)
    if side.volleys:
        terms.append(f"opens with {side.volleys} {'volleys' if side.volleys > 1 else 'volley'}")
    if side.advantage:
        terms.append("has advantage" if side.advantage > 0 else "has disadvantage")
    if len(side.units) > 1 and match_ups[0][0].target.side.targets == LISTED:
        terms.append("is attacked in the order listed")
    return f"{side.name or f'Side {name}'} {listed(terms)}."


def _room(side: MatchUps) -> Iterator[str]:
    if not (crowded := crowded_targets(side)):
        return
    limits = listed(f"{one.room:,} to attack {one.unit}" for one in crowded)
    others = ["go on to the next unit"] if len(side[0]) > 1 else []
    shooters = [
        f"{one.attacker.unit.name} with {one.without_room}"
        for row in side
        for one in row[:1]
        if one.without_room and one.main and one.main.needs_room
    ]
    if shooters:
        others.append(f"shoot ({'; '.join(shooters)})")
    rest = ", or else ".join([*others, "wait"])
    yield f"There is room for only {limits} in melee. The others {rest}. A frontage of all lifts this."


def _volleys(side: MatchUps) -> Iterator[str]:
    for row in side:
        fighter = row[0].attacker
        if not fighter.side.volleys:
            return
        if shots := [str(one.volley) for one in row if one.volley]:
            yield f"{fighter.unit.name} shoots its volleys with {' or '.join(dict.fromkeys(shots))}."
        else:
            yield f"{fighter.unit.name} has no ranged attack that can do harm, and so does not shoot."
