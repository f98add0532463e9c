import json
from dataclasses import replace
from itertools import takewhile

import ironcalc
import openpyxl
import pytest
from pypdf import PdfReader

from tests.oracles import differences, iron, libreoffice, saved_by_libreoffice, stored
from tests.sheets.random_rosters import random_rows, random_rules
from tests.support import rated, run
from xlrules.games import SYSTEM_KEYS, load_system
from xlrules.rosters.output.explanation import explanation
from xlrules.rosters.reading import example_roster
from xlrules.sheets.army import army_workbook

pytestmark = pytest.mark.usefixtures("few_spare_rows")

SHEET = "Army sheet"
LABEL, VALUE, DETAIL, ASIDE = 0, 12, 16, 45
LEVY = {"name": "Levy", "leader_level": 4, "troop_level": 1, "ac": 9, "troops": 400}


def picker(system):
    return f"typed_army_sheet__{system.roster.name.removesuffix('s')}"


def written(roster, path, picked=None):
    path.write_bytes(army_workbook(replace(roster, named={picker(roster.system): [picked]})))
    return path


def entries(rows):
    """The body's entries as [label, value, detail, aside], with wrapped text joined up again."""
    found = []
    for row in rows:
        label, value, detail, aside = (str(row[column]) for column in (LABEL, VALUE, DETAIL, ASIDE))
        if found and not value and (found[-1][0].endswith(" ") or (detail and not label)):
            found[-1][0] += label
            found[-1][2] += detail
        else:
            found.append([label, value, detail, aside])
    return [[label.lstrip("\N{NO-BREAK SPACE}"), *rest] for label, *rest in found]


def section(rows, heading):
    every = entries(rows)
    start = [entry[0] for entry in every].index(heading) + 1
    return list(takewhile(lambda entry: any(entry[1:]), every[start:]))


def told_by_explain(path, roster):
    """For each force, the lines that the command prints, as the sheet lays them out."""
    forces = {one["name"]: one for one in json.loads(run("explain", path, "--format", "json").stdout)}
    told = {}
    for name, force in forces.items():
        steps = {step["step"]: step for step in force["steps"]}
        told[name] = []
        for result in explanation(roster, roster.row_named(name)):
            for line in (result, *(part for part in result.parts if not part.is_idle)):
                step, value = steps[line.column.name], line.shown
                is_long = line.column.kind.is_text and len(value) > 9
                reason = f"{value}: {step['reason']}" if is_long else step["reason"]
                told[name].append([line.column.label, "" if is_long else value, reason, step["next"]])
    return told


def varied(key):
    rows, parts = random_rows(key, seed=3, size=14)
    fields = load_system(key).roster.fields
    free_text = {one.name for one in fields if one.kind.form == "text" and not one.listing} - {"name"}
    rows = [{name: cell for name, cell in row.items() if name not in free_text} for row in rows]
    return rated(key, rows, parts, **random_rules(key, seed=3))


@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_it_equals_explain_for_each_force_that_is_picked(key, tmp_path):
    roster = varied(key)
    path = written(roster, tmp_path / "army.xlsx")
    told = told_by_explain(path, roster)
    assert len(told) >= 4
    model = ironcalc.load_from_xlsx(str(path), "en", "UTC")
    sheet = [one["name"] for one in model.get_worksheets_properties()].index(SHEET)
    cells = stored(path)[SHEET]
    picked_in = next(row for row, line in enumerate(cells, 1) if line[0] in ("Force", "Unit"))
    for name, lines in list(told.items())[:5]:
        model.set_user_input(sheet, picked_in, 7, f"'{name}")
        model.evaluate()
        rows = [
            {
                column: model.get_cell_value(sheet, row, column + 1) or ""
                for column in (LABEL, VALUE, DETAIL, ASIDE)
            }
            for row in range(1, len(cells) + 1)
        ]
        assert section(rows, "Rating") == lines, name


@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_it_equals_explain_in_libreoffice(key, tmp_path):
    roster = example_roster(load_system(key))
    name = roster.names[1]
    path = written(roster, tmp_path / "army.xlsx", name)
    rows = libreoffice(path)[SHEET]
    assert section(rows, "Rating") == section(stored(path)[SHEET], "Rating")
    assert section(rows, "Rating") == told_by_explain(path, roster)[name]
    assert name in [row[0] for row in rows]


