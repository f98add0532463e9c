"""What a DM says about a force. Whatever its own row leaves blank comes from its contingents.

The fields are what the article asks about a force under "Basic Force Rating" and "Battle Rating". Each share
is "of the troops" or "of the force", as it is there.
"""

from dataclasses import replace
from typing import Any

from xlrules.engine import (
    BLANK,
    Condition,
    Kind,
    Number,
    NumberColumn,
    any_of,
    choose,
    fixed_listing,
    when,
)
from xlrules.engine.kinds import FLAG, SHARE, WHOLE, decimal
from xlrules.engine.members import check_members
from xlrules.engine.strays import may_own_a_stray
from xlrules.engine.tables import OtherHeading
from xlrules.engine.totals import Totals
from xlrules.games.mymics.rules import contingents as parts
from xlrules.games.mymics.rules import false_troops
from xlrules.games.war_machine.rules.fields import (
    AC,
    ARCHERS,
    CLERICS,
    DUTY,
    MAGES,
    RIDERS,
    SERGEANTS,
    TRAINING,
)
from xlrules.model import notations
from xlrules.model.system import commander_and_side

table, listing = parts.forces, parts.force_names
_SKILL, _MONTHS = decimal(0, 100), replace(decimal(0, 12), notation=notations.MONTHS)
_CASTERS, _PIKES = f"{MAGES}|casters", "pike(?:s|men)|spear(?:s|men)|halberdiers"
totals = Totals(parts.force)
listed_troops = table.step("listed_troops", totals.of("troops", parts.troops), WHOLE)
listed_officers = table.step("listed_officers", totals.of("officers", parts.officers), WHOLE)
personnel = table.step("listed_personnel", totals.of("count", parts.count), WHOLE)
_AMONG = {"troops": (parts.troops, listed_troops), "force": (parts.count, personnel)}
# The fields themselves, for checks and cautions to blame. Rules read the steps that `_filled` gives.
typed_fields: dict[str, NumberColumn] = {}


def _filled(name: str, kind: Kind, help: str, from_parts: Number, **more: Any) -> NumberColumn:
    typed = typed_fields[name] = table.number(name, kind, help, BLANK, **more)
    return table.step(f"{name}_in_use", typed.otherwise(from_parts), kind)


def _average(name: str, amount: Number, heads: NumberColumn, all_heads: Number) -> Number:
    return totals.of(name, heads * amount).over(all_heads)


def _share(name: str, among: str, who: str, counted: Condition, **more: Any) -> NumberColumn:
    from_parts = _average(name, when(counted), *_AMONG[among])
    share = _filled(name, SHARE, f"The share of the {among} {who}.", from_parts, **more)
    listed = _AMONG[among][1]
    share.share_of = when(~typed_fields[name].given & (listed > 0), listed, troops)
    return share


commander, side = commander_and_side(table, "general")
troops = _filled(
    "troops",
    notations.head_count(0),
    "How many troops, before anything in the log.",
    listed_troops,
    aliases=["size", "strength", "men", "soldiers"],
)
officers = _filled("officers", WHOLE, "How many officers. Blank or 0 means enough.", listed_officers)

table.section = "Leader"
leader_level = table.number("leader_level", notations.LEADER_LEVEL, "The leader's level.", required=True)
tactics = table.number(
    "tactics",
    _SKILL,
    "The leader's Tactics skill.",
    aliases=["tac", "military tactics", "leader tactics"],
    hinted_by="leader",
)
leadership = table.number(
    "leadership",
    _SKILL,
    "The leader's Leadership skill.",
    aliases=["ldr", "leader leadership"],
    hinted_by="leader",
)
different_class = table.flag("different_class", "Yes if most troops are not of the leader's class or race.")

