"""Tells which system a roster is for, and which of its tables each sheet holds."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from xlrules.errors import XlrulesError
from xlrules.games import every_system
from xlrules.model.system import System
from xlrules.rosters.grid import Grid
from xlrules.rosters.locate.defined_names import stamped_system, table_name
from xlrules.rosters.locate.headings import Source, plausible_source, wired_source
from xlrules.rosters.locate.logs import counts_heads, is_called_a_log, is_log, log_source
from xlrules.rosters.locate.plans import is_plan, plan_source

# A system whose headings fit less well than this, as a share of the best fit, is no rival.
_CLOSE_FIT = 0.7
# A system with more columns of its own than this is meant, however many it borrows besides.
_FEW_COLUMNS = 4


class NoRoster(XlrulesError):
    """Nothing in a file could be told to be a roster, so there is no knowing what it holds."""


def _sources(grids: Sequence[Grid], system: System) -> list[Source]:
    sources = []
    for grid in grids:
        if grid.generated:
            sources += [
                wired_source(grid, one) for one in system.roster_tables if table_name(one) in grid.names
            ]
        # A sheet of notes may well have a heading "Name", so among several sheets that is not enough.
        elif (best := plausible_source(grid, system.army_tables)) and (
            len(best.fields) > 1 or len(grids) == 1
        ):
            sources.append(best)
    return sources


def _needs_a_column_left_out(rivals: Sequence[Source], chosen: Sequence[Source]) -> bool:
    """Whether another system has all that it requires, including a column that the chosen one would not use.

    A "Hit die" of d8 is such a column: every d20 roster has one, and Battlesystem has no use for it.
    """
    return any(
        not rival.missing
        and any(
            one.required and at not in source.possible_fields.values()
            for one, at in rival.possible_fields.items()
        )
        for rival in rivals
        for source in chosen
        if rival.grid is source.grid and rival.heading_row == source.heading_row
    )


def _columns(sources: Sequence[Source], but: Sequence[str] = ()) -> set[tuple[int, int]]:
    """The sheet and column of each field, except for those of some sections."""
    return {
        (id(one.grid), at) for one in sources for field, at in one.fields.items() if field.section not in but
    }


def _lends_as_much(rivals: Sequence[Source], chosen: Sequence[Source], system: System) -> bool:
    """Whether the chosen system leads by a few columns, and borrows at least as many from the rival.

    MyMiCS takes all the War Machine's columns, so one more, such as "Cavalry", would otherwise settle it.
    """
    own, theirs = _columns(chosen, but=system.borrowed), _columns(rivals)
    lent = (_columns(chosen) - own) & theirs
    has_parts = any(source.table is system.parts for source in chosen)
    return bool(lent) and not has_parts and len(own - theirs) <= min(len(lent), _FEW_COLUMNS)


def _runners_up(found: Mapping[System, Sequence[Source]], best: System) -> list[System]:
    """The other systems that have all that they require, and fit closely by their own fields."""

    def own_fit(system: System) -> int:
        return sum(
            replace(
                one, fields={key: at for key, at in one.fields.items() if key.section not in system.borrowed}
            ).fit()
            for one in found[system]
        )

    whole = [
        one for one, sources in found.items() if sources and not any(source.missing for source in sources)
    ]
    # A name and a head count suit any game, and are no sign of one.
    close = [one for one in whole if len(_columns(found[one])) > 2 and one is not best]
    return [
        one
        for one in close
        if own_fit(one) >= own_fit(best) * _CLOSE_FIT and not _is_ruled_out(one, best, found)
    ]


def _is_ruled_out(rival: System, best: System, found: Mapping[System, Sequence[Source]]) -> bool:
    """Whether the best system has several columns that the rival lacks, and the rival has none of its own.

    One column is not enough, as a DM may keep a "Leadership" or a "Hit die" for any game.
    """
    own, theirs = (
        _columns([replace(source, fields=source.possible_fields) for source in found[one]], but=one.borrowed)
        for one in (best, rival)
    )
    return theirs <= own and len(own - theirs) > 1


def _identify(grids: Sequence[Grid], system: System | None) -> tuple[System, list[Source]]:
    files = ", ".join(dict.fromkeys(grid.file for grid in grids))
    stamped = stamped_system(grids)
    if stamped and system and stamped is not system:
        raise XlrulesError(f"{files} is a {stamped.title} workbook, so it cannot be read as {system.title}.")
    systems = [known] if (known := stamped or system) else every_system()
    found = {one: _sources(grids, one) for one in systems}
    fits = {
        one: sum(source.fit(one.borrowed) for source in sources) for one, sources in found.items() if sources
    }
    if not fits:
        kind = f"{system.title} " if system else ""
        needed = ", ".join(column.label for column in systems[0].roster.fields if column.required)
        raise NoRoster(
            f"{files} has no {kind}roster. It needs a row of headings, such as {needed}."
            ' "xlrules new" makes one to copy.'
        )
    best, *rivals = [one for one, fit in fits.items() if fit == max(fits.values())]
    rivals = rivals or [
        one
        for one, fit in fits.items()
        if (fit >= fits[best] * _CLOSE_FIT and _needs_a_column_left_out(found[one], found[best]))
        or (one is not best and _lends_as_much(found[one], found[best], best))
    ]
    if rivals:
        options = " or ".join(f"--system {one.key}" for one in (best, *rivals))
        raise XlrulesError(f"The headings of {files} suit more than one system. Add {options}.")
    found[best][0].notices += [
        f"{files} is read as {best.title}. If it is for {one.title}, add --system {one.key}."
        for one in _runners_up(found, best)
    ]
    return best, found[best]


def recognise(grids: Sequence[Grid], system: System | None) -> tuple[System, list[Source]]:
    """A log or a plan suits several games, so it has no say in which is chosen. Only the first plan is read."""
    plans = list(filter(is_plan, grids))
    if plans and len(plans) == len(grids):
        raise XlrulesError(f"{plans[0].file} has only a battle plan. To fight it, use xlrules battle --plan.")
    grids = [grid for grid in grids if not any(grid is plan for plan in plans)]
    logs = [grid for grid in grids if is_log(grid, system)]
    others = [grid for grid in grids if not any(grid is log for log in logs)]
    if logs and not others:
        if not any(counts_heads(grid, system) for grid in logs):
            raise XlrulesError(f"{logs[0].file} has only a log. Give the roster that it goes with too.")
        logs, others = [], logs
    system, sources = _identify(others, system)
    sources += filter(None, (log_source(grid, system) for grid in logs))
    sources += filter(None, (plan_source(grid, system) for grid in plans[:1]))
    if not any(source.table is system.roster for source in sources):
        needed = ", ".join(column.label for column in system.roster.fields if column.required)
        raise XlrulesError(
            f"{sources[0].grid.file} has only {sources[0].table.name}. Give the {system.roster.name} too,"
            f" on a sheet or in a file of their own, with the headings {needed}."
        )
    lists = [source for source in sources if source.table is system.roster]
    if not any(system.name in source.fields for source in lists):
        raise XlrulesError(
            f'{lists[0].place(lists[0].heading_row)}: there is no roster without a "Name" column.'
            " Add one, or give the names that heading."
        )
    return system, sources


def doubt_cast_by(
    unread: Sequence[str], system: System, may_lack_parts: bool, may_lack_a_log: bool = False
) -> XlrulesError | None:
    """Why forces are not rated beside files that could not be read, if the ratings may depend on those."""
    doubts = [(file, "a log") for file in unread if may_lack_a_log or is_called_a_log(Path(file).stem)]
    if system.parts and may_lack_parts:
        doubts += [(file, system.parts.name) for file in unread]
    if not doubts:
        return None
    file, holding = doubts[0]
    return XlrulesError(
        f"{file} may hold {holding} that the {system.roster.name} depend on, but none could be"
        " read from it, so they are not rated. Mend that file, or leave it out."
    )


def group_files(files: Mapping[Path, Sequence[Grid]], system: System | None) -> list[list[Path]]:
    """Each file is an army of its own, except that a file of contingents joins the forces that have none.

    A log in a file of its own makes all the files one war.
    """
    if len(files) == 1:
        return [list(files)]
    systems, tables, logs = {}, {}, []
    for path, grids in files.items():
        if not (armies := [grid for grid in grids if not is_log(grid, system)]):
            logs.append(path)
            continue
        with suppress(XlrulesError):  # rating it will say what is wrong
            systems[path], sources = _identify(armies, system)
            tables[path] = {source.table for source in sources if source.table in systems[path].army_tables}
    if logs and len(set(systems.values())) > 1:
        raise XlrulesError(
            f"{logs[0]} is a log, but the rosters are of several games. Give it with its own alone."
        )
    if logs:
        return [list(files)]
    in_parts = {systems[path] for path in tables if tables[path] == {systems[path].parts}}
    groups: dict[System | Path, list[Path]] = {}
    for path in files:
        # Forces whose headings suit two systems may be settled by their contingents.
        known = systems.get(path) or next(iter(in_parts), None)
        joins = known in in_parts and len(tables.get(path, ())) < 2
        groups.setdefault(known if known and joins else path, []).append(path)
    return list(groups.values())
