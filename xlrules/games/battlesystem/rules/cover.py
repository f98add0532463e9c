"""Cover, which adds to AC and to Dexterity saves.

Source: the SRD 5.1, "Cover".
"""

from xlrules.engine import Amount, Number, Table, choose, fixed_listing

_KINDS = fixed_listing(
    "kinds_of_cover",
    {
        "none": "no; 0; 0%",
        "half": "half cover; 1/2; ½; 0.5; 50%; 2; +2",
        "three-quarters": "three-quarters cover; three-quarter; 3/4; ¾; 0.75; 75%; 5; +5",
    },
    bonus=[0, 2, 5],
)
_bonus = _KINDS.table.given("bonus")
# The one saving throw that cover helps.
SAVE_HELPED = "dex"


def cover_field(table: Table, help: str) -> tuple[Number, Number]:
    """Adds a Cover field. Gives the row that was chosen, which is 0 for a blank, and that cover's bonus."""
    choice = choose(table, "cover", _KINDS, help)
    return choice.row, _bonus.at(choice.row)


def behind_cover(ac_or_dex_save: Number, bonus: Amount) -> Number:
    return ac_or_dex_save + bonus
