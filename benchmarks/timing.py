"""Runs one process, and measures it."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

_MOST_RUNS, _ENOUGH_SECONDS = 5, 2
IMPORTING_PANDAS = '`python -c "import pandas"`'
# pip compiles what it installs, so a checkout must be let do so too.
# Matrix products use one thread, as they do in the command.
_AS_INSTALLED = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "OPENBLAS_NUM_THREADS": "1"}
# Without this, LibreOffice trusts a workbook's stored values.
_RECALCULATE = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Calc/Formula/Load">
<prop oor:name="OOXMLRecalcMode" oor:op="fuse"><value>{mode}</value></prop></item></oor:items>"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.seconds + other.seconds, max(self.megabytes, other.megabytes))


class Line(NamedTuple):
    """A piece of work and its cost, with any peer that it is compared with."""

    work: str
    ours: Cost
    against: str = ""
    peer: Cost | None = None


def _once(command: list[object], reports_own_time: bool) -> Cost:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        child = subprocess.Popen(
            [str(word) for word in command], stdout=output, stderr=errors, env=_AS_INSTALLED
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds, child.returncode = time.perf_counter() - start, status
        output.seek(0), errors.seek(0)
        if status:
            sys.exit(f"{command} failed:\n{errors.read().decode()[-2000:]}")
        return Cost(float(output.read()) if reports_own_time else seconds, usage.ru_maxrss / 1024)


def best(
    command: list[object], reports_own_time: bool = False, before: Callable[[], object] = lambda: None
) -> Cost:
    """The fastest of a few runs, or of one if it is slow."""
    costs, start = [], time.perf_counter()
    while len(costs) < _MOST_RUNS and time.perf_counter() - start < _ENOUGH_SECONDS:
        before()
        costs.append(_once(command, reports_own_time))
    return min(costs, key=lambda cost: cost.seconds)


def xlrules(*arguments: object, before: Callable[[], object] = lambda: None) -> Cost:
    return best([sys.executable, "-m", "xlrules", *arguments], before=before)


def import_pandas() -> Cost:
    return best([sys.executable, "-c", "import pandas"])


def job(*arguments: object, whole_process: bool = False) -> Cost:
    return best([sys.executable, "-m", "benchmarks.jobs", *arguments], not whole_process)


def libreoffice(workbook: Path, recalculate: bool) -> Cost:
    """Opens and saves it. Making the profile is not timed."""
    profile = workbook.parent / f"profile-{recalculate}"
    command: list[object] = ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--headless"]
    if not profile.exists():
        (profile / "user").mkdir(parents=True)
        (profile / "user/registrymodifications.xcu").write_text(
            _RECALCULATE.format(mode=int(not recalculate))
        )
        _once([*command, "--terminate_after_init"], False)
    return best([*command, "--convert-to", "xlsx", "--outdir", workbook.parent / "saved", workbook])
