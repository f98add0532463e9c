import pytest
from pypdf.generic import ContentStream

from tests.cards.reading import GRIDS, SIZES, faces, pages, pieces, squeezed, words
from tests.support import example_rows, rated
from xlrules.cards.formats import Printing
from xlrules.cards.pdf import cards_pdf
from xlrules.games import SYSTEM_KEYS, load_system
from xlrules.rosters.reading import example_roster

FORCE = {"leader_level": 9, "tactics": 10, "troop_level": 2, "ac": 5, "troops": 500}
PAPERS = {"a4": (595.28, 841.89), "letter": (612, 792)}


def printed(roster, **choices):
    return cards_pdf(roster, Printing(**choices)).pdf


def assert_well_placed(pdf, size):
    width, height = SIZES[size]
    for face in faces(pdf, size):
        assert all(10 < piece.x < width - 10 and 8 < piece.y < height - 3 for piece in face)
        # Text that had run over the foot of the card would be drawn at or below the footer.
        footer = face[-1]
        assert footer.y > height - 10
        assert all(piece.y < height - 11 for piece in face if abs(piece.y - footer.y) > 0.01)
    assert min(piece.size for page in pages(pdf) for piece in pieces(page)) >= 6.999


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_each_example_unit_has_one_card_with_its_name_and_big_number(key, size):
    roster = example_roster(load_system(key))
    result = cards_pdf(roster, Printing(size, reference=True))
    *cards, reference = faces(result.pdf, size)
    assert not result.notices
    numbers = roster.results(roster.system.headline)
    if key == "battlesystem":  # Its table goes by the attack bonus, so that is its big number.
        numbers = [
            f"{bonus:+g}" for bonus in roster.results(roster.system.roster.columns["attack_bonus_in_use"])
        ]
    for face, name, number in zip(cards, roster.names, numbers, strict=True):
        assert name in words(face)
        assert max(face, key=lambda piece: piece.size).text == str(number)
    assert words(reference).startswith("Quick reference")
    assert_well_placed(result.pdf, size)


def cut_lines(page):
    """The middle of each level and each upright hairline, in points from the left and the bottom."""
    xs, ys, matrix, width = set(), set(), [1, 0, 0, 1, 0, 0], 1
    for operands, operator in ContentStream(page.get_contents(), page.pdf).operations:
        if operator == b"cm":
            matrix = list(map(float, operands))
        elif operator == b"w":
            width = float(operands[0])
        elif operator in (b"m", b"l"):
            point = (float(operands[0]) * matrix[0] + matrix[4], float(operands[1]) * matrix[3] + matrix[5])
            if operator == b"m":
                start = point
            elif abs(width - 0.3) < 0.001:
                upright = abs(point[0] - start[0]) < 0.001
                (xs if upright else ys).add(round(point[0 if upright else 1], 1))
    return sorted(xs), sorted(ys)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("size", SIZES)
def test_cut_marks_give_cards_of_the_exact_size(size, paper):
    roster = rated("mymics", [FORCE | {"name": f"Force {number}"} for number in range(10)])
    sheets = pages(printed(roster, size=size, paper=paper))
    across, down = GRIDS[size]
    assert len(sheets) == -(-10 // (across * down))
    assert (sheets[0].mediabox.width, sheets[0].mediabox.height) == pytest.approx(PAPERS[paper], abs=0.01)
    for lines, page, card, count in zip(
        cut_lines(sheets[0]), PAPERS[paper], SIZES[size], GRIDS[size], strict=True
    ):
        first = (page - count * card) / 2
        assert lines == pytest.approx([first + card * cut for cut in range(count + 1)], abs=0.06)
    assert all("50 mm" in sheet.extract_text() for sheet in sheets)


@pytest.mark.parametrize("size", SIZES)
def test_a_long_division_runs_on_and_loses_nothing(size):
    kit = {
        "level": 2,
        "armour": "plate",
        "shield": "yes",
        "weapon": "lance",
        "mount": "barded heavy warhorse",
    }
    kit |= {"second_weapon": "longsword", "missile": "short bow"}
    parts = [
        kit | {"force": "First", "name": f"Banner {letter}", "count": 100} for letter in "ABCDEFGHIJKLMNO"
    ]
    pdf = printed(rated("mymics", [{"name": "First", "leader_level": 9}], parts), size=size)
    first, second = map(words, faces(pdf, size))
    assert all((first + second).count(part["name"]) == 1 for part in parts)
    assert "1 of 2" in first and "CASUALTIES" in squeezed(first)
    assert second.startswith("First") and "2 of 2" in second
    assert_well_placed(pdf, size)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    "text",
    ["W" * 200, "Long name " * 19 + "end", '#panic("x") *b* $x$ <a> @b \\ // c', "Þórunn Łęcka-Nguyễn"],
)
def test_text_is_printed_whole_and_as_typed(text, size):
    row = FORCE | {"name": text, "commander": text[::-1], "troops": 1_000_000}
    parts = [{"force": text, "name": text.swapcase(), "count": 1_000_000, "level": 1}]
    result = cards_pdf(rated("mymics", [row], parts), Printing(size))
    everything = squeezed("".join(map(words, faces(result.pdf, size))))
    assert all(squeezed(one) in everything for one in (text, text[::-1], text.swapcase()))
    assert not result.notices
    assert_well_placed(result.pdf, size)


def test_the_largest_figures_fit():
    row = {
        "name": "Host",
        "troops": 1_000_000,
        "leader_level": 100,
        "troop_level": 100,
        "ac": -20,
        "move": 1000,
    }
    pdf = printed(rated("war-machine", [row]))
    assert "5000000" in words(faces(pdf)[0]).split()
    assert_well_placed(pdf, "poker")


def test_a_character_that_no_font_has_gets_a_notice():
    (notice,) = cards_pdf(rated("mymics", [FORCE | {"name": "Café \U0002ee5e"}])).notices
    assert "U+2EE5E" in notice and "é" not in notice


def test_the_srd_notice_is_on_just_the_pages_with_its_monsters():
    own = {"ac": 12, "hp": 5, "hit_dice": 1, "attack_bonus": 2, "damage": "1d6"}
    roster = rated(
        "battlesystem", [*(own | {"name": f"Levy {number}"} for number in range(9)), {"name": "Troll"}]
    )
    first, second = (page.extract_text() for page in pages(printed(roster)))
    assert "SRD" not in first
    assert "creativecommons.org/licenses/by/4.0/legalcode" in squeezed(second)


def test_the_same_roster_gives_the_same_file():
    roster = rated("mymics", example_rows("mymics-units.csv"))
    assert printed(roster) == printed(roster)


def test_a_deck_that_is_printed_in_batches_has_the_same_pages(monkeypatch):
    forces = [FORCE | {"name": f"Force {number}"} for number in range(9)]
    # This force has so many officers that its card runs on from the first batch into the next.
    officers = {"force": "Force 3", "role": "officers", "count": 1, "level": 3}
    parts = [officers | {"name": f"Captain {number} " + "of the Watch " * 12} for number in range(8)]
    roster, printing, shares = rated("mymics", forces, parts), Printing("tarot"), []
    at_once = cards_pdf(roster, printing).pdf
    monkeypatch.setattr("xlrules.cards.pdf._FACES_AT_ONCE", 4)
    in_batches = cards_pdf(roster, printing, on_progress=shares.append).pdf
    assert len(faces(at_once, "tarot")) > len(forces) and shares[0] == 3 / 9
    assert list(map(pieces, pages(in_batches))) == list(map(pieces, pages(at_once)))
