"""What a whole workbook looks like on paper, as LibreOffice prints it."""

import re

import openpyxl
import pytest

from tests.cards.reading import pieces, squeezed
from tests.oracles import edited, printed
from tests.support import rated
from tests.workbooks import LazyWorkbook
from xlrules.cards.formats import Printing
from xlrules.cards.printed_text import card_contents
from xlrules.games import SYSTEM_KEYS, load_system
from xlrules.rosters.reading import example_roster, example_war
from xlrules.sheets.army import army_workbook
from xlrules.sheets.cards import cards_workbook
from xlrules.sheets.starters import blank_file

ROWS_LEFT_OUT = "Some rows will not print. Use Print Selection, or run: xlrules build FILE --in-place"


def texts_of(path):
    return [page.extract_text() for page in printed(path)]


def sheet_of(text):
    """The sheet's name, from the page's footer. Cards have no footer."""
    footer = re.search(r"^ *(.+?) +Page \d+$", text, re.MULTILINE)
    return footer[1] if footer else "Cards"


def example(key, folder, is_at_war=False):
    roster = (example_war if is_at_war else example_roster)(load_system(key))
    (path := folder / "army.xlsx").write_bytes(army_workbook(roster))
    return path


@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_the_whole_example_takes_at_most_25_pages_and_none_is_empty(key, tmp_path):
    texts = texts_of(path := example(key, tmp_path, is_at_war=key == "mymics"))
    assert len(texts) <= 25
    assert list(map(sheet_of, texts)).count("Campaign") == 1
    book = openpyxl.load_workbook(path, read_only=True)
    for text in texts:
        name = sheet_of(text)
        headings = " ".join(str(cell.value) for cell in book[name][1])
        body = set(re.sub(r"Page \d+", "", text).split()) - {*name.split(), *headings.split()}
        assert body, f"A page of {name} has only its headings and footer."
    assert "willnotprint" not in squeezed("".join(texts))
    # "Bad entry" is a heading on every sheet of the workings.
    assert not re.search(r"###|#(REF|VALUE|NAME|DIV|N/A|NUM)|Err:\d|Bad\sentry", "".join(texts))
    assert all(squeezed(name) in squeezed("".join(texts)) for name in example_roster(load_system(key)).names)


def test_added_rows_print_or_the_page_says_that_they_do_not(tmp_path):
    path = example("mymics", tmp_path)
    count = len(example_roster(load_system("mymics")).names)
    last_part = openpyxl.load_workbook(path, read_only=True)["Workings, contingents"].max_row - 2
    rows = [
        ("Forces", count, "Commander", "Unprinted"),
        ("Forces", count, "Side", "Latecomers"),
        ("Contingents", last_part + 5, "Name", "Stragglers"),
    ]
    pages = texts_of(edited(path, tmp_path / "added.xlsx", rows))
    assert "Latecomers" in "".join(pages)
    assert "Unprinted" not in "".join(pages)  # its column is folded
    assert {sheet_of(page) for page in pages if squeezed(ROWS_LEFT_OUT) in squeezed(page)} == {"Contingents"}


def test_cards_and_tracker_rows_past_the_last_page_are_announced(tmp_path):
    (path := tmp_path / "army.xlsx").write_bytes(
        army_workbook(rated("battlesystem", [{"name": "Guard"}] * 4))
    )
    book = LazyWorkbook(edited(path, path.with_stem("fifth"), [("Units", 4, "Name", "Orc")]))
    tracker = book["Tracker"]
    tracker.cell(int(tracker.print_area.rpartition("$")[2]) + 1, 2).value = "Guard"
    book.save(path)
    text = squeezed("".join(texts_of(path)))
    assert text.count(squeezed("Some cards will not print")) == text.count(squeezed(ROWS_LEFT_OUT)) == 1


def test_a_blank_workbook_prints_the_cards_that_are_typed_into_it(tmp_path):
    (path := tmp_path / "blank.xlsx").write_bytes(blank_file(load_system("battlesystem"), ".xlsx"))
    names = ["Orc", "Ogre", "Gnoll", "Goblin", "Kobold", "Bugbear", "Zombie", "Wolf"]
    rows = [("Units", row, "Name", name) for row, name in enumerate(names, 1)]
    pages = texts_of(edited(path, tmp_path / "typed.xlsx", rows))
    cards = squeezed("".join(page for page in pages if "HighestAC" in squeezed(page)))
    assert all(name in cards for name in names) and "willnotprint" not in cards


def test_a_long_roster_prints_every_row_and_no_empty_page(tmp_path):
    names = [f"Force {number}." for number in range(75)]
    roster = rated("mymics", [{"name": name, "leader_level": 9} for name in names])
    (path := tmp_path / "army.xlsx").write_bytes(army_workbook(roster))
    pages = [page for page in texts_of(path) if sheet_of(page) == "Forces"]
    assert len(pages) > 1 and all(any(name in page for name in names) for page in pages)
    assert all(name in "".join(pages) for name in names)


def test_import_notices_make_a_row_at_most_three_lines_tall(tmp_path):
    roster = rated("mymics", [{"name": "Guard", "leader_level": 9, "Import notices": "A notice.\n" * 8}])
    (path := tmp_path / "army.xlsx").write_bytes(army_workbook(roster))
    assert 30 < LazyWorkbook(path)["Forces"].row_dimensions[2].height < 45


LONG_NAME = "The Most Ancient and Honourable Company of the Marsh Wardens of the Eastern Fens"
FORCE = {"name": LONG_NAME, "commander": f"Marshal of {LONG_NAME}", "leader_level": 9}
SHOUTED = FORCE | {"name": "WARHAMMER WOMEN OF MOUNT MAWMOW, DOWN BELOW", "commander": "W" * 40}
RIDERS = {"force": LONG_NAME, "count": 1200, "level": 3, "armour": "plate", "mount": "barded heavy warhorse"}


@pytest.mark.parametrize(
    ("key", "tables"),
    [
        ("battlesystem", [[{"name": name} for name in ("Lich", "Ancient Gold Dragon", "Vampire")]]),
        ("mymics", [[FORCE], [RIDERS | {"name": f"{number} Banner of {LONG_NAME}"} for number in range(5)]]),
        ("mymics", [[SHOUTED], [RIDERS | {"force": SHOUTED["name"], "name": "WOMEN OF MAW " * 9}]]),
    ],
)
def test_cards_print_every_word_at_7_points_or_more(key, tables, tmp_path):
    roster, printing = rated(key, *tables), Printing("index")
    (path := tmp_path / "cards.xlsx").write_bytes(cards_workbook(roster, printing))
    found = [piece for page in printed(path) for piece in pieces(page)]
    assert [piece for piece in found if piece.size < 6.95] == []
    text = squeezed("".join(piece.text for piece in found))
    for card in card_contents(roster, printing):
        said = [card["title"], card["commander"], *(line["text"] for line in card["lines"])]
        said += [f"{one['name']} {one['detail']}" for one in (card["parts"] or {"rows": []})["rows"]]
        assert [word for word in " ".join(said).split() if word not in text] == []
