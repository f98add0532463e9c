import re
import zipfile

import openpyxl
import pytest

from tests import oracles
from tests.oracles import differences, each_oracle, edited, stored, table_on
from tests.sheets.random_rosters import AWKWARD_NAMES, random_roster
from tests.support import example_rows, rated, results
from tests.workbooks import LazyWorkbook
from xlrules.errors import XlrulesError
from xlrules.games import SYSTEM_KEYS, load_system
from xlrules.rosters.options import Options
from xlrules.rosters.reading import example_roster, read_roster
from xlrules.sheets.army import army_workbook


def written(roster, path, **more):
    path.write_bytes(army_workbook(roster, **more))
    return path


@pytest.fixture(scope="module")
def army(tmp_path_factory):
    return written(example_roster(load_system("mymics")), tmp_path_factory.mktemp("army") / "army.xlsx")


def errors_in(sheets):
    return {
        cell
        for rows in sheets.values()
        for row in rows
        for cell in row
        if re.fullmatch(r"#[A-Z/0]+[!?A]", str(cell))
    }


@each_oracle
@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_every_formula_gives_pythons_value(key, oracle, tmp_path):
    roster = random_roster(key, seed=len(oracle.__name__))
    ratings = roster.results(roster.system.headline)
    assert sum(rating is not None for rating in ratings) >= 15
    path = written(roster, tmp_path / "random.xlsx")
    assert differences(path, oracle) == []
    sheets = stored(path)
    assert any("North" in row for row in sheets["Campaign"])  # so the comparison covered a side's totals
    rows = table_on(sheets, roster.system.roster.title)[: len(ratings)]
    assert [row[roster.system.headline.label] for row in rows] == [
        "" if one is None else one for one in ratings
    ]
    assert [row["Name"] for row in rows[: len(AWKWARD_NAMES)]] == AWKWARD_NAMES


@each_oracle
def test_a_planted_wrong_value_is_caught(army, oracle, tmp_path):
    with zipfile.ZipFile(army) as good, zipfile.ZipFile(tmp_path / "planted.xlsx", "w") as planted:
        for name in good.namelist():
            part = good.read(name)
            planted.writestr(
                name, part.replace(b"<v>169</v>", b"<v>170</v>") if name.endswith("/sheet3.xml") else part
            )
    assert differences(tmp_path / "planted.xlsx", oracle) == [("Forces", "BR", "C2", 170, 169)]


NEW_FORCE = {
    "Name": " Late  Levy ",
    "Leader level": " 8 ",
    "Tactics": "12",
    "Veterans": "25%",
    "Leadership": "-",
}
NEW_PART = {
    "Force": "late levy",
    "Count": "1,200",
    "Level": "2\u00a0",
    "Armour": "Mithril Mail",
    "Shield": "Y",
    "Weapon": "sarissas",
    "Mount": "none",
    "Healer": True,
}
EDITS = [
    ("Contingents", 0, "Count", 1400),
    ("Contingents", 4, "Weapon", "mace"),
    *(("Forces", 9, heading, value) for heading, value in NEW_FORCE.items()),
    *(("Contingents", 30, heading, value) for heading, value in NEW_PART.items()),
]
KIT = ["none", "leather", "scale", "chain", "banded", "plate", "mithril"]
NAMES = {
    "house_rules__cavalry_cap": ["35%"],
    "house_rules__troop_level_points": [None],
    "armour__name": KIT,
    "armour__spellings": [None] * 6 + ["mithril mail"],
    "armour__ac": [9, 7, 6, 5, 4, 3, 2],
    "armour__move": [12, 12, 9, 9, 9, 6, 12],
}


