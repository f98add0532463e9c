"""The troops' pay, by their race and by the kind of troops that their kit or their shares make them.

The rates are D&D's customary ones for mercenaries. Which kit makes which kind is our own ruling.
"""

from xlrules.engine import (
    BLANK,
    Condition,
    Number,
    Text,
    TextColumn,
    cell_at,
    join,
    largest,
    least,
    total,
    when,
    when_first,
)
from xlrules.engine import operations as op
from xlrules.engine.kinds import decimal
from xlrules.engine.notation import holds
from xlrules.engine.tables import Table
from xlrules.games.mymics.rules import contingents as parts
from xlrules.games.mymics.rules import forces as force
from xlrules.games.mymics.rules import kit, today
from xlrules.model.editable import name_fields
from xlrules.model.pages import Page, list_block
from xlrules.model.pay import LABEL, SOLDIERS_PAY, Pay, typed_pay

_RACES = {
    "human": "man; men",
    "dwarf": "dwarves; dwarven",
    "elf": "elves; elven",
    "orc": "orcish",
    "goblin": "",
}
# Each kind's gold a month for those races, and who is of that kind.
_KINDS: dict[str, tuple[tuple[float | None, ...], str]] = {
    "peasant_spearman": ((1, None, None, None, None), "On foot, with AC 8 or 9."),
    "light_foot": ((2, None, 4, 1, 0.5), "On foot, with AC 6 or 7."),
    "heavy_foot": ((3, 5, 6, 1.5, None), "On foot, with AC 5 or lower."),
    "crossbowman": ((4, 6, None, 2, None), "On foot, with a crossbow."),
    "archer": ((5, None, 10, 3, 2), "On foot, with another missile of medium range."),
    "longbowman": ((10, None, 20, None, None), "On foot, with another missile of long range."),
    "light_horse": ((10, None, 20, None, None), "Mounted, with AC 6 or higher."),
    "medium_horse": ((15, None, None, None, None), "Mounted, with AC 4 or 5."),
    "heavy_horse": ((20, None, None, None, None), "Heavy cavalry, or mounted with AC 3 or lower."),
    "horse_archer": ((15, None, 30, None, None), "Mounted, with a missile of medium or long range."),
}
_NUMBER = {kind: number for number, kind in enumerate(_KINDS, 1)}
_LEATHER_AC, _CHAIN_AC, _PLATE_AC = 7, 5, 3
# A look-up reads a blank as 0, which is a rate that a DM may type. So this stands for a rate that is not known.
_UNKNOWN = -1

_rows = [
    {"name": race, "spellings": spellings}
    | {kind: gold for kind, (rates, _) in _KINDS.items() if (gold := rates[place]) is not None}
    for place, (race, spellings) in enumerate(_RACES.items())
]
table = Table("pay", rows=_rows, room=len(_rows) + 8)
_races = name_fields(table)
_fields = [table.number(kind, SOLDIERS_PAY, who, BLANK) for kind, (_, who) in _KINDS.items()]
_rates = [table.step(f"{one.name}_rate", one.otherwise(_UNKNOWN)) for one in _fields]


def _rate(race: Number, kind: Number | int) -> Number:
    if isinstance(kind, int):
        return when(race > 0, _rates[kind - 1].at(race), _UNKNOWN)
    return when((race > 0) & (kind > 0), cell_at(_rates, race, kind), _UNKNOWN)


def _race_field(owner: Table, help: str) -> TextColumn:
    """It has a drop-down but no check, since a race that is not in the list only leaves the pay unknown."""
    return owner.text("race", f"It sets the pay. {help} Add others on Pay.", listing=_races, dispensable=True)


def _foot(ac: Number) -> Number:
    by_armour = [(ac <= _CHAIN_AC, _NUMBER["heavy_foot"]), (ac <= _LEATHER_AC, _NUMBER["light_foot"])]
    return when_first(by_armour, _NUMBER["peasant_spearman"])


def _horse(ac: Number) -> Number:
    by_armour = [(ac <= _PLATE_AC, _NUMBER["heavy_horse"]), (ac <= _CHAIN_AC, _NUMBER["medium_horse"])]
    return when_first(by_armour, _NUMBER["light_horse"])


_force_pay = typed_pay(force.table, "It replaces the rates on Pay, for all of the force's troops.")
_force_race = _race_field(force.table, "Blank means human.")
_part_pay = typed_pay(
    parts.table, "It replaces the rate on Pay. Officers and heroes cost only this.", decimal(0, 100_000)
)
_part_race = _race_field(parts.table, "Blank means the force's race, or else human.")


