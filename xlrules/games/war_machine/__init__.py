"""The War Machine."""

from functools import cache
from pathlib import Path

from xlrules.games.war_machine.rules import forces, house_rules, lists
from xlrules.model.pages import Page
from xlrules.model.roster_layout import RosterLayout
from xlrules.model.system import System


@cache
def _pages() -> list[Page]:
    from xlrules.games.war_machine.pages import layout

    return layout.pages(forces.FORCES)


SYSTEM = System(
    key="war-machine",
    title="The War Machine",
    credit="The War Machine is from TSR's D&D Companion Set and Rules Cyclopedia.",
    listing=forces.listing,
    campaign=forces.campaign,
    headline=forces.br,
    main_results=[forces.bfr, forces.br, forces.troop_class.name],
    house_rules=house_rules.table,
    folder=Path(__file__).parent,
    pages=_pages,
    layouts={
        forces.listing.table: RosterLayout(
            ["side", "officer_level", "weeks_trained", "weapon_quality", "mounted", "missiles"],
            {
                **dict.fromkeys(["Force", "Leadership", "Experience"], "Command and record"),
                **dict.fromkeys(["Equipment", "Troop types"], "Troop types"),
            },
        ),
    },
    lists=lists.TABLES,
)
