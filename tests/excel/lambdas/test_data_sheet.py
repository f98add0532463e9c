"""The hidden sheet leaves out much of the bestiary, so what is read back is checked row by row."""

from tests.oracles import iron
from xlrules.excel.lambdas.data_sheet import SHEET, DataSheet
from xlrules.excel.lambdas.names import Name, Names, stored
from xlrules.excel.lambdas.variants import texts_of
from xlrules.games import load_system
from xlrules.games.battlesystem.rules import bestiary
from xlrules.xlsx.book import Book
from xlrules.xlsx.cell_styles import CellStyle

ROWS = range(1, len(bestiary.table.rows) + 1)


def answers(printed, arguments, folder):
    """`printed` gives a formula that reads the variable `asked` from a data sheet."""
    names, book = Names(), Book()
    data = DataSheet(names, [load_system("battlesystem").roll_tables.bestiary])
    ask = Name("ASK", stored(f"LAMBDA(asked,{printed(data)})"))
    for name in ask, *names.called_by([ask]), data.name():
        book.define(name.name, name.formula)
    sheet, hidden = book.add_sheet("Answers"), book.add_sheet(SHEET)
    for column, text in enumerate(data.cells()):
        hidden.put(0, column, text, CellStyle())
    for row, argument in enumerate(arguments):
        sheet.put(row, 0, 0, CellStyle(), f"ASK({argument})")
    (path := folder / "data.xlsx").write_bytes(book.save())
    return [row[0] for row in iron(path)["Answers"]]


def test_each_row_has_its_name_and_its_list_of_variants(tmp_path):
    columns = bestiary.name, bestiary.other_attacks

    def printed(data):
        return '&"/"&'.join(data.text_at(bestiary.table, "asked", data.place_of(one)) for one in columns)

    assert answers(printed, ROWS, tmp_path) == list(map("/".join, zip(*map(texts_of, columns), strict=True)))


def test_each_key_finds_the_first_row_that_has_it_and_a_near_miss_finds_none(tmp_path):
    first_rows = {}
    for row, keys in zip(ROWS, texts_of(bestiary.listing.keys), strict=True):
        first_rows |= {key: row for key in keys.split(";") if key and key not in first_rows}
    misses = ["", "with", "orcwith", "orcwithgreataxe", "orcwithbite", "wolvewithbite", "zombiewithslam", "|"]
    asked = [*first_rows, *misses]
    found = answers(
        lambda data: data.row_with("asked", bestiary.listing.keys), map('"{};"'.format, asked), tmp_path
    )
    assert found == [first_rows.get(key, 0) for key in asked]
