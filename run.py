"""Sets up a private Python environment in .venv, then runs xlrules or its tests.

python3 run.py demo     (or any other xlrules command)
python3 run.py test     (further arguments go to pytest)
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Does nothing when this pyproject.toml is already installed."""
    stamp = HOME / f"installed{extras}"
    wanted = (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting up. The first run takes a minute or two.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(HOME, with_pip=True)
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".{extras}"], cwd=ROOT):
        sys.exit("The set-up failed: see pip's message above. It needs the internet.")
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        install("[dev]")
        every_core = ["-n", "auto", "--dist", "worksteal"]
        return subprocess.call([PYTHON, "-m", "pytest", *every_core, *arguments[1:]], cwd=ROOT)
    install("")
    return subprocess.call([PYTHON, "-m", "xlrules", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
