"""Other ways to write the same force, and single clauses that leave it in doubt."""

import pytest

from tests.games.mymics.importers.test_negation import rating
from tests.games.mymics.importers.test_scope import TOP, heads
from xlrules.games.mymics.importers import divisions_from_text

FOOT = "200 infantry (F2), chain mail, shields, spears"
BANNER = f"1st Banner: {FOOT}."
KNIGHTS = "1st Banner: 100 knights (F3), plate mail, shields, lances"


def figures(text):
    """Every cell that a rating depends on, in a force that must be rated."""
    assert rating(text)["br"] is not None
    return [
        {name: cell for name, cell in zip(grid.rows[0], row, strict=True) if cell is not None}
        | dict.fromkeys(("name", "commander", "Import notices"))
        for grid in divisions_from_text(text, "army.txt")
        for row in grid.rows[1:]
    ]


@pytest.mark.parametrize(
    ("plain", "others"),
    [
        (
            "200 infantry (F2)",
            (
                *("200 infantry, F2", "200 infantry - F2", "200 x F2", "200x infantry (F2)"),
                *("200 second-level fighters", "200 infantry, all 2nd level fighters", "200 warriors (W2)"),
                *("200 infantry (Lvl 2 Fighters)", "200 infantry (L2)", "about 200 infantry (F2)"),
                "200 infantry (F2; hp 9; #AT 1; Dmg 1-6; Save F2; ML 8; AL L)",
            ),
        ),
        (
            "1st Banner: ",
            (
                *("### 1st Banner\n", "1st Banner. ", "First Banner, ", "Banner 1 - ", "| 1st Banner | "),
                *(
                    "The first banner has ",
                    "1st Banner:\nTroops: ",
                    "**Raven Banner**\n\n",
                    '1st Banner "Ironsides"\n',
                ),
            ),
        ),
        (
            ", chain mail, shields, spears",
            (
                "\nArmour: chain mail, shields\nMounts: none\nWeapons: spears",
                " wearing suits of chain mail, bucklers, 200 spears",
                ", chain mail, shields, spears. Morale 9. Their badge is a white horse. They are paid 2 gp a month",
            ),
        ),
        (
            "(F10, 12 Tactics, 12 Ldr)",
            (
                *(
                    "(F10, Cha 16 Tactics 12 Leadership 12)",
                    "(12 Tactics, 12 Ldr, F10)",
                    "(F10, Tac 12, Lead 12)",
                ),
                *(
                    "(F10, Tactics (12), Leadership skill 12)",
                    "(F10)\nSkills: Military Tactics 12, Leadership 12",
                ),
                "(fighter, level 10, 12 Tactics, 12 Ldr)",
            ),
        ),
        ("Division Commander:", ("Leader:", "General:")),
        ("Deputy:", ("Second in Command:", "Deputy Division Commander:")),
        ("2 M9, 1 C7", ("2xM9, 1xC7", "Ash M9, Rowan M9, Sedge C7")),
        ("10 Sergeants (F3)", ("10 Sgts. (F3)", "10 NCOs (F3)")),
        ("Veterans: 20%", ("Experience: 20% veterans", "Veterans: 20%\nVeterans: 20%")),
        (
            "6 months/2 months/9 months",
            ("6/2/9", "2 months with the leader, 6 months of drill, 9 months on duty"),
        ),
    ],
)
def test_a_force_is_the_same_however_it_is_worded(plain, others):
    text = (
        f"{TOP}Deputy: Bo (F8)\nHeroes: 2 M9, 1 C7\n{BANNER} 10 Sergeants (F3).\n"
        "Veterans: 20%\nTraining: 6 months/2 months/9 months"
    )
    for other in others:
        assert rating(text.replace(plain, other))["br"] == rating(text)["br"] is not None, other
        if plain != "2 M9, 1 C7":
            assert figures(text.replace(plain, other)) == figures(text), other


