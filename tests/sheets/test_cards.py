from itertools import pairwise, product

import openpyxl
import pytest

from tests.oracles import each_oracle, edited, iron, stored
from tests.support import rated
from tests.workbooks import LazyWorkbook
from xlrules.cards.formats import Printing
from xlrules.cards.printed_text import card_contents
from xlrules.games import SYSTEM_KEYS, load_system
from xlrules.rosters.reading import example_roster
from xlrules.sheets.army import army_workbook
from xlrules.sheets.card_layout import HEIGHT, WIDTH, Layout
from xlrules.sheets.cards import cards_workbook

pytestmark = pytest.mark.usefixtures("few_spare_rows")

FORCE = {"leader_level": 9, "tactics": 10, "troop_level": 2, "ac": 5, "troops": 500}


def saved(path, roster, printing=None):
    path.write_bytes(cards_workbook(roster, printing) if printing else army_workbook(roster))
    return path


def cards_on(sheets, system):
    """Each card's text, found from its footer."""
    rows = sheets["Cards"]
    return [
        [
            cell
            for line in rows[row - HEIGHT + 2 : row + 1]
            for cell in line[column : column + WIDTH]
            if cell != ""
        ]
        for row, cells in enumerate(rows)
        for column, footer in enumerate(cells)
        if str(footer).startswith(system.title)
    ]


def status(sheets):
    return next([cell for cell in row if cell][-1] for row in sheets["Cards"] if row[0] == "Start at")


@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_the_sheet_says_what_the_pdf_does(key, tmp_path):
    roster, printing = example_roster(load_system(key)), Printing("index", reference=True)
    path = saved(tmp_path / "cards.xlsx", roster, printing)
    *units, reference = card_contents(roster, printing)
    for cells, card in zip(cards_on(stored(path), roster.system), [reference, *units], strict=True):
        wanted = [
            card["title"],
            *(one["text"] for one in card["figures"]),
            *(card["track"] or {"boxes": []})["boxes"],
        ]
        wanted += [cell for strip in card["strips"] for row in strip["rows"] for cell in row if cell]
        assert set(wanted) <= set(cells)
        assert all(line["text"] in "".join(cells) for line in card["lines"])


@each_oracle
def test_it_follows_edits_and_new_rows(oracle, tmp_path):
    roster = rated("mymics", [FORCE | {"name": name} for name in ("First", "Broken", "Third")])
    newcomers = [
        ("Contingents", row, heading, value)
        for row in range(15)
        for heading, value in {
            "Force": "Newcomers",
            "Name": f"Banner {row + 1}",
            "Count": 100,
            "Level": 1,
        }.items()
    ]
    changes = [
        ("Forces", 0, "Troops", 1234),
        ("Forces", 1, "Leader level", "high"),
        ("Forces", 6, "Name", "Newcomers"),
        ("Forces", 6, "Leader level", 4),
    ]
    path = edited(saved(tmp_path / "army.xlsx", roster), tmp_path / "edited.xlsx", changes + newcomers)
    sheets = oracle(path)
    first, third, *added = cards_on(sheets, roster.system)
    assert {"First", "1,234", "1110"} <= set(first) and "Third" in third
    assert [card[-1] for card in added] == ["MyMiCS · 1 of 2", "MyMiCS · 2 of 2"]
    assert [cell for card in added for cell in card if "Banner" in cell] == [
        f"Banner {one}" for one in range(1, 16)
    ]
    assert status(sheets) == "Print page 1."
    assert not any(cell for row in sheets["Cards"][2 * HEIGHT + 12 :] for cell in row)


def test_a_long_roster_is_printed_from_a_pick(tmp_path):
    roster = rated("mymics", [FORCE | {"name": f"Force {number}"} for number in range(1, 31)])
    path = saved(tmp_path / "army.xlsx", roster)
    assert status(stored(path)) == "Print pages 1 to 6. Then start at Force 25."
    sheets = iron(edited(path, tmp_path / "rest.xlsx", names={"cards__start_at": ["force 25"]}))
    cards = cards_on(sheets, roster.system)
    assert all(f"Force {number}" in card for number, card in zip(range(25, 31), cards, strict=True))
    assert status(sheets) == "Print pages 1 to 2."


def test_page_breaks_fall_between_cards_and_each_page_fits_letter(tmp_path):
    path = saved(tmp_path / "army.xlsx", rated("battlesystem", [{"name": "Guard"}] * 12))
    sheet, rows = LazyWorkbook(path)["Cards"], stored(path)["Cards"]
    first, last = (int(corner.rpartition("$")[2]) for corner in sheet.print_area.split(":"))
    edges = [first - 1, *(one.id for one in sheet.row_breaks.brk), last]
    for top, bottom in list(pairwise(edges))[:3]:
        cells = [cell for row in rows[top:bottom] for cell in row]
        assert cells.count("Guard") == sum(str(cell).startswith("Battlesystem") for cell in cells) == 4
        assert any("creativecommons.org" in str(cell) for cell in cells)
        height = sum(sheet.row_dimensions[row + 1].height for row in range(top, bottom))
        assert height * sheet.page_setup.scale / 100 < 792 - 72 * 2 * sheet.page_margins.top


