"""The seed, the folder and the input files that one run shares."""

import random
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

SEED = random.randrange(10**6)
FOLDER = Path(tempfile.mkdtemp())


@cache
def drawn(count: int, suffix: str = ".xlsx", kind: str = "mymics") -> Path:
    """An input file. Another process makes it, because a child's peak memory counts from its parent's."""
    path = FOLDER / f"{kind}-{count}{suffix}"
    subprocess.run([sys.executable, "-m", "benchmarks.inputs", str(count), str(SEED), path], check=True)
    return path


def saved_as(name: str) -> tuple[str, str, Path]:
    return "--overwrite", "-o", FOLDER / name