@pytest.mark.parametrize(
    ("lines", "column", "counts"),
    [
        (f"{BANNER} 20 elite guards (F4), plate mail, swords.", "count", (220, 0)),
        (f"{BANNER} 30 captain's guards (F2), swords.", "count", (230, 0)),
        ("1st Banner: 200 orcs (1 HD), spears. 10 ogres (4 HD), clubs.", "count", (210, 0)),
        (f"{BANNER}\n2nd - 4th Banners\n100 archers (F1), longbows.", "missile", (300, 0)),
        (f"{BANNER} Banners 2-3: 100 archers (F1), longbows.", "missile", (200, 0)),
        ("1st Banner: 200 guards (F1), spears. 50 scouts (F1), slings, riding horses.", "mount", (50, 0)),
        (f"{BANNER} 20 marines (F2), swords, aboard a skyship.", "flying", (20, 0)),
        ("1st Banner: 50 scouts (F1), slings, riding horses. 200 guards (F1), spears.", "mount", (50, 0)),
        ("1st Banner: 50 guards (F1), spears, all in plate mail. 200 men (F1), slings.", "armour", (50, 0)),
        ("1st Banner: 200 guards (F1), spears. 1 Captain (F6)\nMounted on war horses", "mount", (200, 1)),
        ("1st Banner:\n* 200 guards (F1), spears\n* 1 Captain (F6)\n* All have shields", "shield", (200, 1)),
        (f"{BANNER} 50 lt infantry (F1), slings.", "count", (250, 0)),
        ("1st Banner: 200 elves (E1), spears. 5 elven nobles (E5).", "count", (200, 5)),
        (f"{BANNER} 5 F4, 1 F6.", "count", (200, 6)),
        ("1st Banner: 200 el-\nven archers (F1), long-\nbows.", "special", (200, 0)),
        (
            "1st Banner: 500 orcs (1 HD), axes, led by 10 bugbears (3 HD) and 1 ogre (4 HD).",
            "count",
            (500, 11),
        ),
        ("1st Banner: 200 men (F1), chain mail (half have shields), spears.", "weapon", (200, 0)),
        ("1st Banner: The Ravens. It is made up of 200 men (F1). Weapons: spears.", "weapon", (200, 0)),
        ("1st - 2nd Banners: 200 men (F1) per banner, spears.", "weapon", (400, 0)),
        (f"{BANNER} They can fly.", "flying", (200, 0)),
        (f"{BANNER} 1 Captain (F5) with a ballista.", "artillery", (200, 0)),
    ],
)
def test_people_are_counted_with_their_own_role_and_kit(lines, column, counts):
    assert heads(lines, column) == counts


@pytest.mark.parametrize(
    ("mounts", "barded"),
    [
        (", barding, heavy war horses", 100),
        (", barding. Mounted on heavy war horses", 100),
        (", heavy war horses, half are barded", 50),
    ],
)
def test_barding_counts_wherever_it_is_named(mounts, barded):
    rows = figures(TOP + KNIGHTS + mounts)
    assert sum(row["count"] for row in rows if row.get("mount") == "barded heavy warhorse") == barded


