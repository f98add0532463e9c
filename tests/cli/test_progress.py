import io
import time

import pytest

from xlrules.cli import terminal
from xlrules.cli.terminal import Progress


class Screen(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def capable_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")


def test_long_work_shows_its_step_on_a_terminal(monkeypatch):
    monkeypatch.setattr("sys.stderr", screen := Screen())
    monkeypatch.setattr(terminal, "_QUIET_SECONDS", 0)
    with Progress(steps=2) as progress:
        progress.step("Reading [red]army\x07.xlsx")
        deadline = time.monotonic() + 30
        while ".xlsx" not in screen.getvalue() and time.monotonic() < deadline:
            time.sleep(0.01)
    assert "Reading [red]army .xlsx" in screen.getvalue()


@pytest.mark.parametrize(("stream", "quiet_seconds"), [(Screen, 60), (io.StringIO, 0)])
def test_quick_work_and_piped_work_show_nothing(stream, quiet_seconds, monkeypatch):
    monkeypatch.setattr("sys.stderr", written := stream())
    monkeypatch.setattr(terminal, "_QUIET_SECONDS", quiet_seconds)
    with Progress("Reading"):
        time.sleep(0.1)
    assert written.getvalue() == ""
