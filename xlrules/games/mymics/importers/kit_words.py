"""Finds the listed armour, mounts, missiles and weapons in lower-case prose."""

import re

from xlrules.games.mymics.rules import kit

_LISTINGS = {"armour": kit.armour, "mount": kit.mounts, "missile": kit.missiles, "weapon": kit.weapons}
_SPELLINGS = sorted(
    (
        (re.sub(r"[\s-]", "", spelling), column, str(row["name"]))
        for column, listing in _LISTINGS.items()
        for row in listing.table.rows
        for spelling in f"{row['name']};{row['spellings']}".split(";")
        if spelling
    ),
    key=lambda entry: -len(entry[0]),
)
ITEM = re.compile(
    r"\b(?:{})(?:e?s)?\b".format(
        "|".join("({})".format("[ -]?".join(letters)) for letters, _, _ in _SPELLINGS)
    ).replace("o[ -]?u[ -]?r", "ou?r")
)
ENGINES_AND_CRAFT = (
    r"(?:\w*ship|galley|barge|boat|wagon|cart|chariot|ballista|catapult|trebuchet|engine|gun)[es]?"
)
# Plainly kit, though the kit tables have nothing like them.
OTHER_MOUNTS = (
    r"camel|pon(?:y|ie)|wol(?:f|ve)|worg|boar|rhino|mammoth|hippogriff|wyvern|unicorn|charger|chariot"
)
OTHER_MISSILES = r"\w*(?:bow|gun)|bola|boomerang|musket|pistol|rifle|arquebus|shuriken|chakram"
OTHER_WEAPONS = (
    r"\w*(?:sword|blade|axe|fork|spear|hammer|pick|whip)|scythe|sickle|net|lasso|harpoon|blackjack|cestus"
    r"|khopesh|kukri|naginata|nunchaku"
)


def item_of(found: re.Match[str]) -> tuple[str, str]:
    """The column and the listed name, from a match of ITEM."""
    return _SPELLINGS[(found.lastindex or 1) - 1][1:]


def is_engine(name: str) -> bool:
    return bool(re.search(rf"\b{ENGINES_AND_CRAFT}$", name, re.I))


def is_mount(name: str) -> bool:
    """Whether a counted name, such as "heavy war horses", is one of the listed mounts."""
    found = ITEM.search(name.lower())
    return bool(found and found.end() == len(name) and item_of(found)[0] == "mount")
