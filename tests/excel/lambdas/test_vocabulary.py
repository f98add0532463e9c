"""A LAMBDA may refuse a loose heading, but must never read one as Python would not."""

import pytest

from tests.oracles import iron
from xlrules.excel.lambdas.names import Name, Names, stored
from xlrules.excel.lambdas.vocabulary import known_fields, place_among, spellings
from xlrules.games import SYSTEM_KEYS, load_system
from xlrules.rosters.locate.headings import SHORT_FORMS, meaning
from xlrules.xlsx.book import Book
from xlrules.xlsx.cell_styles import CellStyle

SHORT = {word: short for short, word in SHORT_FORMS.items()}


def places(table, headings, folder):
    names, book = Names(), Book()
    find = Name(
        "FIND_HEADING", stored(f"LAMBDA(top,{place_among(names, known_fields(names, table), 'top')})")
    )
    for name in find, *names.called_by([find]):
        book.define(name.name, name.formula)
    sheet = book.add_sheet("Places")
    for row, heading in enumerate(headings):
        sheet.put(row, 0, 0, CellStyle(), f'FIND_HEADING("{heading}")')
    (path := folder / "places.xlsx").write_bytes(book.save())
    return [int(row[0]) for row in iron(path)["Places"]]


def loosened(text):
    short = " ".join(SHORT.get(word, word) for word in text.lower().replace("_", " ").split())
    return short, f"Avg. {short}", f"{short} score", short[:-1] if short.endswith("s") else f"{short}s"


@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_a_loose_heading_means_what_it_does_in_python(key, tmp_path):
    table = load_system(key).roster
    headings = sorted({one for field in table.fields for text in spellings(field) for one in loosened(text)})
    read = {
        heading: table.fields[place - 1]
        for heading, place in zip(headings, places(table, headings, tmp_path), strict=True)
        if place
    }
    assert len(read) > len(headings) / 2
    assert [one for one, field in read.items() if (meaning(table, one) or (0, None))[1] is not field] == []


def test_the_usual_short_forms_are_read(tmp_path):
    table = load_system("mymics").roster
    usual = {
        "Ldr lvl": "leader_level",
        "Avg troop level": "troop_level",
        "No. of troops": "troops",
        "Cav %": "cavalry",
    }
    assert [table.fields[place - 1].name for place in places(table, usual, tmp_path)] == [*usual.values()]
