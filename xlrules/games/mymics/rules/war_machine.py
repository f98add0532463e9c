"""The War Machine's rating of the same force, for a DM who gives its inputs too.

The article's "Example Units" print the two ratings side by side. The rules are the War Machine's own.
"""

from xlrules.engine import BLANK, Condition, Number, NumberColumn, any_of, largest, when
from xlrules.games.mymics.rules import forces as force
from xlrules.games.mymics.rules import house_rules, today
from xlrules.games.mymics.rules import rating as own_rating
from xlrules.games.mymics.rules.forces import table
from xlrules.games.war_machine.rules import fields, rating, record
from xlrules.games.war_machine.rules.forces import POINTS
from xlrules.games.war_machine.rules.house_rules import Rules

SECTION = "War Machine (optional)"
rules = Rules(house_rules.table, "war_machine_")

table.section = SECTION
_given: list[Condition] = []


def _field(name: str) -> NumberColumn:
    typed = fields.number(table, name, BLANK)
    _given.append(~typed.otherwise(0).equals(0))
    return typed


def _number(name: str, fallback: Number | float = 0) -> Number:
    typed = _field(name)
    if isinstance(fallback, Number):
        typed.help += " Blank takes it from the MyMiCS shares."
    return typed.otherwise(fallback)


def _step(name: str, rule: Number, why: str) -> NumberColumn:
    """It drops `why`, since only the MyMiCS rating is explained line by line."""
    return table.step(f"war_machine_{name}_earned", rule, POINTS)


_far_missiles = force.medium_missiles + force.long_missiles
_casters = largest(force.low_casters, force.high_casters, force.healers)
_force = rating.Force(
    leader_modifiers=_number("leader_modifiers"),
    name_level=_number("name_level", force.nine_hd),
    victories=record.with_logged(today.campaign, _field("victories"), "victory"),
    routs=record.with_logged(today.campaign, _field("routs"), "rout"),
    weeks_trained=_number("weeks_trained"),
    weeks_with_leader=_number("weeks_with_leader"),
    weapon_quality=fields.weapon_quality(table, "war_machine_weapons"),
    demihuman=fields.demihuman(table),
    special_monsters=_number("special_monsters"),
    mounted=_number("mounted", force.cavalry + force.heavy_cavalry + force.large_mounts),
    missiles=largest(_number("missiles", force.short_missiles + _far_missiles), _far_missiles),
    magical=_number("magical", largest(_casters, force.inherent_magic, force.enchanted_weapons)),
    spellcasters=_number("spellcasters", _casters),
    move=_number("move"),
    troops=force.troops,
    officers=force.officers,
    leader_level=force.leader_level,
    officer_level=force.officer_level,
    troop_level=force.troop_level,
    months_on_duty=today.months_on_duty,
    second_weapon=force.second_weapon > 0,
    ac=force.ac,
    long_missiles=_far_missiles,
    flying=force.flying,
)
_wanted = any_of([_force.weapon_quality.typed.given, _force.demihuman, *_given])


def _check_borrowed_shares() -> None:
    """With no War Machine training or weapons, Mounted and Missiles were probably meant to count in MyMiCS."""
    riders = force.cavalry + force.heavy_cavalry + force.large_mounts
    for name, own, where in (
        ("mounted", riders, "Cavalry or the like"),
        ("missiles", force.short_missiles + _far_missiles, "Long missiles or the like"),
    ):
        typed, weeks = table.columns[name], table.columns["weeks_trained"]
        assert isinstance(typed, NumberColumn) and isinstance(weeks, NumberColumn)
        table.check(
            (typed.otherwise(0) > 0)
            & own.equals(0)
            & weeks.otherwise(0).equals(0)
            & ~_force.weapon_quality.typed.given,
            f"{typed.label} counts only in the War Machine. Put them under {where}.",
            typed,
        )


_check_borrowed_shares()
_bfr = rating.basic_force_rating(_force, rules, _step, _step)
_br = rating.battle_rating(_force, rules, _bfr, _step, _step)
br = table.result(
    table.step(
        "war_machine_br",
        when(_wanted, _br, BLANK),
        POINTS,
        f"by the War Machine's own rules, from its BFR of {_bfr}",
        label="War Machine BR",
    )
)

FORCES = rating.Forces(
    force.listing,
    rules,
    own_rating.br,
    today.campaign.strength,
    own_rating.troop_class.rank,
    force.flying,
    today.campaign,
)
