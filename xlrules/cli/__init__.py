"""The xlrules command. A command's module is imported only when it runs, so that start-up is quick."""

import atexit
import gc
import os
import signal
import sys
from importlib import import_module

import click

from xlrules.errors import XlrulesError

# Our matrices are small, so threads only slow them down. It must be set before numpy loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

COMMANDS = {
    "demo": "Write example workbooks and cards to look at.",
    "new": "Start a blank army workbook or roster.",
    "build": "Make a live army workbook from a roster.",
    "recalc": "Rate every row of a roster.",
    "explain": "Show where each point comes from.",
    "table": "Show what one attack does, roll by roll.",
    "battle": "Work out who wins, and at what cost.",
    "log": "Record a battle, losses or recruits in a campaign.",
    "cards": "Make army cards to print.",
    "addin": "Install or check the Excel add-in.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, [*args[1:], "--help"] if args[:1] == ["help"] else args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        except XlrulesError as error:
            from xlrules.cli.terminal import tell

            for line in error.lines:
                tell(line)
            ctx.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="xlrules")
def main() -> None:
    """Tabletop mass-combat rules in Excel. New here? Try: xlrules demo"""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # Windows would otherwise redirect output in its old code page
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def run() -> None:
    """What the xlrules program calls. A DM never sees a traceback, though a test that calls `main` does."""
    # The rules and a roster are a great many objects, and few are garbage. Nor is any worth sweeping up on exit.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # Being told to stop then unwinds like any error, so that a half-written file is removed.
    for stop in {signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)}:
        if signal.getsignal(stop) is signal.SIG_DFL:
            signal.signal(stop, lambda number, frame: sys.exit(128 + number))
    try:
        main(prog_name="xlrules")
    except Exception as error:
        cause = error.strerror if isinstance(error, OSError) else f"xlrules has a fault: {error!r}"
        click.echo(f"Error: {cause}", err=True)
        os._exit(2)  # leaving in the usual way would try a failed write again
