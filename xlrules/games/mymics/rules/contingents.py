"""A force as its books describe it: several rows, each a body of troops with the same kit.

Who counts as what follows "Mounted Combat Troops", "Missile Weapons" and "Heavy Infantry", under the
article's "Conventional Bonuses".
"""

from xlrules.engine import BLANK, Listing, Table, choose, fixed_listing, when
from xlrules.engine.kinds import WHOLE
from xlrules.games.mymics.rules import house_rules as rules
from xlrules.games.mymics.rules import kit
from xlrules.games.war_machine.rules.fields import AC
from xlrules.model import notations

# Leather and a shield give this AC, and do not slow anyone.
_LIGHT_AC = 6

forces = Table("forces")
forces.section = "Force"
force_names = Listing(
    forces.text(
        "name", "What the force is called.", required=True, aliases=["force", "unit", "army", "division"]
    )
)

table = Table("contingents")
table.section = "Who"
force = choose(
    table, "force", force_names, "The force that they belong to.", required=True, aliases=["army", "division"]
)
name = table.text("name", "What these troops are called.", aliases=["contingent", "unit"])
role = choose(
    table,
    "role",
    fixed_listing("roles", {"troops": "soldiers; men; infantry", "officers": "", "heroes": "hero"}),
    "Blank means troops. Heroes count towards the force's magic, but are neither troops nor officers.",
    "troops",
)
count = table.number(
    "count", notations.head_count(0), "How many there are.", required=True, aliases=["number", "qty", "size"]
)
level = table.number(
    "level", notations.LEVEL, "Their level or hit dice.", required=True, aliases=["hd", "hit dice"]
)

table.section = "Kit"
armour = choose(table, "armour", kit.armour, "Blank means none. Add others on Kit.", "none")
shield = table.flag("shield", "Yes if they carry shields.")
weapon = choose(
    table,
    "weapon",
    kit.weapons,
    "Their main hand weapon. Add others on Kit.",
    aliases=["melee weapon", "hand weapon", "main weapon", "primary weapon"],
)
second_weapon = choose(
    table,
    "second_weapon",
    kit.weapons,
    "Another hand weapon, if any.",
    aliases=["secondary weapon", "sidearm"],
)
missile = choose(
    table,
    "missile",
    kit.missiles,
    "What they shoot or throw, if anything.",
    aliases=["ranged"],
    hinted_by="(?:long|cross|short)? ?bows?",
)
mount = choose(
    table, "mount", kit.mounts, "What they ride, if anything.", hinted_by="mounted|horses?|cavalry"
)
artillery = table.number("artillery", WHOLE, "Ballistae, breath weapons and magical engines; not catapults.")
typed_ac = table.number(
    "ac", AC, "Leave blank to use their armour and shield. Descending.", BLANK, aliases=["ac (descending)"]
)
typed_move = table.number(
    "move", kit.MOVE, "In tens of feet: 12 for 120'. Leave blank to use their mount or armour.", BLANK
)

table.section = "Powers"
typed_flying = table.flag("flying", "Yes if they fly. A flying mount counts by itself.")
enchanted_weapons = table.flag(
    "enchanted_weapons", "Yes if their weapons are enchanted.", aliases=["magic weapons", "magical weapons"]
)
enchanted_armour = table.flag(
    "enchanted_armour", "Yes if their armour is enchanted.", aliases=["magic armour", "magical armour"]
)
special = table.flag("special", "Yes if they have a racial talent for combat, as elves and dwarves do.")
inherent_magic = table.flag("inherent_magic", "Yes for an innate power that is not spells or an immunity.")
low_caster = table.flag(
    "low_caster", "Yes if they cast combat spells of up to 3rd level, or have such items."
)
high_caster = table.flag(
    "high_caster", "Yes if they cast combat spells of 4th level and up, or have such items."
)
healer = table.flag("healer", "Yes if they cast healing spells, or have such items.")

ac = table.step("ac_in_use", typed_ac.otherwise(kit.armour_ac.at(armour.row) - when(shield)))
move = table.step(
    "move_in_use",
    typed_move.otherwise(when(mount.given, kit.mount_move.at(mount.row), kit.armour_move.at(armour.row))),
)
flying = typed_flying | kit.mount_flies.at(mount.row)
# A pegasus moves 48, and only fliers and riders move 30, which is 5E's usual speed in feet.
table.check(
    typed_move.otherwise(0) >= when(flying | mount.given, 60, 30),
    "Move may be in feet. Type it in tens of feet a turn, as in 12 for an unarmoured man.",
    typed_move,
)

table.caution(
    (typed_ac.otherwise(9) < _LIGHT_AC) & ~(armour.typed.given | typed_move.given | mount.given),
    "With an AC but no Armour, they move as if they wore none. Fill in Armour or Move.",
    typed_move,
)
notations.caution_of_dates(count, artillery)

_range = table.step("missile_range", kit.missile_range.row.at(missile.row))
short_missile = _range.equals(1)
shoots_far = _range > 1
long_missile = table.flag_step("long_missile", _range.equals(3) & ~mount.given)
medium_missile = shoots_far & ~long_missile
two_weapons = when(weapon.given) + when(second_weapon.given) + when(missile.given) >= 2

large_mount = kit.mount_large.at(mount.row)
has_lance = kit.lance.at(weapon.row) | kit.lance.at(second_weapon.row)
heavy_cavalry = table.flag_step(
    "heavy_cavalry",
    kit.mount_barded.at(mount.row) & ~large_mount & has_lance & shield & (ac <= rules.heavy_ac),
)
cavalry = mount.given & ~large_mount & ~heavy_cavalry
heavy_infantry = table.flag_step(
    "heavy_infantry",
    ~mount.given
    & (ac <= rules.heavy_ac)
    & ~shoots_far
    & kit.arms_heavy_infantry.at(weapon.row)
    & (shield | kit.two_handed.at(weapon.row)),
)
set_weapon = ~mount.given & ~heavy_infantry & kit.can_be_set.at(weapon.row)

troops = table.step("troops", when(role.is_("troops"), count), WHOLE)
officers = table.step("officers", when(role.is_("officers"), count), WHOLE)

table.result(ac)
table.result(move)