def _contingents() -> tuple[Number, Number]:
    """Each force's gold for its contingents, and how many of its troops that pays."""
    steps, owner = parts.table, parts.force.row
    is_crossbow = kit.missiles.table.flag_step("is_crossbow", holds(kit.missiles.keys, "crossbow"))
    has_kit = parts.armour.typed.given | parts.weapon.given | parts.missile.given | parts.mount.given
    mounted = when_first(
        [
            (parts.large_mount | kit.mount_flies.at(parts.mount.row), 0),
            (parts.heavy_cavalry, _NUMBER["heavy_horse"]),
            (parts.shoots_far, _NUMBER["horse_archer"]),
        ],
        _horse(parts.ac),
    )
    kind = when_first(
        [
            (~has_kit, 0),
            (parts.mount.given, mounted),
            (is_crossbow.at(parts.missile.row), _NUMBER["crossbowman"]),
            (parts.long_missile, _NUMBER["longbowman"]),
            (parts.shoots_far, _NUMBER["archer"]),
        ],
        _foot(parts.ac),
    )
    own_race = _races.find(steps, "race", _part_race)
    race = when(_part_race.given, own_race, when(parts.special, _named_race.at(owner), _race.at(owner)))
    is_overruled = force.table.flag_step("pay_is_typed", _force_pay.is_typed)
    listed = _rate(race, steps.step("kind_for_pay", kind))
    usual = when(parts.troops > 0, when(is_overruled.at(owner), _overruling.at(owner), listed))
    # Only a hero or an officer can earn more than a roster allows. For troops, it would be the pay of them all.
    typed = _part_pay.gold.otherwise(_UNKNOWN)
    own = when((parts.troops > 0) & (typed > SOLDIERS_PAY.highest), _UNKNOWN, typed)
    rate = steps.step("pay_rate", when(_part_pay.is_typed, own, usual))
    # Where fewer troops are typed on the roster than its contingents list, only that many are paid.
    serving = force.table.step("share_serving", least(1, force.troops.over(force.listed_troops)))
    heads = when(rate >= 0, today.part_count * when(parts.troops > 0, serving.at(owner), 1))
    return force.totals.of("pay", heads * rate), force.totals.of("paid", when(parts.troops > 0, heads))


def _shares() -> tuple[Number, Number]:
    """The gold for one of a force's troops, on average, and the share of them whose pay is not known."""
    steps, shooting = force.table, force.medium_missiles + force.long_missiles
    riders = force.cavalry + force.heavy_cavalry + force.large_mounts
    # Those who shoot on the move ride, and so must any for whom there is no room among the foot.
    must_ride = largest(force.mobile_missiles, riders + shooting + force.heavy_infantry - 1)
    horse_archers = steps.step("horse_archers", least(force.cavalry, shooting, must_ride))
    on_foot = largest(0, 1 - riders)
    heavy = least(on_foot, force.heavy_infantry)
    shooting_on_foot = steps.step("shooting_on_foot", least(on_foot - heavy, shooting - horse_archers))
    # Long missiles may be crossbows or longbows, and large mounts have no rate, so neither is among these.
    kinds: dict[str, tuple[Number, Number | int]] = {
        "heavy_horse": (force.heavy_cavalry, _NUMBER["heavy_horse"]),
        "horse_archers": (horse_archers, _NUMBER["horse_archer"]),
        "other_horse": (force.cavalry - horse_archers, _horse(force.ac)),
        "heavy_foot": (heavy, _NUMBER["heavy_foot"]),
        "archers": (largest(0, shooting_on_foot - force.long_missiles), _NUMBER["archer"]),
        "other_foot": (on_foot - heavy - shooting_on_foot, _foot(force.ac)),
    }
    race = steps.step("race_for_pay", when(force.special_troops > 0.5, _named_race, _race))
    rates = [(share, steps.step(f"{name}_pay", _rate(race, kind))) for name, (share, kind) in kinds.items()]
    return (
        total(*(share * largest(0, rate) for share, rate in rates)),
        1 - total(*(when(rate >= 0, share) for share, rate in rates)),
    )


_race = _races.find(force.table, "race", _force_race.otherwise("human"))
# Troops with a racial talent are not assumed to be human, so they have a race only if one is typed.
_named_race = force.table.step("named_race", when(_force_race.given, _race))
_HAS_A_TALENT = op.holds_any([" dwar", " elf", " elve"])
parts.table.caution(
    Condition(_HAS_A_TALENT, Text(op.NAME_KEY, join(" ", _part_race, " ", parts.name))) & ~parts.special,
    "Elves and dwarves count in the rating only with a yes under Special.",
    parts.special,
)
force.table.caution(
    Condition(_HAS_A_TALENT, Text(op.NAME_KEY, join(" ", _force_race)))
    & force.special_troops.equals(0)
    & ~force.typed_fields["special_troops"].given,
    "Race sets only the pay. For elves and dwarves to count in the rating, fill in Special troops.",
    _force_race,
)
_overruling = force.table.step("overruling_pay", _force_pay.gold.otherwise(_UNKNOWN))

_listed_gold, _listed_heads = _contingents()
_average, _unknown_share = _shares()
# These troops are in no contingent. Where a force has others that are, only a typed figure tells their pay.
_unlisted = force.table.step(
    "unlisted_troops", largest(0, today.campaign.strength - (force.listed_troops * today.scale).rounded())
)
_by_shares = force.listed_troops.equals(0) & ~_force_pay.is_typed
_paid = _listed_heads + _unlisted * when(_by_shares, 1 - _unknown_share, when(_force_pay.gold.given))
PAY = Pay(
    today.campaign,
    _listed_gold + _unlisted * when(_by_shares, _average, _force_pay.gold.otherwise(0)),
    largest(0, (today.campaign.strength - _paid).rounded()),
    f"Rates are on Pay. A figure under {LABEL}, on Forces or Contingents, replaces them."
    " Officers and heroes are counted only where their own row has one.",
)


def page() -> Page:
    name, spellings = table.fields[:2]
    note = "Troops whose rate is blank are left out of the pay, and Campaign says how many. Select a cell for its kit."
    block = list_block("Gold a month for one soldier", [name, *_fields, spellings], note)
    purpose = "What troops cost in peace. It is doubled in war. Change a rate, or add a race in a spare row."
    return Page("Pay", purpose, [14, *[12] * len(_fields), 22], [block], landscape=True)
