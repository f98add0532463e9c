"""The square counters that follow d20's cards."""

import pytest

from tests.cards.reading import pages, pieces, squeezed
from tests.support import rated, run
from xlrules.cards.formats import Printing
from xlrules.cards.pdf import cards_pdf
from xlrules.games import load_system
from xlrules.rosters.reading import example_files

UNIT = {"troops": 200, "hp": 15, "hit_die": 10, "ac": 16, "attack_bonus": 4, "damage": "1d8", "speed": 30}
POINTS_IN_40_MM = 113.39


def test_each_unit_has_a_40_mm_square_with_its_edges_marked():
    roster = rated("d20", [UNIT | {"name": f"Company {number}"} for number in range(31)])
    *_, full, last = pages(cards_pdf(roster, Printing(paper="letter", reference=True, counters=True)).pdf)
    moves = [piece for piece in pieces(full) if piece.text.startswith("Move")]
    assert len(moves) == 30
    assert moves[1].x - moves[0].x == pytest.approx(POINTS_IN_40_MM, abs=0.01)
    assert moves[5].y - moves[0].y == pytest.approx(POINTS_IN_40_MM, abs=0.01)
    assert squeezed(last.extract_text()).startswith("FRONTFLANK+1FLANK+1REAR+3Company30200troopsMove15cm50mm")


@pytest.mark.parametrize(("name", "shown"), [('#panic("x") *b*', '#panic("x")*b*'), ("W" * 100, "WWW…")])
def test_a_name_is_text_and_stays_on_its_counter(name, shown):
    *_, sheet = pages(cards_pdf(rated("d20", [UNIT | {"name": name}]), Printing(counters=True)).pdf)
    assert shown in squeezed(sheet.extract_text())
    assert min(piece.size for piece in pieces(sheet)) >= 6.999


@pytest.mark.parametrize(
    ("key", "options", "count"), [("d20", [], 2), ("d20", ["--no-counters"], 1), ("mail-and-steel", [], 1)]
)
def test_the_command_adds_them_for_d20_alone(key, options, count, tmp_path):
    pdf = tmp_path / "cards.pdf"
    assert run("cards", *example_files(load_system(key)), "-o", pdf, *options).exit_code == 0
    assert len(pages(pdf.read_bytes())) == count
