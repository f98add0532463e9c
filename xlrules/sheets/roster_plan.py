"""Which columns a roster's sheet opens on, and which lie in each folded group."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from xlrules.engine import BLANK, Column, Extension, Number, NumberColumn, Table, TextColumn, when, words
from xlrules.model.roster_layout import RosterLayout
from xlrules.model.system import OVERRIDES, System
from xlrules.rosters.locate.aids import figure_heading

_LEADING_RESULTS = 3
_RESULTS = "More results"


@dataclass(frozen=True)
class Group:
    label: str
    columns: Sequence[Column]


@dataclass(frozen=True)
class RosterPlan:
    opening: Sequence[Column]
    groups: Sequence[Group]


def roster_columns(system: System, table: Table) -> list[Column]:
    plan = roster_plan(system, table)
    return [*plan.opening, *(column for group in plan.groups for column in group.columns)]


def roster_plan(system: System, table: Table, typed_in: Sequence[Column] = ()) -> RosterPlan:
    """An override that is among the fields `typed_in` is never folded, since it changes what the ratings mean."""
    layout, fields = system.layouts.get(table, RosterLayout()), table.fields
    declared = [table.columns[name] for name in layout.opening]
    usual = {
        *(declared or (one for one in fields if one.section == fields[0].section)),
        system.campaign.typed,
    }
    needed = [one for one in fields if one.required or one in usual]
    needed += [one for one in declared if one.role != "field"]
    if table is system.roster:
        overridden = [one for one in typed_in if one.section == OVERRIDES]
        opening = [fields[0], *system.main_results[:_LEADING_RESULTS], table.problem, *overridden, *needed]
        # Today's strength stands beside the head count that it comes from.
        opening.insert(opening.index(system.campaign.typed) + 1, system.campaign.results[0])
    else:
        opening = [*needed, table.problem]
    rare = [one for one in fields if one.section in (OVERRIDES, *system.borrowed)]
    groups: dict[str, list[Column]] = {}
    for column in (*(one for one in fields if one not in rare), *table.results, *rare):
        if column not in opening:
            section = column.section if column.role == "field" else _RESULTS
            groups.setdefault(layout.group_labels.get(section, section), []).append(column)

    figures = figures_beside(system, table)
    if layout.supplier and layout.supplier.group:
        groups[layout.supplier.group], figures = list(figures.values()), {}

    def with_figures(columns: Iterable[Column]) -> list[Column]:
        return [one for column in columns for one in (column, figures.get(column)) if one is not None]

    in_sight = with_figures(dict.fromkeys(opening))
    # The head count before the log is folded away, so that Strength today is the only one that is worked out in sight.
    if (at_first := figures.get(system.campaign.typed)) is not None:
        in_sight.remove(at_first)
        groups[_RESULTS].append(at_first)
    return RosterPlan(in_sight, [Group(label, with_figures(columns)) for label, columns in groups.items()])


def _tidied(figure: NumberColumn) -> Number:
    """An average is shown to three places. A share or a whole number has a format that rounds it."""
    return figure if figure.kind.whole or figure.kind.form != "number" else (figure * 1000).rounded() / 1000


@cache
def figures_beside(system: System, table: Table) -> dict[Column, Column]:
    """For each field that can be filled in from elsewhere, a step that holds the figure when it is.

    The head count's step holds the figure even when it was typed, so that one column always has it.
    """
    supplier, steps = system.layouts.get(table, RosterLayout()).supplier, Extension(table, "supplied")
    if supplier is None:
        return {}
    figures: dict[Column, Column] = {}
    in_doubt = None if supplier.in_doubt is None else steps.flag_step("supply_in_doubt", supplier.in_doubt)
    for field in table.fields:
        in_use, name = table.columns.get(f"{field.name}_in_use"), f"{field.name}_supplied"
        label = figure_heading(f"{field.label} from {supplier.name}")
        supplied = supplier.only_where.get(field.name, supplier.applies)
        if in_doubt is not None:
            supplied = supplied & ~in_doubt
        if field is system.campaign.typed:
            label = figure_heading(f"{field.label} in use")
            is_known = table.ready & (system.campaign.at_first.otherwise(0) > 0)
            if in_doubt is not None and isinstance(field, NumberColumn):
                is_known = is_known & (field.given | ~in_doubt)
            count = when(is_known, system.campaign.at_first, BLANK)
            figures[field] = steps.step(name, count, field.kind, label=label, always=True)
        elif isinstance(field, TextColumn) and isinstance(in_use, TextColumn):
            text = words(supplied & ~field.given, in_use)
            figures[field] = steps.text_step(name, text, label=label)
        elif isinstance(field, NumberColumn) and isinstance(in_use, NumberColumn):
            number = when(supplied & ~field.given & in_use.given, _tidied(in_use), BLANK)
            figures[field] = steps.step(name, number, field.kind, label=label)
    return figures
