"""Battlesystem for 5E."""

from functools import cache
from pathlib import Path

from xlrules.games.battlesystem import roster_layout
from xlrules.games.battlesystem.rules import crt, house_rules, plan, spells, units
from xlrules.model.pages import Page
from xlrules.model.system import Example, System


@cache
def _pages() -> list[Page]:
    from xlrules.games.battlesystem.pages import hit_tables, tracker

    return [
        hit_tables.three_d6_page(),
        hit_tables.crt_odds_page(),
        tracker.page(),
        hit_tables.share_grid_page(),
        crt.page(),
        spells.page(),
    ]


SYSTEM = System(
    key="battlesystem",
    title="Battlesystem for 5E",
    credit="Battlesystem is by Douglas Niles. Its conversion to 5E is by The Sage DM (thesagedm.blogspot.com).",
    listing=units.listing,
    campaign=units.campaign,
    plan=plan.plan,
    headline=units.attack_rating,
    main_results=[units.figures, units.attack_rating, units.round_damage, units.ratio, units.routine_text],
    house_rules=house_rules.table,
    filled_from=units.from_bestiary,
    folder=Path(__file__).parent,
    pages=_pages,
    layouts={units.table: roster_layout.UNITS},
    ranked_by=units.unit_damage,
    lists=[crt.columns, crt.rows, spells.table],
    aliases=["5e"],
    examples=[
        Example("hit-tables.xlsx", "5E units, hit tables and a battle tracker", "Hit table"),
        Example("5e-plan.csv", "That workbook's battle plan: the defence of a wall"),
        Example("5e-cards.pdf", "The 5E units' cards"),
    ],
)