table.section = "Experience"
officer_level = _filled(
    "officer_level",
    notations.LEVEL,
    "The officers' average level.",
    _average("officer_level", parts.level, parts.officers, listed_officers),
    hinted_by=SERGEANTS,
)
troop_level = _filled(
    "troop_level",
    notations.LEVEL,
    "The troops' average level.",
    _average("level", parts.level, *_AMONG["troops"]),
    aliases=["troop hd"],
)
veterans = table.number("veterans", SHARE, "The share with a major battle and a year's service behind them.")

table.section = "Training"
_typed_months: list[NumberColumn] = []


def _months(name: str, help: str, kind: Kind = _MONTHS, **more: Any) -> NumberColumn:
    typed = table.number(name, kind, help, BLANK, **more)
    _typed_months.append(typed)
    typed_fields[name] = typed
    return table.step(f"{name}_or_zero", typed.otherwise(0), kind)


months_trained = _months("months_trained", "Months of training in the last year.", hinted_by=TRAINING)
months_with_leader = _months(
    "months_with_leader",
    "Months of training with this leader.",
    aliases=["months under leader", "months trained with leader"],
)
months_on_duty = _months(
    "months_on_duty",
    "Months on active duty in the last year.",
    aliases=["months duty", "months active", "months active duty", "months on active duty"],
    hinted_by=DUTY,
)
months_prior = _months(
    "months_prior",
    "Months trained together in the last four years, the latest included.",
    replace(_MONTHS, highest=48),
    aliases=["previous months", "prior training", "months prior training"],
    hinted_by="years prior|prior years|trained history|history months",
)
_months_given = any_of(typed.given for typed in _typed_months)
printed_training = table.number(
    "printed_training_factor",
    decimal(0, 1000),
    "A book's Training Factor. It stands in while all the months are blank, and replacements reduce it.",
    BLANK,
    hinted_by=TRAINING,
)
uses_printed_training = ~_months_given & (printed_training.otherwise(0) > 0)
replacements = table.number(
    "replacements",
    SHARE,
    "The share that has not trained with the unit.",
    aliases=["new recruits"],
    hinted_by="(?:green|raw) (?:recruits|troops)",
)

table.section = "Equipment"
weapon_quality = choose(
    table,
    "weapon_quality",
    fixed_listing(
        "qualities", {"poor": "", "average": "normal; avg", "superior": "good; excellent; exceptional"}
    ),
    "Blank means average. Superior weapons cost at least double.",
    "average",
)
second_weapon = _filled(
    "second_weapon",
    FLAG,
    "Yes if they carry a second weapon as good as the first.",
    when(_average("second_weapon", when(parts.two_weapons), *_AMONG["troops"]) > 0.5),
)
ac = _filled(
    "ac",
    AC,
    "The troops' average AC. Descending: 9 is unarmoured.",
    _average("ac", parts.ac, *_AMONG["troops"]),
    aliases=["ac (descending)"],
    other_heading=OtherHeading("armour"),
)
enchanted_weapons = _share(
    "enchanted_weapons",
    "force",
    "with enchanted weapons",
    parts.enchanted_weapons,
    aliases=["magic weapons", "magical weapons"],
)
enchanted_armour = _share(
    "enchanted_armour",
    "troops",
    "with enchanted armour",
    parts.enchanted_armour,
    aliases=["magic armour", "magical armour"],
)

table.section = "Powers"
special_troops = _share(
    "special_troops", "force", "with a racial talent for combat", parts.special, noun="with a racial talent"
)
nine_hd = _share(
    "nine_hd", "force", "with 9 or more hit dice", parts.level >= 9, aliases=["9 hd"], noun="with 9+ HD"
)
inherent_magic = _share(
    "inherent_magic",
    "force",
    "with an innate power that is not spells or an immunity",
    parts.inherent_magic,
    aliases=["innate magic"],
    noun="with an innate power",
)
low_casters = _share(
    "low_casters",
    "force",
    "with combat spells of up to 3rd level",
    parts.low_caster,
    aliases=["low level casters"],
    hinted_by=_CASTERS,
)
high_casters = _share(
    "high_casters",
    "force",
    "with combat spells of 4th level and up",
    parts.high_caster,
    aliases=["high level casters"],
    hinted_by=_CASTERS,
)
healers = _share("healers", "force", "with healing spells", parts.healer, hinted_by=CLERICS)
flying = _share("flying", "force", "that can fly", parts.flying, aliases=["fliers", "flyers"])

