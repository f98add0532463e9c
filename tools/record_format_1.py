"""Makes the records that workbooks of format 1 lack, from workbooks that release 0.1 builds.

    python -m tools.record_format_1 FOLDER

FOLDER holds the code of release 0.1. Run this only if the way that a record is worked out must change.
"""

import json
import lzma
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from xlrules.games import SYSTEM_KEYS
from xlrules.upgrade.record import FORMAT_1_RECORDS, record_of
from xlrules.xlsx.stored_book import StoredBook

# Ten copies of the example give Summary and Cards their most rows.
_COPIES = 10


def _built(release: Path, system: str, functions: str, copies: int) -> StoredBook:
    with tempfile.TemporaryDirectory() as folder:
        files = []
        for example in sorted(
            release.glob(f"xlrules/systems/{system.replace('-', '_')}/example*.csv"), reverse=True
        ):
            headings, *rows = example.read_text("utf-8-sig").splitlines()
            # The first column is the force's name, which may be in quotes.
            more = [re.sub('^"?', rf"\g<0>{copy} ", row) for copy in range(1, copies) for row in rows]
            files.append(Path(folder, example.name))
            files[-1].write_text("\n".join([headings, *rows, *more]), "utf-8")
        output = Path(folder, "army.xlsx")
        command = ["build", *map(str, files), "--system", system, "--functions", functions, "-o", str(output)]
        subprocess.run(
            [sys.executable, "-m", "xlrules", *command],
            cwd=release,
            env=os.environ | {"PYTHONPATH": str(release)},
            capture_output=True,
            check=False,
        )
        return StoredBook(output.read_bytes())


def _record(release: Path, system: str, functions: str) -> dict[str, object]:
    """Leaves out the digest of any constants that depend on the roster."""
    large, small = (record_of(_built(release, system, functions, copies)) for copies in (_COPIES, 1))
    for name, sheet in large.sheets.items():
        sheet.features = sorted({*sheet.features, *small.sheets[name].features})
        sheet.breaks = sorted({*sheet.breaks, *small.sheets[name].breaks})
        if sheet.kind == "workings":
            pairs = zip(sheet.layout, small.sheets[name].layout, strict=True)
            sheet.layout = [one if one == other else one._replace(constants="") for one, other in pairs]
    return large.plain()


if __name__ == "__main__":
    records = {
        system: {one: _record(Path(sys.argv[1]), system, one) for one in ("native", "classic", "lite")}
        for system in SYSTEM_KEYS
    }
    FORMAT_1_RECORDS.write_bytes(lzma.compress(json.dumps(records, separators=(",", ":")).encode()))