@each_oracle
def test_the_workbook_follows_edits_and_reads_back(army, oracle, tmp_path):
    path = edited(army, tmp_path / "edited.xlsx", EDITS, NAMES)
    sheets = oracle(path)
    live = {row["Name"].strip(): row["BR"] for row in table_on(sheets, "Forces") if row["Name"]}
    before = [row["BR"] for row in table_on(stored(army), "Forces")]
    roster = read_roster([path], Options())
    assert list(live.values()) == roster.results(roster.system.headline)
    assert live["Late  Levy"] == 50
    assert [list(live.values())[row] != before[row] for row in range(5)] == [True, True, False, False, True]
    assert not errors_in(sheets)

    rebuilt = read_roster([written(roster, tmp_path / "rebuilt.xlsx")], Options())
    assert results(rebuilt) == results(roster)


BAD_ENTRIES = [
    ("Forces", 0, "Tactics", "good", "Fix Tactics: type a number from 0 to 100."),
    ("Forces", 1, "Veterans", 25, "Fix Veterans: type a share from 0% to 100%, with its % sign."),
    ("Forces", 2, "AC", 16, "20 minus the 5E AC"),
    ("Forces", 3, "Leader level", None, "Fix Leader level"),
    ("Forces", 4, "Troops", "=1/0", "Fix Troops"),
    ("Forces", 7, "Name", "Late Levy", "Fix Troops"),
    ("Forces", 7, "Troops", "1/2", "Fix Troops"),
    ("Contingents", 16, "Weapon", "spork", "Weapon is not in its list."),
    ("Contingents", 19, "Shield", "perhaps", "Fix Shield: type yes or no."),
    ("Contingents", 40, "Force", "Nobody", "Fix Count"),
]


@each_oracle
def test_a_bad_entry_shows_a_problem_and_no_rating(army, oracle, tmp_path):
    sheets = oracle(edited(army, tmp_path / "bad.xlsx", [entry[:4] for entry in BAD_ENTRIES]))
    for sheet, row, _, _, words in BAD_ENTRIES:
        assert words in table_on(sheets, sheet)[row]["Problem"]
    assert [row["BR"] for row in table_on(sheets, "Forces")[:7]] == [""] * 7
    assert errors_in(sheets) == {"#DIV/0!"}


@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_a_bad_house_rule_stops_every_rating_without_error_values(key, tmp_path):
    system = load_system(key)
    rule = system.house_rules.fields[0]
    path = edited(
        written(example_roster(system), tmp_path / "a.xlsx"), tmp_path / "b.xlsx", names={rule.key: ["lots"]}
    )
    sheets = oracles.iron(path)
    first = table_on(sheets, system.roster.title)[0]
    assert (first[system.headline.label], first["Problem"][:23]) == ("", "Mend House rules first.")
    assert not errors_in(sheets)
    with pytest.raises(XlrulesError, match=re.escape(rule.label)):
        read_roster([path], Options())


def test_a_deleted_column_is_blank(army, tmp_path):
    """Deleting a column turns every reference to it into #REF!."""
    column = openpyxl.utils.get_column_letter(stored(army)["Forces"][0].index("Flying") + 1)
    with zipfile.ZipFile(army) as whole, zipfile.ZipFile(tmp_path / "cut.xlsx", "w") as cut:
        for name in whole.namelist():
            cut.writestr(
                name, whole.read(name).replace(f"Forces!${column}:${column}".encode(), b"Forces!#REF!")
            )
    assert differences(tmp_path / "cut.xlsx", oracles.libreoffice) == []


def test_an_override_in_use_stands_beside_the_ratings(tmp_path):
    force = {"name": "Levy", "leader_level": 4, "troop_level": 1, "ac": 9, "training_factor_override": 30}
    headings = stored(written(rated("mymics", [force]), tmp_path / "a.xlsx"))["Forces"][0]
    assert headings[4:6] == ["Problem", "Training factor override"]


def test_bad_entries_and_own_columns_are_carried_into_the_workbook(tmp_path):
    plain = {"leader_level": 4, "troop_level": 1, "ac": 9}
    rows = [
        plain | {"name": "Sure", "veterans": 30, "Notes": "=owes us", "br": 999},
        plain | {"name": "Unsure", "veterans": 0.25, "tactics": "high"},
    ]
    path = written(rated("mymics", rows), tmp_path / "own.xlsx")
    sure, unsure = table_on(stored(path), "Forces")[:2]
    assert (sure["Veterans"], sure["Notes"], sure["BR"]) == (0.3, "=owes us", 15)
    assert (unsure["Veterans"], unsure["Tactics"], unsure["BR"]) == ("0.25 ?", "high", "")
    assert differences(path, oracles.iron) == []


