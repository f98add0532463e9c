"""The roster: one row a force.

Source: the War Machine, in TSR's D&D Companion Set and Rules Cyclopedia.
"""

from dataclasses import replace
from functools import partial

from xlrules.engine import BLANK, Listing, Number, NumberColumn, Table, largest, least, when
from xlrules.engine.kinds import SHARE, WHOLE, decimal, whole
from xlrules.engine.tables import OtherHeading
from xlrules.games.war_machine.rules import fields, rating, record
from xlrules.games.war_machine.rules.house_rules import rules
from xlrules.games.war_machine.rules.troop_class import add_troop_class
from xlrules.model import notations
from xlrules.model.campaign import Campaign
from xlrules.model.log import MONTHS_A_YEAR, Log
from xlrules.model.system import commander_and_side, overridable
from xlrules.model.training import Yearly, Years

LEVEL, POINTS = decimal(0, 100), whole(-1000, 10_000)

_WEEKS_A_YEAR = 52

table = Table("forces")
_number = partial(fields.number, table)

table.section = "Force"
listing = Listing(
    table.text(
        "name", "What the force is called.", required=True, aliases=["force", "unit", "army", "division"]
    )
)
commander, side = commander_and_side(table, "general")
_typed_troops = table.number(
    "troops",
    notations.head_count(0),
    "How many troops, before anything in the log.",
    BLANK,
    aliases=["size", "strength", "men"],
)
troops = table.step("troops_in_use", _typed_troops.otherwise(0), _typed_troops.kind, label="Troops")
officers = table.number("officers", WHOLE, "How many officers. Blank or 0 means enough.")

table.section = "Leadership"
leader_level = table.number("leader_level", notations.LEADER_LEVEL, "The leader's level.", required=True)
leader_modifiers = _number("leader_modifiers", aliases=["leader bonuses", "leader mods", "int+wis+cha"])
name_level = _number("name_level")

table.section = "Experience"
officer_level = table.number(
    "officer_level", notations.LEVEL, "The officers' average level.", hinted_by=fields.SERGEANTS
)
troop_level = table.number(
    "troop_level",
    notations.LEVEL,
    "The troops' average level or hit dice.",
    required=True,
    aliases=["troop hd"],
)
victories = _number("victories", aliases=["wins", "battles won"])
routs = _number("routs", aliases=["times routed"])

table.section = "Training"
weeks_trained = _number("weeks_trained", hinted_by=f"{fields.TRAINING}|months trained|trained months")
weeks_with_leader = _number("weeks_with_leader", hinted_by="months with leader")
months_on_duty = table.number(
    "months_on_duty",
    replace(decimal(0, 120), notation=notations.MONTHS),
    "Months on active duty in the last year.",
    hinted_by=fields.DUTY,
)

table.section = "Equipment"
weapon_quality = fields.weapon_quality(table, "weapon_quality")
second_weapon = table.flag("second_weapon", "Yes if they carry a second weapon as good as the first.")
ac = table.number(
    "ac",
    fields.AC,
    "The troops' average AC. Descending: 9 is unarmoured.",
    required=True,
    aliases=["ac (descending)"],
    other_heading=OtherHeading("armour"),
)

table.section = "Troop types"
# The most heavily laden walk this many feet a turn.
_SLOWEST_MOVE = 30
demihuman = fields.demihuman(table, hinted_by="(?:all )?(?:elves|dwarves)")
special_monsters = _number("special_monsters")
mounted = _number("mounted", hinted_by=f"{fields.RIDERS}|(?:light |heavy )?cavalry")
missiles = _number("missiles", hinted_by=fields.ARCHERS)
long_missiles = table.number(
    "long_missiles",
    SHARE,
    "The share that can shoot 100 feet or more. They count under Missiles too.",
    hinted_by=fields.ARCHERS,
)
missiles_in_use = table.step("missiles_in_use", largest(missiles, long_missiles), SHARE)
table.caution(
    (missiles > 0) & (long_missiles > missiles),
    "Long missiles is above Missiles, which includes them, so the higher share is used for both.",
    missiles,
)
magical = _number("magical")
spellcasters = _number("spellcasters", aliases=["casters"], hinted_by=f"{fields.MAGES}|{fields.CLERICS}")
flying = table.number("flying", SHARE, "The share that can fly.", aliases=["fliers", "flyers"])
move = _number("move", aliases=["mv", "movement"], hinted_by="speed")
table.caution(
    (move > 0) & (move < _SLOWEST_MOVE),
    "Move is in feet a turn, so a move of 12 in inches is 120 here.",
    move,
)
greatest_damage = table.number(
    "greatest_damage",
    whole(0, 1000),
    "For a Quick BR: the most that its commonest creature deals in a round.",
    BLANK,
)

log = Log(listing)
_trained = Yearly(log, weeks_trained, weeks_trained, _WEEKS_A_YEAR, "Weeks of training in this row's year.")
_with_leader = Yearly(
    log,
    weeks_with_leader,
    weeks_with_leader,
    _WEEKS_A_YEAR,
    "Weeks of training with the leader in that year.",
)
_on_duty = Yearly(log, months_on_duty, months_on_duty, MONTHS_A_YEAR, "Months on active duty in that year.")
campaign, years = Campaign(log, _typed_troops, troops), Years(log)


def _last_year(field: NumberColumn, figure: Number) -> NumberColumn:
    return campaign.today(field, field, years.from_new_year(figure, field))


_weeks_trained = _last_year(weeks_trained, _trained.in_year(years.last))
_weeks_with_leader = _last_year(weeks_with_leader, least(_weeks_trained, _with_leader.in_year(years.last)))
campaign.ceilings[_weeks_with_leader] = _weeks_trained

_force = rating.Force(
    troops=troops,
    officers=officers,
    leader_level=leader_level,
    leader_modifiers=leader_modifiers,
    name_level=name_level,
    officer_level=officer_level,
    troop_level=troop_level,
    victories=record.with_logged(campaign, victories, "victory"),
    routs=record.with_logged(campaign, routs, "rout"),
    weeks_trained=_weeks_trained,
    weeks_with_leader=_weeks_with_leader,
    months_on_duty=_last_year(months_on_duty, _on_duty.in_year(years.last)),
    weapon_quality=weapon_quality,
    second_weapon=second_weapon,
    ac=ac,
    demihuman=demihuman,
    special_monsters=special_monsters,
    mounted=mounted,
    missiles=missiles_in_use,
    long_missiles=long_missiles,
    magical=magical,
    spellcasters=spellcasters,
    flying=flying,
    move=move,
)


def _step(name: str, rule: Number, why: str) -> NumberColumn:
    return table.step(name, rule, POINTS, why)


def _result(name: str, rule: Number, why: str) -> NumberColumn:
    return overridable(table, name, rule, POINTS, why)


bfr = rating.basic_force_rating(_force, rules, _step, _result)
br = rating.battle_rating(_force, rules, bfr, _step, _result)
troop_class = add_troop_class(table, bfr)

_talents = [missiles_in_use > 0, spellcasters > 0, magical > 0, flying > 0]
_quick = rating.quick_battle_rating(rules, leader_level, troop_level, _talents, greatest_damage)
quick_br = table.result(
    _step(
        "quick_br",
        when(greatest_damage.given, _quick, BLANK),
        f"level {leader_level} + points for {troop_level} hit dice + {rules.quick} each for any archers, casters,"
        f" magic and fliers + damage {greatest_damage}",
    )
)

FORCES = rating.Forces(listing, rules, br, campaign.strength, troop_class.rank, flying, campaign)
