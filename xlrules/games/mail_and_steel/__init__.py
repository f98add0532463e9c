"""Mail and Steel, Exalted's mass combat."""

from functools import cache
from pathlib import Path

from xlrules.games.mail_and_steel.rules import house_rules, lists, plan, units
from xlrules.model.pages import Page
from xlrules.model.roster_layout import RosterLayout
from xlrules.model.system import System


@cache
def _pages() -> list[Page]:
    from xlrules.games.mail_and_steel.pages import layout, match_up, tracker

    return [match_up.page(), tracker.page(), tracker.characters.page(), layout.page()]


SYSTEM = System(
    key="mail-and-steel",
    title="Mail and Steel",
    credit="Mail and Steel is the mass combat of White Wolf's Exalted, as summarised by BrokenShade.",
    listing=units.listing,
    campaign=units.campaign,
    plan=plan.plan,
    headline=units.magnitude,
    main_results=[units.magnitude, units.melee_bonus, units.ranged_bonus, units.soak_bonus, units.initiative],
    house_rules=house_rules.table,
    folder=Path(__file__).parent,
    pages=_pages,
    layouts={
        units.listing.table: RosterLayout(
            ["side", "order", "drill", "dexterity", "melee", "ranged", "damage", "soak"],
            {"Unit": "The leader", "The average soldier": "More on the soldier"},
        ),
    },
    lists=lists.TABLES,
)
