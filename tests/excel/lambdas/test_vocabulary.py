"""A LAMBDA knows every short form. It may refuse a looser heading, but must never read one as Python would not."""

import pytest

from tests.oracles import iron
from xlrules.excel.lambdas.names import Name, Names, stored
from xlrules.excel.lambdas.vocabulary import known_fields, place_among, short_forms, spellings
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


@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_every_spelling_is_read_in_each_short_form_that_python_takes(key, tmp_path):
    system = load_system(key)
    for table in filter(None, [system.roster, system.parts, system.log, system.house_rules]):
        meant = {
            heading: place
            for place, field in enumerate(table.fields, 1)
            for text in spellings(field)
            for heading in (text, *short_forms(field, text))
        }
        assert dict(zip(meant, places(table, meant, tmp_path), strict=True)) == meant


@pytest.mark.parametrize(
    ("key", "heading", "name"),
    [
        ("mymics", "Arty", "artillery"),
        ("mymics", "Cav (%)", "cavalry"),
        ("battlesystem", "attk", "attack"),
        ("battlesystem", "Wpns", "weapons"),
        ("d20", "dmg bonus override", "damage_bonus_override"),
    ],
)
def test_a_short_form_is_read_even_if_its_plural_or_its_average_is_not(key, heading, name, tmp_path):
    table = load_system(key).roster
    assert places(table, [heading], tmp_path) == [table.fields.index(meaning(table, heading)[1]) + 1]
    assert meaning(table, heading)[1].name == name


def test_the_usual_short_forms_are_read(tmp_path):
    table = load_system("mymics").roster
    usual = {
        "Ldr lvl": "leader_level",
        "Avg troop level": "troop_level",
        "No. of troops": "troops",
        "Cav %": "cavalry",
    }
    assert [table.fields[place - 1].name for place in places(table, usual, tmp_path)] == [*usual.values()]
