import random
from difflib import get_close_matches

import pytest

from xlrules.spelling import misspelt


@pytest.mark.parametrize("likeness", [0.5, 0.75])
def test_the_nearest_spelling_is_the_one_that_difflib_finds_by_trying_all(likeness):
    chance = random.Random(1)
    found = []
    for _ in range(300):
        typed, *known = ("".join(chance.choices("abi\u00e91", k=chance.randrange(8))) for _ in range(20))
        found.append(misspelt(typed, known, likeness))
        assert found[-1] == get_close_matches(typed, known, n=1, cutoff=likeness)
    assert sum(map(bool, found)) > 50
