"""The Mystaran Mass Combat System."""

from functools import cache
from pathlib import Path

from xlrules.games.mymics.rules import cautions as cautions  # importing it adds them to the forces
from xlrules.games.mymics.rules import contingents, forces, house_rules, kit, pay, rating, today, war_machine
from xlrules.games.war_machine.rules import lists as battle_lists
from xlrules.model.pages import Page
from xlrules.model.roster_layout import RosterLayout, Supplier
from xlrules.model.system import Example, System


@cache
def _pages() -> list[Page]:
    from xlrules.games.war_machine.pages import layout

    battle, tables = layout.pages(war_machine.FORCES, [war_machine.br])
    return [battle, kit.page(), pay.page(), tables]


SYSTEM = System(
    key="mymics",
    title="MyMiCS",
    credit="The Mystaran Mass Combat System is by Adrian Mattias and James Ruhland (pandius.com/mymics.html).",
    listing=forces.listing,
    campaign=today.campaign,
    headline=rating.br,
    main_results=[rating.bfr, rating.br, rating.troop_class.name],
    house_rules=house_rules.table,
    folder=Path(__file__).parent,
    pages=_pages,
    layouts={
        forces.table: RosterLayout(
            ["side", "tactics", "leadership", "troop_level", "ac"],
            {
                **dict.fromkeys(["Force", "Leader", "Experience"], "Officers and veterans"),
                **dict.fromkeys(["Equipment", "Powers"], "Equipment and powers"),
                "Manoeuvre": "Troop types",
                war_machine.SECTION: "War Machine",
            },
            Supplier("contingents", forces.personnel > 0, in_doubt=forces.may_lack_contingents),
        ),
        contingents.table: RosterLayout(
            ["name", "role", "armour", "shield", "weapon", "second_weapon", "missile", "mount"],
            {"Kit": "Artillery, AC and move"},
        ),
    },
    lists=[*(listing.table for listing in kit.LISTINGS), pay.table, *battle_lists.TABLES],
    part_of=contingents.force,
    examples=[
        Example("army.xlsx", "Open this first: a live MyMiCS army"),
        Example("campaign.xlsx", "The same army after a year of war", "Campaign", is_at_war=True),
        Example("army-cards.pdf", "The MyMiCS army's cards, ready to print"),
    ],
    heroes=contingents.role.is_("heroes"),
    part_size=contingents.count,
    part_size_today=today.part_count,
    own_pay=pay.PAY,
    borrowed=[war_machine.SECTION],
)
