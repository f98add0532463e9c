"""The battle command."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from xlrules.cli.battle_text import print_battle
from xlrules.cli.matches import edge, roster_from, roster_option, sides_argument
from xlrules.cli.options import (
    FILE,
    Command,
    Reader,
    check_output,
    format_option,
    output_option,
    reader_options,
)
from xlrules.cli.terminal import Progress, print_json, print_records, tell
from xlrules.cli.terminal import report as tell_problems
from xlrules.errors import XlrulesError, quoted
from xlrules.model.unit import Unit
from xlrules.odds.balance import balance, usual_unit
from xlrules.odds.methods import fight, method_for
from xlrules.odds.plans import side_of, with_guesses
from xlrules.odds.reports import Report
from xlrules.odds.sampling import Sampling
from xlrules.odds.sides import ALL, TARGETS, Frontage, Side
from xlrules.rosters.cell_text import name_key
from xlrules.rosters.plan_files import read_plan
from xlrules.rosters.plans import planned_sides
from xlrules.rosters.rating import Roster
from xlrules.rosters.sides import read_side, read_unit


def _share(context: click.Context, option: click.Parameter, typed: str | None) -> float | None:
    """Reads 50%, 50 or 0.5."""
    if typed is None:
        return None
    try:
        number = float(typed.strip().removesuffix("%"))
    except ValueError:
        raise XlrulesError(f"{option.opts[0]} takes a share, such as 50%, not {quoted(typed)}.") from None
    return number / 100 if "%" in typed or number > 1 else number


def _frontage(context: click.Context, option: click.Parameter, typed: str | None) -> Frontage:
    if typed is None:
        return None
    try:
        return ALL if typed.strip().lower() == ALL else int(typed)
    except ValueError:
        raise XlrulesError(f"{option.opts[0]} takes a whole number or {ALL}, not {quoted(typed)}.") from None


def _for_each_side(name: str, help: str, **more: Any) -> Callable[[Command], Command]:
    """Adds --NAME for both sides, and --NAME-a and --NAME-b for one."""
    both = click.option(f"--{name}", help=help, **more)
    a, b = (click.option(f"--{name}-{side}", hidden=True, **more) for side in "ab")
    return lambda command: both(a(b(command)))


@click.command()
@sides_argument("[SIDE_A SIDE_B]", required=False)
@click.option(
    "--plan", type=FILE, metavar="FILE", help="Fight the plan in a workbook or CSV, in place of two sides."
)
@click.option(
    "--method",
    metavar="NAME",
    help="For monsters, 5e (the default), 3d6 or crt. Other games have their own.",
)
@_for_each_side(
    "frontage",
    "* The most that can attack at once, or all. Left out, it is as many as have room.",
    callback=_frontage,
    metavar="N",
)
@_for_each_side(
    "targets",
    "* Whom it attacks: the units as listed, all in proportion to their numbers, or the smallest first.",
    type=click.Choice(TARGETS, case_sensitive=False),
)
@_for_each_side(
    "break-point", "* The losses at which a side breaks, such as 50%.", callback=_share, metavar="SHARE"
)
@_for_each_side("volleys", "* Rounds of attacks before the lines meet.", type=int, metavar="N")
@_for_each_side("advantage", "* Attacks have advantage.", is_flag=True)
@_for_each_side("disadvantage", "* Attacks have disadvantage.", is_flag=True)
@_for_each_side(
    "modifier", '* A modifier, such as "high ground". Repeat it for more.', multiple=True, metavar="NAME"
)
@_for_each_side("tactic", "* A War Machine tactic, such as envelop.", metavar="NAME")
@click.option("--siege-weeks", type=int, metavar="N", help="Weeks of siege before a stronghold is stormed.")
@click.option(
    "--food-weeks",
    type=int,
    metavar="N",
    help="Weeks that its garrison's food lasts. Left out, it stays fed.",
)
@click.option(
    "--balance",
    "balancing",
    is_flag=True,
    help="Find how many of the first unit make an even fight. On a plan, it is the first side's largest"
    " unit, or the other's if that side is all lone characters.",
)
@click.option("--chance", callback=_share, metavar="SHARE", help="Balance for this chance to win instead.")
@click.option("--vary", metavar="UNIT", help="Balance by changing this unit instead.")
@click.option("--seed", type=int, default=0, metavar="N", help="Another run of simulated dice.")
@roster_option
@format_option
@output_option("Write the odds and both sides as a live workbook, ending in .xlsx.")
@reader_options
def battle(
    sides: Sequence[str],
    plan: Path | None,
    method: str | None,
    balancing: bool,
    chance: float | None,
    vary: str | None,
    seed: int,
    rosters: Sequence[Path],
    form: str,
    output: Path | None,
    overwrite: bool,
    reader: Reader,
    **given: Any,
) -> None:
    """Work out who wins, and at what cost.

    A side is a list of monsters, or of names in --roster. An option marked * is for both sides: add -a or -b
    to set it for one.

    \b
      xlrules battle "200 guards" "12 hill giants, 60 cultists"
      xlrules battle "80 guards" "60 orcs" --frontage-b 20 --break-point 50%
      xlrules battle guards "12 hill giants" --balance
      xlrules battle --plan army.xlsx
    """
    if output:
        check_output(output, overwrite, ".xlsx")
    if bool(sides) == bool(plan):
        raise XlrulesError(
            'Give either two sides or a plan: xlrules battle "200 guards" "12 hill giants",'
            " or xlrules battle --plan FILE"
        )
    terms = [_terms(given, side) for side in "ab"]
    with Progress("Reading the sides") as progress:
        if plan:
            roster = read_plan(plan, reader.read(rosters) if rosters else None, reader.options)
            a, b = (side_of(side, **own) for side, own in zip(planned_sides(roster), terms, strict=True))
            tell_problems(roster)
        else:
            roster = roster_from(reader, rosters)
            a, b = (Side(read_side(text, roster), **own) for text, own in zip(sides, terms, strict=True))
        method, sampling = method_for(a, method), Sampling(seed)
        if balancing or vary or chance is not None:
            progress.step("Looking for the head count")
            varied = _varied(vary, roster, [*a.units, *b.units]) if vary else usual_unit(a, b, roster.values)
            found = balance(a, b, method, sampling, varied, chance)
            report = Report(found.a, found.b, method, seed, found.outcome, found.unit, chance)
        else:
            progress.step("Fighting the battle")
            report = Report(a, b, method, seed, fight(a, b, method, sampling))
        progress.step("Trying other frontages and targets")
        report = replace(report, outcome=with_guesses(report.outcome, report.a, report.b, method, sampling))
        if output:
            from xlrules.sheets.fights import battle_workbook
            from xlrules.xlsx.atomic import save_bytes

            progress.step(f"Building {output.name}")
            save_bytes(output, battle_workbook(report, roster), overwrite)
    if form == "table":
        print_battle(report)
    elif form == "json":
        print_json(report.full_record)
    else:
        outcome = report.outcome
        said = [*report.warnings, *outcome.assumptions]
        print_records(
            [report.record | {"assumptions": " ".join(said), "left_out": "; ".join(outcome.left_out)}], form
        )
    if output:
        tell(f"Wrote {output}")


def _terms(given: Mapping[str, Any], side: str) -> dict[str, Any]:
    """Gives the fields of side "a" or "b". `given` holds each option for both sides, and again for each one."""

    def either(name: str) -> bool:
        return bool(given[name] or given[f"{name}_{side}"])

    options = {name: given[name] for name in ("siege_weeks", "food_weeks") if given[name] is not None}
    for name in ("frontage", "break_point", "volleys", "tactic", "targets"):
        # The option for one side overrides that for both.
        for value in given[name], given[f"{name}_{side}"]:
            if value is not None:
                options[name] = value
    return options | {
        "advantage": edge(either("advantage"), either("disadvantage")),
        "modifiers": given["modifier"] + given[f"modifier_{side}"],
    }


def _varied(name: str, roster: Roster, fighting: Sequence[Unit]) -> Unit:
    """A plan may give a unit a name of its own, which is looked for first."""
    if called := [unit for unit in fighting if name_key(unit.name) == name_key(name)]:
        return called[0]
    wanted = read_unit(name, roster).name
    if called := [unit for unit in fighting if unit.name == wanted]:
        return called[0]
    if alike := [quoted(unit.name) for unit in fighting if unit.text(roster.system.name) == wanted]:
        raise XlrulesError(
            f"In this battle, {quoted(wanted)} is {' or '.join(alike)}. Give --vary such a name."
        )
    raise XlrulesError(f"{quoted(wanted)} is on neither side. Give --vary one of the units in the battle.")
