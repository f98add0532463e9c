"""The Battle page and its tables, which MyMiCS workbooks have too."""

from collections.abc import Sequence
from dataclasses import replace

from xlrules.engine import NumberColumn
from xlrules.games.war_machine.pages.battle import battle_page
from xlrules.games.war_machine.rules import lists
from xlrules.games.war_machine.rules.rating import Forces
from xlrules.model.pages import Page, list_block


def _tables_page() -> Page:
    name, spellings, points, kind = lists.modifiers.fields
    deed, deed_spellings, *about_the_deed = lists.deeds.fields
    tactics = list_block(
        "Tactics",
        lists.tactics.fields,
        "What a side's tactic does to its own BR, and then to its own casualties, against each of the enemy's.",
    )
    against = [f"{what} against {one}" for what in ("BR", "Losses") for one in lists.TACTICS]
    blocks = [
        list_block(
            "Combat results",
            lists.results.fields,
            "Each row applies from its difference between the two totals, up to the next row's.",
            [1, 2, 2, 2, 2, 2, 3],
        ),
        replace(tactics, headings=[*tactics.headings[:2], *against]),
        list_block(
            "Modifiers", [name, points, kind, spellings], "Add your own in a spare row.", [3, 1, 2, 8]
        ),
        list_block(
            "What the characters do",
            [deed, *about_the_deed, deed_spellings],
            "Add your own in a spare row.",
            [3, 1, 2, 1, 7],
        ),
        list_block("Numbers", lists.numbers.fields, "For the larger side.", [2, 2]),
        list_block("Quick BR", lists.quick.fields, "0 is under 1 hit die.", [2, 2], left=5),
    ]
    return Page(
        "Battle tables", "The War Machine's tables. Change a figure, and Battle follows.", [10.5] * 14, blocks
    )


def pages(forces: Forces, other_ratings: Sequence[NumberColumn] = ()) -> list[Page]:
    """The War Machine's pages for these forces. `other_ratings` are shown beside the odds, to compare."""
    return [battle_page(forces, other_ratings), _tables_page()]