def _lines(sheet, heading, skip=0):
    top = next(index for index, row in enumerate(sheet) if str(row[0]).startswith(heading))
    return [row[1:] for row in sheet[top + 1 + skip : top + 5 + skip]]


@each_oracle
def test_the_hit_tables_give_the_worked_examples(oracle, tmp_path):
    three_d6, crt = example_rows("battlesystem-3d6.csv"), example_rows("battlesystem-crt.csv")
    picks = {}
    for role in ("attacker", "defender"):
        counts, names = zip(*(row[role].split(" ", 1) for row in three_d6[::16]), strict=True)
        picks |= {
            f"{table}__{role}{end}": cells
            for table in ("hit_table", "crt_odds")
            for end, cells in (("", names), ("s", counts))
        }
    path = written(example_roster(load_system("battlesystem")), tmp_path / "a.xlsx")
    sheets = oracle(edited(path, tmp_path / "b.xlsx", names=picks))
    for sheet, expected, width, heading, skip, column in [
        ("Hit table", three_d6, 16, "Kills", 1, "kills"),
        ("Hit table", three_d6, 16, "Damage", 0, "damage"),
        ("Hit table", three_d6, 16, "Hit share", 0, "hit_share"),
        ("CRT odds", crt, 11, "Creatures killed", 0, "kills"),
        ("CRT odds", crt, 11, "Hit dice", 0, "hit_dice"),
        ("CRT odds", crt, 11, "CRT row", 0, "row"),
    ]:
        shown = [cell for line in _lines(sheets[sheet], heading, skip) for cell in line[:width]]
        assert shown == pytest.approx([float(row[column]) for row in expected])
    removed = [cell for line in _lines(sheets["CRT odds"], "Figures killed", 1) for cell in line[:11]]
    assert removed == [row["figures_lost"] + " + W" * int(row["wound"]) for row in crt]


@each_oracle
def test_a_pasted_crt_replaces_the_reconstruction(oracle, tmp_path):
    path = written(rated("battlesystem", [{"name": "Guard", "count": 100}]), tmp_path / "a.xlsx")
    assert stored(path)["CRT odds"][2][0].startswith("Reconstructed")
    blanks = [None] * 40
    table = {
        "crt_columns__damage": ["d10", "d6"],
        "crt_rows__row": [20, 10, *blanks],
        "crt_rows__column_1": [1, 1, *blanks],
        "crt_rows__column_2": [0, 7, *blanks],
    }
    sheet = oracle(edited(path, tmp_path / "b.xlsx", names=table))["CRT odds"]
    assert sheet[2][0] == "Your own CRT"
    # 1d6+1 is as near to d10 as to d6, so it takes d6. A 2 gives row 15, halfway from 7 to 0.
    assert _lines(sheet, "Hit dice")[0][0] == pytest.approx(10 * 3.5 * 4.5 / 3.5)


def test_a_workbook_saved_by_libreoffice_reads_back(army):
    saved = read_roster([oracles.saved_by_libreoffice(army)], Options())
    expected = results(example_roster(load_system("mymics")))
    # A live workbook has a log, so it has today's strength and pay among its results too.
    assert [{name: row[name] for name in expected[0]} for row in results(saved)] == expected


def test_a_newer_format_is_refused(army, tmp_path):
    book = LazyWorkbook(army)
    ((sheet, cell),) = book.defined_names["xlrules_format"].destinations
    book[sheet][cell].value += 1
    book.save(tmp_path / "newer.xlsx")
    with pytest.raises(XlrulesError, match="newer xlrules"):
        read_roster([tmp_path / "newer.xlsx"], Options())
