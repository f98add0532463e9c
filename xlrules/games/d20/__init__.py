"""Mass combat for 3rd-edition D&D."""

from functools import cache
from pathlib import Path

from xlrules.games.d20.rules import house_rules, members, plan, units
from xlrules.model.pages import Page
from xlrules.model.roster_layout import RosterLayout, Supplier
from xlrules.model.system import System


@cache
def _pages() -> list[Page]:
    from xlrules.games.d20.pages import layout, tracker

    return [layout.page(), tracker.page()]


SYSTEM = System(
    key="d20",
    title="d20 mass combat",
    credit="This mass combat system for 3rd-edition D&D was posted by Fires Under Water.",
    listing=units.listing,
    campaign=units.campaign,
    plan=plan.plan,
    headline=units.unit_hp,
    main_results=[units.blocks, units.unit_hp, units.damage_bonus, units.move_cm, units.range_cm],
    house_rules=house_rules.table,
    folder=Path(__file__).parent,
    pages=_pages,
    layouts={
        units.listing.table: RosterLayout(
            ["side", "range"],
            {"Unit": "Commander and scale", "The average soldier": "More on the soldier"},
            Supplier("members", members.listed > 0, in_doubt=units.may_lack_members, group="Averages"),
        ),
        members.table: RosterLayout(["name", "extra_damage", "initiative", "range"]),
    },
    part_of=members.unit,
)