def test_it_follows_house_rules_and_overrides(tmp_path):
    force = LEVY | {"cavalry": "22%", "training_factor_override": 30}
    roster = rated("mymics", [force], cavalry_step="10%", cavalry_rate="3%")
    lines = section(iron(written(roster, tmp_path / "a.xlsx"))[SHEET], "Rating")
    assert ["For cavalry", "6%", "22% cavalry: 3% per 10%, at most 20%", "32 more cavalry: +3%"] in lines
    assert ["Training factor", "30", "overridden", ""] in lines


@pytest.mark.parametrize(
    ("force", "picked", "message"),
    [
        (LEVY | {"tactics": "good"}, "Levy", "Fix Tactics: type a number from 0 to 100."),
        (LEVY, "Nobody", "Force is not a name on Forces."),
    ],
)
def test_a_problem_stands_in_place_of_every_figure(force, picked, message, tmp_path):
    path = written(rated("mymics", [force]), tmp_path / "a.xlsx", picked)
    body = [entry for entry in entries(stored(path)[SHEET]) if any(entry[1:])]
    assert body == [["Not rated", "", message, ""]]
    assert differences(path, iron) == []


def test_a_notice_is_shown_above_the_rating_which_stands(tmp_path):
    rows = stored(written(rated("mymics", [LEVY | {"enchanted_armour": "10%"}]), tmp_path / "a.xlsx"))[SHEET]
    assert [
        "Notice",
        "",
        "Some have enchanted armour, but the average AC is that of no armour.",
        "",
    ] in entries(rows)
    assert "BR" in [line[0] for line in section(rows, "Rating")]


def companies(count, name="Company {}"):
    kit = {"armour": "chain", "shield": "yes", "weapon": "spear", "level": 2}
    return [{"force": "Levy", "name": name.format(number), "count": 10} | kit for number in range(count)]


def test_contingents_that_do_not_fit_are_summed_up_and_the_rating_is_whole(tmp_path):
    other = [{"force": "Other", "count": 7, "level": 1}]
    roster = rated("mymics", [LEVY | {"name": "Other"}, LEVY], [*other, *companies(90), *other])
    rows = iron(written(roster, tmp_path / "a.xlsx", "Levy"))[SHEET]
    *listed, rest = section(rows, "Contingents")
    assert len(listed) > 30
    assert listed[-1] == [f"Company {len(listed) - 1}", "10", "chain, shield, spear", "level 2, AC 4, move 9"]
    assert rest[:2] == [f"and {90 - len(listed)} more", str(10 * (90 - len(listed)))]
    assert section(rows, "Rating")[-1][0] == "Troop class"


def test_long_names_are_wrapped_and_lose_nothing(tmp_path):
    name = "The Most Honourable and Ancient Company of Pikemen of the Upper and Lower Marches of the Realm"
    parts = [part | {"force": name} for part in companies(2, name + " {}")]
    path = written(rated("mymics", [LEVY | {"name": name}], parts), tmp_path / "a.xlsx")
    labels = [row[LABEL] for row in stored(path)[SHEET]]
    assert "".join(labels).count(name) == 3
    assert max(map(len, labels[labels.index("Contingents") : labels.index("Rating")])) <= 30
    assert differences(path, iron) == []


def test_a_longer_roster_adds_no_formulas_to_it(tmp_path):
    def formulas(size):
        roster = rated("war-machine", [LEVY | {"name": f"Levy {number}"} for number in range(size)])
        book = openpyxl.load_workbook(written(roster, tmp_path / "a.xlsx"), read_only=True)
        (headings,) = book["Workings"].iter_rows(max_row=1, values_only=True)
        assert not [heading for heading in headings if heading and "trial" in heading]
        return sum(cell.data_type == "f" for row in book[SHEET].iter_rows() for cell in row)

    assert formulas(2) == formulas(40)


def test_it_prints_on_one_page(tmp_path):
    roster = rated("mymics", [LEVY | {"commander": "The Reeve"}], companies(30))
    pages = PdfReader(saved_by_libreoffice(written(roster, tmp_path / "a.xlsx"), "pdf")).pages
    (page,) = [text for text in (one.extract_text() for one in pages) if "Next step" in text]
    assert all(
        words in page for words in ("The Reeve", "Company 29", "the class for a BFR", "Each next step")
    )
    assert "Pick a force" not in page
