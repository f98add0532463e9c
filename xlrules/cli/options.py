"""Options that several commands share."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from os.path import realpath
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from xlrules.cli.terminal import tell
from xlrules.errors import XlrulesError, quoted
from xlrules.games import SYSTEM_KEYS, every_system, load_system

if TYPE_CHECKING:
    from xlrules.rosters.options import Options
    from xlrules.rosters.rating import Roster

Command = Callable[..., None]
FILE = click.Path(path_type=Path)


def without_strays(context: click.Context, _: click.Parameter, paths: Sequence[Path]) -> tuple[Path, ...]:
    """Drops what a wildcard picks up by mistake: our backups, Excel's lock files and a file that is named twice."""
    if len(paths) < 2:
        return tuple(paths)
    from xlrules.rosters.output.saving import backed_up

    kept: dict[str, Path] = {}
    for path in paths:
        if backed_up(path) in paths:
            tell(f"{path} is skipped, as a backup.")
        elif not path.name.startswith("~$"):
            kept.setdefault(realpath(path), path)
    return tuple(kept.values())


rosters_argument = click.argument(
    "rosters", nargs=-1, required=True, type=FILE, callback=without_strays, metavar="ROSTER..."
)
format_option = click.option(
    "--format", "form", type=click.Choice(["table", "csv", "json"]), default="table", help="What is printed."
)
overwrite_option = click.option("--overwrite", is_flag=True, help="Replace the output file if it exists.")


class SystemChoice(click.Choice):  # type: ignore[type-arg]
    """Takes a system's name as it is spoken, too: "War Machine", "Mail & Steel" or 5E."""

    def __init__(self) -> None:
        super().__init__(SYSTEM_KEYS)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        keys = {key.replace("-", ""): key for key in SYSTEM_KEYS}
        spoken = re.sub(r"[\W_]", "", value.lower().replace("&", "and"))
        if spoken not in keys:  # only then is it worth loading every game
            keys |= {alias: system.key for system in every_system() for alias in system.aliases}
        return super().convert(keys.get(spoken, value), param, ctx)


def output_option(help: str, required: bool = False) -> Callable[[Command], Command]:
    option = click.option("-o", "--output", type=FILE, metavar="FILE", required=required, help=help)
    return lambda command: option(overwrite_option(command))


def check_one_destination(output: Path | None, in_place: bool) -> None:
    if bool(output) == in_place:
        raise XlrulesError("Choose -o FILE or --in-place" + (", not both." if in_place else "."))


def check_output(output: Path, overwrite: bool, *suffixes: str) -> None:
    """Refuses an output that cannot be written, or that the command also reads. Call it before slow work."""
    from xlrules.xlsx.atomic import check_destination

    given = click.get_current_context().params
    for name in given.keys() - {"output"}:
        could_be_in_place = name == "rosters" and "in_place" in given
        instead = ", or use --in-place, which keeps a backup" if could_be_in_place else ""
        for path in given[name] if isinstance(given[name], tuple) else [given[name]]:
            with suppress(OSError):  # one of the two is not there
                if isinstance(path, Path) and path.samefile(output):
                    raise XlrulesError(
                        f"{output} is being read, so it cannot be replaced. Give -o another name{instead}."
                    )
    if output.suffix.lower() not in suffixes:
        raise XlrulesError(f"Cannot write {output}. Its name must end in {' or '.join(suffixes)}.")
    check_destination(output, overwrite)


def check_not_names(rosters: Sequence[Path], option: str) -> None:
    """Explains the slip of typing a force's name after the roster, where it is taken for a second file."""
    for path in rosters[1:]:
        if not (path.exists() or path.suffix[1:].isalnum()):
            raise XlrulesError(f'There is no file {path}. To pick a force or unit, write {option} "{path}".')


@dataclass(frozen=True)
class Reader:
    """Reads rosters as the command line asks."""

    options: Options

    def read(self, paths: Sequence[Path]) -> Roster:
        from xlrules.rosters.reading import read_roster

        return read_roster(paths, self.options)


def reader_options(command: Command) -> Command:
    """Adds the options for reading a roster, and passes them on as `reader`."""

    @click.option("--system", type=SystemChoice(), help="The rules to use, if the headings leave doubt.")
    @click.option("--rules", type=FILE, metavar="FILE.toml", help="House rules.")
    @click.option("--crt", type=FILE, metavar="FILE", help="Your own Combat Results Table, as a CSV.")
    @click.option(
        "--set", "settings", multiple=True, metavar="FIELD=VALUE", help="Fill a field wherever it is blank."
    )
    @click.option("--today", metavar="YEAR-MONTH", help="The campaign's date. Later log rows do not count.")
    @click.option("--encoding", metavar="NAME", help="For text that Excel did not save, such as cp1250.")
    @click.option("--sheet", "sheets", multiple=True, metavar="NAME", help="The sheet that holds the roster.")
    @click.option(
        "--as", "read_as", metavar="KIND", help="What a text file is, such as table, write-up or monsters."
    )
    @wraps(command)
    def with_reader(
        system: str | None,
        rules: Path | None,
        crt: Path | None,
        settings: Sequence[str],
        today: str | None,
        encoding: str | None,
        sheets: Sequence[str],
        read_as: str | None,
        **rest: Any,
    ) -> None:
        from xlrules.rosters.options import Options
        from xlrules.rosters.parse.dates import read_date_if_given

        for setting in settings:
            if "=" not in setting:
                raise XlrulesError(f"--set {quoted(setting)} needs a value, as in --set veterans=25%.")
        fill = {name: value for name, _, value in (setting.partition("=") for setting in settings)}
        options = Options(
            load_system(system) if system else None,
            rules,
            fill=fill,
            table_of_rules=crt,
            today=read_date_if_given(today),
            encoding=encoding,
            read_as=read_as,
            sheets=sheets,
        )
        command(reader=Reader(options), **rest)

    return with_reader
