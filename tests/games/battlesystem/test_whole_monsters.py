"""Damage types, editions and older figures, from a roster through to a live workbook."""

import pytest

from tests.games.pages_support import Typed
from tests.oracles import differences, each_oracle, edited, stored, table_on
from tests.support import rated, results
from xlrules import udfs
from xlrules.errors import XlrulesError
from xlrules.games.battlesystem.odds.hit_tables import hit_table
from xlrules.games.battlesystem.rules.everyday_words import MONSTERS
from xlrules.games.battlesystem.rules.matches import match, multipliers
from xlrules.rosters.options import Options
from xlrules.rosters.reading import read_roster
from xlrules.rosters.sides import bestiary_only, read_unit, unit_at
from xlrules.sheets.army import army_workbook

OWN = {"count": 10, "ac": 13, "hp": 10, "hit_dice": 1, "attack_bonus": 30, "damage": "1d8"}
FLAMERS = OWN | {"name": "Flamers", "damage": "1d8+3 piercing plus 2d6 fire"}
WRAITHS = OWN | {"name": "Wraiths", "count": 100}
SILVER = "fire; bludgeoning, piercing, and slashing from nonmagical attacks that aren't silvered"


def monster(text):
    return read_unit(text, bestiary_only())


@pytest.mark.parametrize("method", ["3d6", "crt"])
def test_spears_cannot_scratch_an_iron_golem(method):
    guards, golem = monster("500 guards"), monster("iron golem")
    assert match(guards, golem).cannot_hurt
    assert hit_table(guards, golem, method).mean() == 0


def test_a_golems_weapons_and_any_spell_get_past_a_defence_against_nonmagical_attacks():
    guard, golem, gargoyle = map(monster, ("guard", "iron golem", "gargoyle"))
    against = [multipliers(guard, gargoyle), multipliers(golem, gargoyle), multipliers(guard, gargoyle, True)]
    assert [(one["slashing"], one[""], one["poison"], one["fire"]) for one in against] == [
        (0.5, 0.5, 0, 1),
        (1, 1, 0, 1),
        (1, 1, 0, 1),
    ]


@each_oracle
@pytest.mark.usefixtures("few_spare_rows")
def test_a_workbook_follows_damage_types_as_they_are_typed(oracle, tmp_path):
    # Each row is the attacker's entries, the defender's, and what ten hits then deal.
    cases = [
        ({}, {"Resistances": "Fire"}, 110),
        ({"Weapons": "silver"}, {"Immunities": SILVER}, 70),
        ({"Weapons": "silvered spears"}, {"Immunities": SILVER}, 70),
        ({"Weapons": "", "Attack": "Longsword +1"}, {"Immunities": SILVER}, 70),
        ({"Other attacks": "Fist +30 1; 2 x Ray +30 1d6 + 2 force, ranged"}, {"Immunities": SILVER}, 100),
        ({"Damage": "2d6-1 cold plus 3d6 poison (Con 11 half)"}, {"Vulnerabilities": "cold, poison"}, 120),
        ({"Other attacks": "1 x Ray +30 5 (1d6+2) force"}, {"Immunities": SILVER}, ""),
    ]
    rows = [
        unit | {"name": f"{unit['name']} {at}"} for at in range(len(cases)) for unit in (FLAMERS, WRAITHS)
    ]
    (tmp_path / "a.xlsx").write_bytes(army_workbook(rated("battlesystem", rows)))
    edits = [
        ("Units", 2 * at + side, heading, cell)
        for at, case in enumerate(cases)
        for side in (0, 1)
        for heading, cell in case[side].items()
    ]
    names = [row["name"] for row in rows]
    picks = {"hit_table__attacker": names[::2], "hit_table__defender": names[1::2]}
    sheet = oracle(edited(tmp_path / "a.xlsx", tmp_path / "b.xlsx", edits, picks))["Hit table"]
    top = next(at for at, row in enumerate(sheet) if row[0] == "Damage")
    on_an_18 = sheet[top].index(18)
    assert [row[on_an_18] for row in sheet[top + 1 :][: len(cases)]] == [case[2] for case in cases]


@each_oracle
@pytest.mark.usefixtures("few_spare_rows")
def test_a_workbook_of_whole_monsters_stores_what_its_formulas_give(oracle, tmp_path):
    names = ["Guards", "Iron Golem", "Fire Elemental", "Adult Red Dragon (2024)", "Wyverns", "Archmage"]
    rows = [*({"name": name} for name in names), FLAMERS | {"hit_dice": None, "cr": "none"}, WRAITHS]
    rows[-2] |= {"other_attacks": "2 x Ray -1 1d6+2 force, ranged"}
    rows[-1] = WRAITHS | {"immunities": SILVER, "cr": 1}
    (path := tmp_path / "a.xlsx").write_bytes(army_workbook(rated("battlesystem", rows, edition=2024)))
    assert differences(path, oracle) == []


