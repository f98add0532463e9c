"""The main.py for xlwings Lite: the package's code for cell functions, packed, and a `def` for each."""

import base64
import bz2
import textwrap
from functools import cache
from pathlib import Path

from xlrules.excel.lite_files import carried_files
from xlrules.model.functions import CellFunction
from xlrules.udfs import FUNCTIONS, GAMES
from xlrules.xlsx.atomic import save_bytes

FIRST_LINE = "# The xlrules cell functions, for xlwings Lite. Written by `xlrules build --functions lite`. MIT licence."
# The workbook's XML would spell out these three characters of base 85, so three that it lacks stand in for them.
_ESCAPED, _STAND_INS = "&<>", ",./"
_MAIN = '''\
{first_line}
# requirements.txt needs xlwings and numpy.
#
{notices}
import base64
import bz2
import sys
import tempfile
from pathlib import Path

from xlwings import func

PACKAGE = """
{package}
"""

# Lite runs this file again whenever it is edited, so forget any earlier copy.
for name in [name for name in sys.modules if name.partition(".")[0] == "xlrules"]:
    del sys.modules[name]
folder = tempfile.mkdtemp()
packed = "".join(PACKAGE.split()).translate(str.maketrans("{stand_ins}", "{escaped}"))
for file in bz2.decompress(base64.b85decode(packed)).decode().split("\\0")[:-1]:
    name, _, text = file.partition("\\n")
    Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
    Path(folder, name).write_text(text, "utf-8")
sys.path.insert(0, folder)

from xlrules import udfs
from xlrules.excel.cells.calling import call, described_by
{definitions}'''


@cache
def main_py() -> str:
    files = carried_files()
    # Code and data pack better apart, and bz2 reads streams that are joined as one.
    streams = (
        "".join(f"{name}\n{text}\0" for name, text in files.items() if name.endswith(".py") == is_code)
        for is_code in (True, False)
    )
    packed = base64.b85encode(b"".join(bz2.compress(one.encode()) for one in streams)).decode()
    packed = packed.translate(str.maketrans(_ESCAPED, _STAND_INS))
    return _MAIN.format(
        escaped=_ESCAPED,
        stand_ins=_STAND_INS,
        first_line=FIRST_LINE,
        notices="\n".join(_comment(game.notice) for game in GAMES if game.notice),
        package="\n".join(packed[start : start + 1000] for start in range(0, len(packed), 1000)),
        definitions="".join(map(_definition, FUNCTIONS)),
    )


def save_main_py(workbook: Path, overwrite: bool) -> Path:
    """Writes main.py beside the workbook, to paste from. If someone else's is there, it takes another name."""
    path, text = workbook.with_name("main.py"), main_py().encode()
    if path.exists() and not (path.is_file() and path.read_bytes().startswith(FIRST_LINE.encode())):
        path = workbook.with_name(f"{workbook.stem}-main.py")
    if not (path.is_file() and path.read_bytes() == text):
        save_bytes(path, text, overwrite)
    return path


def _comment(text: str) -> str:
    return textwrap.fill(text, 120, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False)


def _definition(function: CellFunction) -> str:
    declared = ", ".join(f"{each.name}=None" if each.optional else each.name for each in function.parameters)
    passed = "".join(f"{each.name}, " for each in function.parameters)
    return (
        f"\n\n@func\n@described_by(udfs.{function.name}.record)\ndef {function.name}({declared}):\n"
        f"    return call(udfs.{function.name}.record, {passed}from_lite=True)\n"
    )
