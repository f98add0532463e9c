"""Words in one entry fill another that is blank, in Python and in a live sheet alike."""

import pytest

from tests.oracles import each_oracle, edited, table_on
from tests.support import rated, run
from xlrules.games.battlesystem.rules import units
from xlrules.sheets.army import army_workbook

UNIT = {"name": "Watch", "count": 20, "ac": 14, "hp": 11, "attack_bonus": 3, "damage": "1d8"}
# What is typed, and the range and flying speed that it gives.
CASES = [
    ({"speed": "30 ft., fly 60 ft."}, "", 60),
    ({"speed": "0 ft., Fly 50 ft. (hover)"}, "", 50),
    ({"speed": "fly 80'"}, "", 80),
    ({"speed": "30 ft., fly 60 ft.", "fly": 40}, "", 40),
    ({"speed": "30 ft., swim 60 ft."}, "", 0),
    ({"attack_bonus": "+4 ranged"}, "ranged", 0),
    ({"damage": "1d8 (Longbow)"}, "ranged", 0),
    ({"damage": "1d6 (javelin)"}, "thrown", 0),
    ({"attack": "Spear", "attack_bonus": "+4 (range 20/60 ft.)"}, "thrown", 0),
    ({"attack": "Sling", "attack_bonus": "+4 (range 30/120 ft.)"}, "ranged", 0),
    ({"damage": "1d8 (longbow)", "range": "melee"}, "melee", 0),
    ({"damage": "1d8 (longspear)"}, "", 0),
    ({"attack": "Spear"}, "", 0),
]
EXPECTED = [case[1:] for case in CASES]
STEPS = units.ranges[0], units.fly


def test_python_uses_the_words():
    blanks = dict.fromkeys(["speed", "fly", "attack", "range"], "")
    roster = rated("battlesystem", [UNIT | blanks | typed for typed, *_ in CASES])
    assert list(zip(*(roster.values.column(one).tolist() for one in STEPS), strict=True)) == EXPECTED


@each_oracle
@pytest.mark.usefixtures("few_spare_rows")
def test_a_live_sheet_uses_the_words(oracle, tmp_path):
    (path := tmp_path / "a.xlsx").write_bytes(army_workbook(rated("battlesystem", [UNIT] * len(CASES))))
    edits = [
        ("Units", row, units.table.columns[field].label, cell)
        for row, (typed, *_) in enumerate(CASES)
        for field, cell in typed.items()
    ]
    rows = table_on(oracle(edited(path, tmp_path / "b.xlsx", edits)), "Workings")[: len(CASES)]
    assert [(row[STEPS[0].label] or "", row[STEPS[1].label]) for row in rows] == EXPECTED


@pytest.mark.usefixtures("few_spare_rows")
def test_the_odds_use_the_words_before_and_after_a_build(tmp_path):
    headings = "Name,Count,AC,HP,To hit,Damage,Speed"
    (said := tmp_path / "said.csv").write_text(f'{headings}\nBows,20,14,11,4,1d8 (longbow),"30, fly 60"\n')
    (typed := tmp_path / "typed.csv").write_text(f"{headings},Range,Fly\nBows,20,14,11,4,1d8,30,ranged,60\n")
    run("build", said, "--system", "battlesystem", "-o", built := tmp_path / "built.xlsx")
    told = [
        run("battle", "Bows", "10 orcs", "--volleys", "2", "--roster", one).stdout
        for one in (typed, said, built)
    ]
    assert "can fly" in told[0] and told[1:] == [told[0]] * 2
