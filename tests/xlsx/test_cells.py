import re
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from openpyxl.utils import get_column_letter

from xlrules.errors import XlrulesError
from xlrules.xlsx.cells import (
    MAX_COLUMNS,
    Area,
    cell_ending,
    cells_xml,
    column_index,
    column_letter,
    joined,
    parse_area,
    shared_column_endings,
)
from xlrules.xlsx.stored_sheet import places_in


def test_column_letters_agree_with_openpyxl():
    for index in range(MAX_COLUMNS):
        assert column_letter(index) == get_column_letter(index + 1)
        assert column_index(column_letter(index)) == index


def test_areas():
    assert parse_area("$B$2:$AA$9") == Area(1, 1, 8, 26)
    assert str(parse_area("C3")) == "C3:C3"
    assert parse_area("#REF!") is None


@pytest.mark.parametrize(
    ("value", "xml"),
    [
        (12.0, "><v>12</v>"),
        (-0.0, "><v>0</v>"),
        (np.float64(0.25), "><v>0.25</v>"),
        (np.int64(3), "><v>3</v>"),
        (np.True_, ' t="b"><v>1</v>'),
        (None, ">"),
        (float("nan"), ">"),
        ("=A1<2", ' t="inlineStr"><is><t>=A1&lt;2</t></is>'),
        (" 007", ' t="inlineStr"><is><t xml:space="preserve"> 007</t></is>'),
    ],
)
def test_values(value, xml):
    assert cells_xml(1, [cell_ending(value)]) == f'<c r="A1"{xml}</c>'


@given(st.text(st.characters(), min_size=1))
@example("_x0041_ \r\x00 _x0041\x01")
def test_any_text_survives(text):
    stored = fromstring(cells_xml(1, [cell_ending(text)])).findtext("is/t")
    assert re.sub("_x([0-9A-Fa-f]{4})_", lambda match: chr(int(match[1], 16)), stored) == text


def test_a_column_stores_its_formula_once_and_a_value_in_each_cell():
    endings = shared_column_endings(Area(1, 1, 3, 1), [1, True, None], 4, '=A2&"x"', 7)
    assert [cells_xml(row, ["", ending]) for row, ending in enumerate(endings, 2)] == [
        '<c r="B2" s="4"><f t="shared" ref="B2:B4" si="7">A2&amp;"x"</f><v>1</v></c>',
        '<c r="B3" s="4" t="b"><f t="shared" si="7"/><v>1</v></c>',
        '<c r="B4" s="4" t="str"><f t="shared" si="7"/><v></v></c>',
    ]


def test_text_too_long_for_a_cell_is_refused():
    with pytest.raises(XlrulesError, match="32,767"):
        cells_xml(1, [cell_ending("x" * 32_768)])


@given(st.sets(st.tuples(st.integers(0, 4), st.integers(0, 4))))
def test_joined_areas_hold_the_same_cells_once_each(places):
    areas = joined(Area(*place, *place) for place in places)
    assert sorted(place for area in areas for place in places_in(area)) == sorted(places)


def test_a_block_of_areas_becomes_one():
    assert joined(map(parse_area, ["C3:D4", "A1:B2", "A3:B4", "C1:D2"])) == [parse_area("A1:D4")]