@pytest.mark.parametrize(
    "lines",
    [
        *(
            f"1st Banner: 200 infantry (F1), {kit}, swords."
            for kit in ("heavy armour", "clad in steel", "mounted")
        ),
        *(
            f"1st Banner: {FOOT}, {more}."
            for more in ("half are mounted", "with artillery", "wands of healing")
        ),
        *(
            f"1st Banner: {lead} {FOOT}."
            for lead in ("will have", "had", "can raise", "up to", "300 men (F1), 100 guards (F2), pikes.")
        ),
        *(
            f"{BANNER} {sentence}."
            for sentence in (
                *(
                    "They are dwarven",
                    "They are all halflings",
                    "A priest goes too",
                    "Fifty more are in Kelvin",
                ),
                *("They go to war on camels", "Muskets too", "Not yet raised", "So is the Second"),
                *("10 wagons (4 HD), AC 6", "200 wolves (2 HD), AC 7", "Commander: Bo (F5)"),
            )
        ),
        *(
            KNIGHTS + mounts
            for mounts in (".", ", armoured heavy war horses.", ", heavy war horses, leather barding.")
        ),
        "1st Banner: 200 infantry (F1), half have longbows, half have pikes, chain mail.",
        f"1st - 3rd Banners: each has {FOOT}. One has longbows.",
        f"1st - 3rd Banners: each has {FOOT}.\n3rd Banner: 20 archers (F1), longbows.",
        f"1st - 3rd Banners:\nInfantry: {FOOT}.",
        f"Each Banner: {FOOT}.",
        f"{KNIGHTS}; 160 yeomen (F1), longbows, riding horses.",
        f"Personnel: 201\n1st - 2nd Banners: {FOOT}.",
        "1st Banner: 200 longbowmen (F1), javelins.",
        *(f"{BANNER} {some} have slings." for some in ("The crew", "Tall men", "Elven soldiers")),
        f"{BANNER} Half have slings and all have swords.",
        f"{BANNER} 100 are mounted, riding horses.",
        *(
            f"1st Banner: 200 men (F1), {kit}."
            for kit in (
                *(
                    "shields painted with a lion over chain mail",
                    "known as the Ravens with longbows",
                    "leather\nshields",
                ),
                *("swords. They use magic", "chain mail, swords, all magical", "longbows, half have slings"),
                *("half have pikes, half of them have shields", "half have pikes, of whom 10 have shields"),
                *("spears. 20 men (F1) have longbows", "4 ballistae. They man the 4 ballistae"),
                *("spears. 5 Sergeants (F3), all with swords +1", "spears. 1 Captain (F6)\nChain mail"),
                "spears. All wear plate mail. 50 archers (F1), longbows",
                "spears, 50 archers (F1), longbows, all in chain mail. 4 clerics (C3)",
            )
        ),
        *(
            f"1st Banner: 50 {name}, maces."
            for name in ("acolytes (level 1)", "cataphracts (F2)", "peltasts (F1)")
        ),
        f"1st Regiment: 400 men (F1), spears.\n1st Company: {FOOT}.\n2nd Company: {FOOT}.",
        *(
            f"{BANNER}\n{line}\n2nd Banner: {FOOT}."
            for line in (
                "Veterans: 50%",
                "Training Factor: 36",
                "Weapon Quality: superior",
                "Commander: Bo (F5)",
            )
        ),
        f"{BANNER}\n2nd Banner: {FOOT}.\nMounts: riding horses",
        *(
            f"{BANNER}\n{line}"
            for line in (
                *(
                    f"{above}\n200 archers (F1), longbows."
                    for above in ("Heroes: 2 M9.", "BR: 90", "Troop Class: Good")
                ),
                *(
                    "Heroes: 3 (M9, C9, F14)",
                    "Chaplain: Bo (C9)",
                    "Deputy: Bo (F8)\nTactics: 12",
                    "Speed: fast",
                ),
                *("Veterans: 50%\nExperience Factor: 15 (20% Veterans)", "Troop Class: Elite (all mounted)"),
                *("Training: 1.5 months/2 months/9 months", "Special Abilities: regeneration"),
            )
        ),
    ],
)
def test_a_clause_that_may_change_a_figure_and_is_not_read_gives_no_rating(lines):
    assert rating(TOP + lines)["br"] is None


@pytest.mark.parametrize(
    ("lines", "cells"),
    [
        (f"{KNIGHTS.replace('lances', 'swords, maces, lances')}, war horses.", {"second_weapon": "lance"}),
        ("1st Banner: 200 men (F1), daggers, swords.", {"weapon": "longsword"}),
        (f"{BANNER} 3 skyships, each with 4 ballistae and 2 heavy ballistae.", {"artillery": 18}),
    ],
)
def test_the_arms_that_the_rules_ask_about_are_kept(lines, cells):
    assert cells.items() <= figures(TOP + lines)[1].items()


@pytest.mark.parametrize(
    ("lines", "shield"),
    [
        ("200 men (F1), spears\nShields", "yes"),
        ("200 men (F1), spears.\nThey carry shields", "yes"),
        ("\n- 200 men (F1)\n- Spears\n- Shields\n", "yes"),
        ("200 men (F1), spears.\n\nShields", None),
        ("200 men (F1), spears\nThe Silver Shields", None),
    ],
)
def test_a_banners_last_line_is_not_taken_for_the_next_divisions_heading(lines, shield):
    _, parts = divisions_from_text(f"{TOP}1st Banner: {lines}\n{TOP}{BANNER}", "army.txt")
    assert parts.rows[1][parts.rows[0].index("shield")] == shield


@pytest.mark.parametrize(
    "leader",
    [
        *("Arn (F10, Tactics and Leadership 14)", "Arn (F10, Tactics +2)", "Arn (F10, Tactics fourteen)"),
        *("Arn on a griffon (7 HD), F10", "Arn (F10), assisted by Bo (M10)"),
    ],
)
def test_a_commander_who_is_only_partly_read_gives_no_rating(leader):
    assert rating(f"Division Name: Watch\nCommander: {leader}\n{BANNER}")["br"] is None
