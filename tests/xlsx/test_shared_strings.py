from io import BytesIO

import openpyxl

from xlrules.xlsx.book import Book
from xlrules.xlsx.cell_styles import CellStyle
from xlrules.xlsx.shared_strings import share_strings
from xlrules.xlsx.stored_book import StoredBook

COLUMNS = [["Orc", "<Ogre> & co", "Orc"], [" two\nlines ", 7, None], [None, "Orc", "=1"]]


def saved(shared):
    book = Book()
    for name in "First", "Second", "Left alone":
        sheet = book.add_sheet(name)
        for column, values in enumerate(COLUMNS):
            sheet.fill(0, column, values, CellStyle(bold=column == 1))
    share_strings(stored := StoredBook(book.save()), shared)
    return stored.save()


def test_each_text_is_stored_once_and_reads_back_as_it_was():
    data = saved(["First", "Second"])
    for sheet in openpyxl.load_workbook(BytesIO(data)):
        assert [[cell.value for cell in column] for column in sheet.columns] == COLUMNS
        assert sheet["B1"].font.b
    book = StoredBook(data)
    assert book.read("xl/sharedStrings.xml").count(b"<si>") == 4
    assert [b"inlineStr" in book.read(part) for part in book.package.sheet_parts.values()] == [
        False,
        False,
        True,
    ]


def test_with_no_text_to_share_there_is_no_table():
    book = StoredBook(saved([]))
    assert not book.linked(book.main, "sharedStrings")
