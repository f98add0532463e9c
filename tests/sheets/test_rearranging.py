"""LibreOffice itself sorts, inserts, deletes and cuts rows, and the ratings must follow."""

from pathlib import Path
from xml.sax.saxutils import escape

import pytest

from tests.oracles import run_libreoffice, stored, table_on
from tests.support import rated
from xlrules.sheets.army import army_workbook

FORCES = [{"name": name, "leader_level": 8} for name in ("Alpha", "Beta", "Gamma")]
PARTS = [
    {"force": force, "count": count, "level": level, "armour": armour}
    for force, count, level, armour in [
        ("Alpha", 100, 1, "leather"),
        ("Beta", 600, 2, "chain"),
        ("Gamma", 300, 3, "plate"),
        ("Alpha", 400, 2, "plate"),
        ("Beta", 200, 6, "plate"),
        ("Gamma", 700, 1, "leather"),
    ]
]
INSERTED = {"force": "Alpha", "count": 550, "level": 4}
AFTER_DELETING = [*PARTS[:5], INSERTED]
AFTER_CUTTING = [*PARTS[:3], PARTS[3] | {"armour": None}, PARTS[4], INSERTED | {"armour": "plate"}]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rearranged")
    (folder / "army.xlsx").write_bytes(army_workbook(rated("mymics", FORCES, PARTS)))
    code = escape(Path(__file__).with_name("rearrange.bas").read_text())
    module = (
        '<script:module xmlns:script="http://openoffice.org/2000/script"'
        f' script:name="Module1" script:language="StarBasic">{code}</script:module>'
    )
    profile = folder / "profile"
    run_libreoffice(profile, "--terminate_after_init")  # this makes the empty library of macros
    (profile / "user/basic/Standard/Module1.xba").write_text(module)
    run_libreoffice(profile, f'macro:///Standard.Module1.Rearrange("{folder.as_uri()}")')
    return folder


@pytest.mark.parametrize(
    ("step", "names", "parts"),
    [
        ("sorted", ["Gamma", "Beta", "Alpha"], PARTS),
        ("inserted", ["", "Gamma", "Beta", "Alpha"], [*PARTS, INSERTED]),
        ("deleted", ["Gamma", "Beta", "Alpha"], AFTER_DELETING),
        ("cut", ["Gamma", "", "Alpha", *[""] * 5, "Beta"], AFTER_CUTTING),
    ],
)
def test_the_ratings_follow(folder, step, names, parts):
    roster = rated("mymics", FORCES, parts)
    expected = dict(zip(roster.names, roster.results(roster.system.headline), strict=True))
    rows = table_on(stored(folder / f"{step}.xlsx"), "Forces")
    assert [(row["Name"], row["BR"]) for row in rows[: len(names)]] == [
        (name, expected.get(name, "")) for name in names
    ]
    assert not any(row["Problem"] for row in rows)