@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_no_merged_cells_overlap(key):
    deck = load_system(key).deck
    for card in (deck.unit, deck.unit.for_players(), deck.reference):
        layout = Layout(card)
        layout.rule_notes()
        layout.sign("footer")
        cells = [
            (row, column)
            for top, left, bottom, right in (patch.area for patch in layout.patches)
            for row in range(top, bottom + 1)
            for column in range(left, right + 1)
        ]
        assert len(cells) == len(set(cells))
        assert set(cells) <= set(product(range(HEIGHT), range(WIDTH)))


def test_only_the_named_cards(tmp_path):
    roster = example_roster(load_system("mymics"))
    path = saved(tmp_path / "two.xlsx", roster, Printing(only=["sky reavers", "Iron Legion"]))
    reavers, legion = cards_on(stored(path), roster.system)
    assert "Sky Reavers" in reavers and "Chaplains: plate, shield, mace" in legion


def test_odd_sides_cannot_break_the_colours(tmp_path):
    sides = ['The "Free" Towns', "Bell\a", *(f"Clan {number}" for number in range(50))]
    path = saved(
        tmp_path / "army.xlsx", rated("battlesystem", [{"name": "Guard", "side": side} for side in sides])
    )
    formats = LazyWorkbook(path)["Cards"].conditional_formatting
    compared_with = {rule.formula[0].partition("=")[2] for one in formats for rule in one.rules} - {""}
    assert compared_with == set("12345678")
    assert [row[-1] for row in stored(path)["Cards"][:10]] == [1, 2, 3, 4, 5, 6, 7, 8, 1, 2]


def test_cards_alone_hold_no_formulas_and_need_no_contingents(tmp_path):
    roster = rated("mymics", [FORCE | {"name": "Levy"}, FORCE | {"name": "Broken", "ac": 15}])
    path = saved(tmp_path / "cards.xlsx", roster, Printing())
    assert ["Levy" in cells for cells in cards_on(stored(path), roster.system)] == [True]
    (sheet,) = openpyxl.load_workbook(path)
    assert not [cell for row in sheet.iter_rows() for cell in row if cell.data_type == "f"]


def test_the_first_printed_line_counts_the_rows_that_have_no_card(tmp_path):
    forces = [FORCE | {"name": f"Force {number}"} for number in range(30)]
    path = saved(tmp_path / "army.xlsx", rated("mymics", [*forces, FORCE | {"name": "Broken", "ac": 15}]))
    first = LazyWorkbook(path)["Cards"].print_area.partition(":")[0].rpartition("$")[2]
    sheets = stored(path)
    assert sheets["Cards"][int(first) - 1][1] == "Not here: 6 more (pick under Start at), 1 with a problem."


def ems(text):
    """The least width that text can have, in units of its font's size. A Chinese character is square."""
    return sum(1 if ord(one) > 0x2E80 else 0.5 if one.isupper() else 0.3 for one in text)


@each_oracle
def test_wide_text_is_dealt_out_in_pieces_that_fit(oracle, tmp_path):
    name, banner = "東方沼澤守望者" * 5, "".join(map(chr, range(0x4E00, 0x4E00 + 76)))
    part = {"force": name, "name": f"Old {banner}", "count": 100, "level": 1}
    path = saved(tmp_path / "army.xlsx", rated("mymics", [{"name": name, "leader_level": 9}], [part]))
    cards = cards_on(sheets := oracle(path), load_system("mymics"))
    cells = [str(cell) for card in cards for cell in card]
    # A line of the masthead is 186 points wide, and a part's is 192. The smallest size is 7.5 points.
    (title,) = {cell for cell in cells if cell.endswith("…")}
    lines = [cell for cell in cells if set(cell) & set(banner) - set(name)]
    assert ems(title) * 7.5 < 186 and max(map(ems, lines)) * 7.5 < 192
    assert banner in "".join(lines) and any(name in cell for cell in cells)
    assert cards == cards_on(stored(path), load_system("mymics")) and status(sheets) == "Print page 1."


@each_oracle
def test_capitals_and_cyrillic_keep_more_of_a_long_name_than_chinese(oracle, tmp_path):
    names = [
        "THE MOST WORSHIPFUL COMPANY OF WANDERING HAMMERMEN",
        "Воевода Всеволод Святославич и его верная дружина",
        "Воевода " + "東方沼澤守望者" * 5,
    ]
    rows = [{"name": name, "side": name, "leader_level": 4, "troop_level": 1, "ac": 9} for name in names]
    sheets = oracle(path := saved(tmp_path / "army.xlsx", rated("war-machine", rows)))
    cut = {
        title: {cell for row in sheets[title] for cell in row if str(cell).endswith("…")}
        for title in ("Cards", "Summary")
    }
    # The masthead holds 46 small letters, which is 28 capitals or 16 Chinese characters. The dots take two.
    assert {f"{names[0][:26]}…", f"{names[1][:26]}…", f"{names[2][:14]}…"} <= cut["Cards"]
    assert len(cut["Summary"]) >= 3 and not any(cell in names for row in sheets["Summary"] for cell in row)
    assert cards_on(sheets, load_system("war-machine")) == cards_on(stored(path), load_system("war-machine"))