def test_the_tracker_says_which_attack_is_used_or_that_none_can_hurt():
    armed = FLAMERS | {"name": "Armed", "other_attacks": "1 x Ray +30 6 force"}
    blows = [{"attacker": name, "target": "Wraiths", "roll": 18} for name in ("Flamers", "Armed")]
    shown = Typed("battlesystem", [FLAMERS, armed, WRAITHS | {"immunities": SILVER}], tracker=blows)
    assert shown["tracker.killed"] == [0, 6]
    assert shown["tracker.remark"] == [
        "The target is immune to all of its attacks.",
        "It uses its Ray. 100% hit, for 60 damage.",
    ]


def test_only_the_crt_needs_hit_dice():
    rows = [FLAMERS, WRAITHS | {"hit_dice": None}]
    roster = rated("battlesystem", rows)
    flamers, wraiths = unit_at(roster, 0), unit_at(roster, 1)
    assert hit_table(flamers, wraiths, "3d6").mean() == 14
    for pair in ((flamers, wraiths), (wraiths, flamers)):
        with pytest.raises(XlrulesError, match='"Wraiths" has no Hit dice'):
            hit_table(*pair, "crt")
    pick = [{"attacker": "Flamers", "defender": "Wraiths"}]
    blow = [{"attacker": "Flamers", "target": "Wraiths", "roll": 7}]
    shown = Typed("battlesystem", rows, crt_odds=pick, tracker=blow, tracker_setup=[{"method": "CRT"}])
    assert "defender's Hit dice" in shown["crt_odds.problem"][0]
    assert "target's Hit dice" in shown["tracker.problem"][0]


def test_the_units_sheet_shows_what_a_monster_supplied_and_reads_back_without_it(tmp_path):
    roster = rated("battlesystem", [{"name": "Trolls", "ac": 17, "cr": "unknown"}, FLAMERS | {"cr": 1}])
    (path := tmp_path / "a.xlsx").write_bytes(army_workbook(roster))
    trolls, flamers, *_ = table_on(stored(path), "Units")
    assert [trolls[f"« {label} from bestiary"] for label in ("AC", "HP", "Con save")] == ["", 84, 5]
    assert "Regeneration 10 (acid, fire)" in trolls["« Traits from bestiary"]
    assert (trolls["CR"], flamers["« Damage from bestiary"]) == ("unknown", "")
    assert [source.own for source in read_roster([path], Options()).sources] == [[], [], []]


def test_headings_that_could_mean_two_fields_go_by_their_entries():
    def read(**cells):
        roster = rated("battlesystem", [{"name": "Orcs"} | cells])
        assert not roster.problems
        steps = ("count", "creature_size_in_use", "attack_in_use", "weapons_in_use", "ac_in_use")
        return [roster.results(roster.system.roster.columns[step])[0] or None for step in steps]

    assert read(Size=40, Weapons="Silvered") == [40, "medium", "Greataxe", "silvered", 13]
    assert read(Size="Large humanoid", Weapons="Pike") == [1, "large", "Pike", None, 13]
    assert read(**{"AC (descending)": 4})[-1] == 16


def test_an_ac_that_may_be_descending_is_refused():
    rows = [FLAMERS | {"attack_bonus": None, "thac0": 19, "ac": ac} for ac in (9, 10)]
    assert [bool(row["problem"]) for row in results(rated("battlesystem", rows))] == [True, False]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("skeleton archers", "Skeleton with shortbow"),
        ("goblins (2024)", 'Goblin Warrior" or "Goblin'),
        ("thugs (2024)", 'Tough" or "Thug'),
        ("orcs (2024)", 'Tough" or "Orc'),
        ("toughs (2014)", 'Thug" or "Tough'),
        ("goblin warriors (2014)", 'Goblin" or "Goblin Warrior'),
        ("archers", "Scout with longbow"),
        ("soldiers", "Guard"),
        ("spearmen", "Guard"),
        ("peasants", "Commoner"),
        ("wizard", "Mage"),
        ("dwarven mercenaries", "Veteran"),
        ("hobgoblin warriers", "Hobgoblin Warrior"),
        ("gobblin warriors", "Goblin Warrior"),
    ],
)
def test_an_everyday_word_gets_a_suggestion(typed, meant):
    with pytest.raises(XlrulesError, match=f'Did you mean .*"{meant}"'):
        monster(f"50 {typed}")
    assert f'"{meant}"' in results(rated("battlesystem", [{"name": typed}]))[0]["problem"]


def test_each_suggestion_is_a_monster():
    names = {name for names in MONSTERS.values() for name in names}
    assert {monster(name).name for name in names} == names


def test_bs_monster_gives_the_new_figures():
    assert udfs.BS_MONSTER("adult red dragon", [["Immunities", "Fly", "Dex save", "Creature size"]]) == [
        ["fire", 80, 6, "huge"]
    ]
    assert udfs.BS_MONSTER([["ogre"], ["ogre (2024)"]], "hp") == [[59], [68]]
