"""Whatever a DM types among our results outlives a recalculation, and they are told of it."""

import csv

import pytest
from openpyxl import load_workbook

from tests.support import run

FORCES = "name,leader_level,troop_level,ac,tactics\nLevy,10,1,5,2\nGuard,10,1,5,2\nBad,high,1,5,2\n"
UNITS = "name,count,monster\nWatch,20,guard\nGate,30,guard\nBad,many,guard\n"


class Saved:
    """A roster with our results in it, whose cells are found by row and heading."""

    def __init__(self, path, text):
        (first := path.with_name("first.csv")).write_text(text)
        run("recalc", first, "-o", path)
        self.path = path

    def _rows(self):
        if self.path.suffix == ".xlsx":
            return [list(row) for row in load_workbook(self.path).active.values]
        return list(csv.reader(self.path.read_text("utf-8-sig").splitlines()))

    def _index(self, name):
        return [heading.lower().replace(" ", "_") for heading in self._rows()[0]].index(name)

    def __getitem__(self, place):
        return str(self._rows()[place[0]][self._index(place[1])] or "")

    def __setitem__(self, place, value):
        row, index = place[0], self._index(place[1])
        if self.path.suffix == ".xlsx":
            (book := load_workbook(self.path)).active.cell(row + 1, index + 1).value = value
            book.save(self.path)
        else:
            (rows := self._rows())[row][index] = value
            with self.path.open("w", encoding="utf-8-sig", newline="") as file:
                csv.writer(file).writerows(rows)

    def recalc(self):
        return run("recalc", self.path, "--in-place").stderr


@pytest.fixture(params=["army.csv", "army.xlsx"])
def path(request, tmp_path):
    return tmp_path / request.param


@pytest.mark.parametrize(
    ("text", "result", "note"),
    [
        (FORCES, "troop_class", "ask the king"),
        (FORCES, "troop_class", "{} (for now)"),
        (FORCES, "br", "20?"),
        (FORCES, "bfr", "+5 in hills"),
        (UNITS, "routine", "{} and a net"),
        (UNITS, "routine", "by night: {}"),
        (UNITS, "from_bestiary", "my own"),
    ],
)
def test_words_over_a_result_stay_and_the_hidden_result_is_told(path, text, result, note):
    army = Saved(path, text)
    ours = army[1, result]
    army[1, result] = note.format(ours)
    army[3, "leader_level" if text is FORCES else "count"] = 10
    told = army.recalc()
    assert (army[1, result], bool(army[3, result])) == (note.format(ours), True)
    assert (told.count("is kept, as your own note"), f", {ours}. Clear the cell" in told) == (1, True)


def test_our_own_old_words_are_brought_up_to_date(path):
    army = Saved(path, UNITS)
    army[1, "monster"] = "orc"
    assert "your own note" not in army.recalc()
    assert (army[1, "routine"], army[1, "from_bestiary"]) == ("Greataxe +5 (1d12+3 slashing)", "Orc")


@pytest.mark.parametrize("typed", ["{} Ask [the king].", "Ask [the king]. {}", "Ask [the king]."])
def test_words_beside_our_message_outlive_it(path, typed):
    army = Saved(path, FORCES)
    message = army[3, "problem"]
    army[3, "problem"] = typed.format(message)
    assert '"Ask [the king]." is kept' in army.recalc()
    assert army[3, "problem"] == f"{message} Ask [the king]."
    assert "unchanged" in army.recalc()
    army[3, "leader_level"] = 10
    army.recalc()
    assert (army[3, "problem"], army[3, "br"]) == ("Ask [the king].", army[1, "br"])


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_long_problem_of_ours_keeps_its_column(suffix, tmp_path):
    text = "name,count,ac,hp,to hit,damage\nFoot,9,16,11,3,1d8\nBad,9,12 (+2),9 (total),5 (twice),1d6 (x2)\n"
    saved = Saved(tmp_path / f"army{suffix}", text)
    before = saved.path.read_bytes()
    saved.recalc()
    assert len(saved[2, "problem"]) > 200
    assert saved.path.read_bytes() == before


def test_our_headings_never_go_over_cells_past_the_last_heading(tmp_path):
    text = FORCES.replace("Guard,10,1,5,2", "Guard,10,1,5,2,120,7")
    (path := tmp_path / "army.csv").write_text(text)
    result = run("recalc", path, "--in-place")
    assert (result.exit_code, path.read_text()) == (1, text)
    assert "row 3 has cells past the last heading" in result.stderr
    path.write_text(text.replace("tactics", "tactics,gold,carts"))
    run("recalc", path, "--in-place")
    guard = list(csv.DictReader(path.read_text().splitlines()))[1]
    # Leadership is 5.5 rounded up, experience 2 and equipment 10.
    assert (guard["gold"], guard["carts"], guard["br"]) == ("120", "7", "18")
