"""Armour, mounts, missiles and weapons, with their customary figures. A DM can edit and extend them.

The kinds of mount, missile and weapon follow "Mounted Combat Troops", "Missile Weapons" and "Heavy Infantry"
in the article. It has no table of AC or movement.
"""

from dataclasses import replace

from xlrules.engine import Listing, choose, fixed_listing
from xlrules.engine.kinds import decimal
from xlrules.games.war_machine.rules.fields import AC
from xlrules.model.editable import editable_list, name_fields
from xlrules.model.pages import Page, list_block

MOVE = decimal(0, 1000)
_SPARE_ROWS = 8


def _kit(name: str, fields: str, *items: tuple[float | str, ...], absences: tuple[str, ...] = ()) -> Listing:
    listing = name_fields(editable_list(name, f"name {fields} spellings", *items, spare=_SPARE_ROWS))
    return replace(listing, absences=absences)


armour = _kit(
    "armour",
    "ac move",
    ("none", 9, 12, "no armour; unarmoured; unarmored; robes"),
    ("leather", 7, 12, "leather armour; studded leather; boiled leather; leather jerkin; ring mail"),
    ("scale", 6, 9, "scale mail; scale armour; lamellar; brigandine"),
    (
        "chain",
        5,
        9,
        "chain mail; chain armour; mail; chain mail armour; hauberk; chain hauberk; elven chain; elven chain mail",
    ),
    ("banded", 4, 9, "banded mail; banded armour; splint; splint mail; splinted mail; splint armour"),
    ("plate", 3, 6, "plate mail; plate armour; plate mail armour; full plate"),
)
armour_ac = armour.table.number("ac", AC, "Descending, without a shield.", required=True)
armour_move = armour.table.number("move", MOVE, "The wearer's move on foot.", required=True)

mounts = _kit(
    "mounts",
    "move flies large barded",
    ("riding horse", 24, 0, 0, 0, "horse; saddle horse; palfrey"),
    ("light warhorse", 21, 0, 0, 0, "light horse; courser"),
    ("medium warhorse", 18, 0, 0, 0, "medium horse; warhorse; charger"),
    ("heavy warhorse", 15, 0, 0, 0, "heavy horse; destrier"),
    (
        "barded heavy warhorse",
        15,
        0,
        0,
        1,
        "barded warhorse; heavy barded warhorse; barded destrier; armoured warhorse",
    ),
    ("pegasus", 48, 1, 0, 0, "pegasi; pegasuses; winged horse; flying horse"),
    ("griffon", 30, 1, 1, 0, "griffin; gryphon"),
    ("elephant", 15, 0, 1, 0, "war elephant"),
    absences=("no", "foot", "on foot", "afoot", "unmounted", "dismounted"),
)
mount_move = mounts.table.number("move", MOVE, "Its move with a rider.", required=True)
mount_flies = mounts.table.flag("flies", "Its riders count as flying.")
mount_large = mounts.table.flag("large", "Its riders count under large mounts, not cavalry.")
mount_barded = mounts.table.flag("barded", "It can carry heavy cavalry.")

missiles = _kit(
    "missiles",
    "range",
    ("javelin", "short", "throwing spear; pilum; pila; jereed"),
    ("dart", "short", "throwing dart; war dart"),
    ("sling", "medium", "slingshot"),
    ("short bow", "medium", "bow; composite bow; composite short bow; horse bow; recurve bow"),
    ("light crossbow", "long", "crossbow"),
    ("heavy crossbow", "long", "arbalest"),
    ("longbow", "long", "composite longbow; war bow; great bow"),
    absences=("no",),
)
missile_range = choose(
    missiles.table,
    "range",
    fixed_listing("ranges", {"short": "", "medium": "", "long": ""}),
    "Short is under 120 yards, medium is 120 to 180, and long is over 180.",
    required=True,
)

weapons = _kit(
    "weapons",
    "can_be_set two_handed heavy_infantry lance",
    ("spear", 1, 0, 1, 0, "short spear; long spear; boar spear; trident"),
    ("pike", 1, 1, 1, 0, "sarissa; awl pike"),
    (
        "halberd",
        1,
        1,
        1,
        0,
        "polearm; poleaxe; glaive; billhook; bardiche; voulge; guisarme; ranseur; military fork",
    ),
    ("two-handed sword", 0, 1, 1, 0, "greatsword; 2-handed sword; claymore; zweihander"),
    ("short sword", 0, 0, 1, 0, "gladius; gladii; wakizashi"),
    (
        "longsword",
        0,
        0,
        1,
        0,
        "sword; normal sword; broadsword; bastard sword; scimitar; sabre; saber; cutlass; cutlasses; "
        "falchion; rapier; tulwar; katana",
    ),
    ("warhammer", 0, 0, 1, 0, "hammer; battle hammer; maul"),
    ("lance", 0, 0, 0, 1, "light lance; medium lance; heavy lance"),
    ("mace", 0, 0, 0, 0, "morning star; flail"),
    ("axe", 0, 0, 0, 0, "ax; battle axe; hand axe; war axe; great axe; hatchet; tomahawk"),
    ("club", 0, 0, 0, 0, "cudgel; war club; bludgeon"),
    ("dagger", 0, 0, 0, 0, "knife; knives; dirk; stiletto; poniard"),
    ("staff", 0, 0, 0, 0, "staves; quarterstaff; quarterstaves"),
    ("wand", 0, 0, 0, 0, ""),
)
can_be_set = weapons.table.flag("can_be_set", "It can be set against a charge.")
two_handed = weapons.table.flag("two_handed", "Heavy infantry need no shield with it.", label="Two-handed")
arms_heavy_infantry = weapons.table.flag("heavy_infantry", "It is a spear, polearm, sword or warhammer.")
lance = weapons.table.flag("lance", "It does double damage in a charge, and so arms heavy cavalry.")

LISTINGS = (armour, mounts, missiles, weapons)


def page() -> Page:
    blocks = []
    for listing in LISTINGS:
        name, spellings, *figures = listing.table.fields
        spans = [1] * (1 + len(figures)) + [5 - len(figures)]
        blocks.append(list_block(listing.table.title, [name, *figures, spellings], spans=spans))
    purpose = "What armour, mounts and weapons do. Change a figure, or add your own in a spare row."
    return Page("Kit", purpose, [26, 14, 14, 14, 14, 38], blocks)