table.section = "Troop types"
cavalry = _share(
    "cavalry",
    "troops",
    "on horses or pegasi, other than heavy cavalry",
    parts.cavalry,
    aliases=["light cavalry"],
    hinted_by=RIDERS,
)
heavy_cavalry = _share(
    "heavy_cavalry",
    "troops",
    "on barded warhorses, with lance, shield and AC 4 or lower",
    parts.heavy_cavalry,
    hinted_by=RIDERS,
)
large_mounts = _share(
    "large_mounts", "troops", "on griffons, elephants and the like", parts.large_mount, hinted_by=RIDERS
)
short_missiles = _share(
    "short_missiles",
    "troops",
    "who shoot under 120 yards",
    parts.short_missile,
    aliases=["short range missiles"],
    hinted_by=ARCHERS,
)
medium_missiles = _share(
    "medium_missiles",
    "troops",
    "who shoot 120 to 180 yards, or further from the saddle",
    parts.medium_missile,
    aliases=["medium range missiles"],
    hinted_by=ARCHERS,
)
long_missiles = _share(
    "long_missiles",
    "troops",
    "who shoot over 180 yards, on foot",
    parts.long_missile,
    aliases=["long range missiles"],
    hinted_by=ARCHERS,
)
set_weapons = _share(
    "set_weapons",
    "troops",
    "with spears or pikes, other than heavy infantry",
    parts.set_weapon,
    hinted_by=_PIKES,
)
heavy_infantry = _share(
    "heavy_infantry",
    "troops",
    "on foot with AC 4 or lower, and a shield or two-handed weapon",
    parts.heavy_infantry,
    hinted_by=_PIKES,
)
artillery = _filled(
    "artillery",
    WHOLE,
    "Ballistae, breath weapons and magical engines; not catapults.",
    totals.of("artillery", parts.artillery),
    aliases=["ballistae"],
    noun="pieces",
)

table.section = "Manoeuvre"
move_12 = _share("move_12", "force", "that moves 12 or more", parts.move >= 12, noun="at move 12")
mobile_missiles = _share(
    "mobile_missiles",
    "force",
    "that shoots 120 yards and moves 15 or more",
    parts.shoots_far & (parts.move >= 15),
)
move_24 = _share("move_24", "force", "that moves 24 or more", parts.move >= 24, noun="at move 24")

false_troops.add_checks()
_faulty_part = totals.of("faulty", when(parts.table.problem.given), always=True) > 0
_doubts = check_members(parts.force, "contingent", _faulty_part, may_own_a_stray(parts.force))
may_lack_contingents = _doubts.any
# A faulty or stray contingent may supply a missing figure once it is mended, so that figure is not asked for.
_parts_are_sound = ~_doubts.unsound
for _needed in (typed_fields["troop_level"], typed_fields["ac"]):
    table.check(
        ~_needed.given & listed_troops.equals(0) & _parts_are_sound,
        f"{_needed.label} is needed: type it, or list the force's troops as contingents.",
        _needed,
    )
for _shares, _what, _blamed in (
    (cavalry + heavy_cavalry + large_mounts, "Cavalry, heavy cavalry and large mounts", "cavalry"),
    (short_missiles + medium_missiles + long_missiles, "Short, medium and long missiles", "short_missiles"),
    (set_weapons + heavy_infantry, "Set weapons and heavy infantry", "heavy_infantry"),
):
    table.check(_shares > 1, f"{_what} come to over 100%: count nobody twice.", typed_fields[_blamed])
table.check(
    (artillery > 0) & troops.equals(0) & _parts_are_sound,
    "Troops is needed, to rate the artillery.",
    typed_fields["troops"],
)
