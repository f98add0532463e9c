"""Cards as a PDF. Users' text reaches typst only as JSON, so it is never read as markup."""

import json
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import typst

from xlrules.cards.formats import COUNTER, PAPERS, SIZES, Printing
from xlrules.cards.printed_text import card_contents, counter_contents
from xlrules.errors import XlrulesError
from xlrules.rosters.rating import Roster

TEMPLATE = Path(__file__).with_name("card.typ")
# These are joined, since typst can import only from the template's folder.
_LAYOUT = [Path(__file__).with_name(name) for name in ("pages.typ", "counters.typ")]
_MOST_NAMED = 10


@dataclass(frozen=True)
class Printed:
    pdf: bytes
    notices: Sequence[str]


def cards_pdf(roster: Roster, printing: Printing = Printing(), template: Path = TEMPLATE) -> Printed:  # noqa: B008
    """A card for each row that has no problem."""
    if not template.is_file():
        raise XlrulesError(f"There is no template {template}. To start one, use --save-template.")
    cards = card_contents(roster, printing)
    job = {
        "system": roster.system.title,
        "size": printing.size,
        "card": SIZES[printing.size],
        "paper": PAPERS[printing.paper],
        "grid": printing.grid,
        "template": f"/{template.name}",
        "cards": cards,
        "counters": counter_contents(roster, printing, cards),
        "counter": COUNTER,
        "counter_grid": printing.grid_of(COUNTER),
    }
    text = json.dumps(job, ensure_ascii=False)
    # The bundled fonts are the same everywhere, so the computer's own are read only if they are needed.
    fonts = typst.Fonts(include_system_fonts=False)
    missing = _unprintable(sorted(one for one in set(text) if not one.isascii()), fonts)
    if missing or template != TEMPLATE:
        fonts = typst.Fonts()
        missing = _unprintable(missing, fonts)
    try:
        pdf, warnings = typst.compile_with_warnings(  # type: ignore[type-var]
            b"".join(file.read_bytes() for file in _LAYOUT),
            root=template.parent,
            font_paths=fonts,
            sys_inputs={"job": text},
            pdf_tags=False,
        )
    except typst.TypstError as error:
        cause = error.message.removeprefix("panicked with: ")
        raise XlrulesError(
            f"The template {template} failed{_place(error.diagnostic, template)}: {cause}"
        ) from None
    notices = [f"{template}{_place(one.diagnostic, template)}: {one.message}" for one in warnings]
    return Printed(pdf, [*dict.fromkeys(notices), *_missing_notice(missing)])


def _place(diagnostic: str, template: Path) -> str:
    line = re.search(rf"{re.escape(template.name)}:(\d+):", diagnostic)
    return f" at line {line[1]}" if line else ""


def _escaped(character: str) -> str:
    return f"\\u{{{ord(character):x}}}"


def _unprintable(characters: Sequence[str], fonts: typst.Fonts) -> list[str]:
    """Typst draws a missing character as a silent box, except in an archival PDF, where it is an error."""
    drawn = [one for one in characters if unicodedata.category(one) != "Cf"]
    probe = "\n".join(f'#block("{_escaped(one)}")' for one in drawn)
    try:
        typst.compile(probe.encode(), font_paths=fonts, pdf_standards=["a-2b"], timestamp=0)
    except typst.TypstError as error:
        return [one for one in drawn if f'"{one}"' in error.diagnostic or _escaped(one) in error.diagnostic]
    return []


def _missing_notice(missing: Sequence[str]) -> list[str]:
    if not missing:
        return []
    named = ", ".join(f"{one} (U+{ord(one):04X})" for one in missing[:_MOST_NAMED])
    more = f" and {len(missing) - _MOST_NAMED} more" if len(missing) > _MOST_NAMED else ""
    return [
        f"No font on this computer has {named}{more}, so each prints as a box."
        " Install a font that does, such as one of the Noto fonts, or change the spelling."
    ]
