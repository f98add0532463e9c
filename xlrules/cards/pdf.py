"""Cards as a PDF. Users' text reaches typst only as JSON, so it is never read as markup."""

import json
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from io import BytesIO
from math import prod
from pathlib import Path
from typing import Any

import typst

from xlrules.cards.formats import COUNTER, PAPERS, SIZES, Printing
from xlrules.cards.printed_text import card_contents, counter_contents
from xlrules.errors import XlrulesError
from xlrules.rosters.rating import Roster

TEMPLATE = Path(__file__).with_name("card.typ")
# These are joined, since typst can import only from the template's folder.
_LAYOUT = [Path(__file__).with_name(name) for name in ("pages.typ", "counters.typ")]
_MOST_NAMED = 10
# Typst needs up to 3 MB for each face. Smaller batches would enlarge the PDF, as each has its own copy of the fonts.
_FACES_AT_ONCE = 72
# Typst keeps all that it has worked out until this many more documents have been compiled.
_DOCUMENTS_REMEMBERED = 10


@dataclass(frozen=True)
class Printed:
    pdf: bytes
    notices: Sequence[str]


def cards_pdf(
    roster: Roster,
    printing: Printing = Printing(),  # noqa: B008
    template: Path = TEMPLATE,
    on_progress: Callable[[float], None] = lambda share: None,
) -> Printed:
    """A card for each row that has no problem. `on_progress` is told what share of a long deck is done."""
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
        "printed": 0,
        "most": None,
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
    # A DM's own template may number its cards or pages, so it is given them all at once.
    if len(cards) > _FACES_AT_ONCE and template == TEMPLATE:
        printed = _in_batches(job, fonts, on_progress)
    else:
        printed = _compiled(job, template, fonts)
    return Printed(printed.pdf, [*dict.fromkeys(printed.notices), *_missing_notice(missing)])


def _in_batches(job: dict[str, Any], fonts: typst.Fonts, on_progress: Callable[[float], None]) -> Printed:
    """Each batch but the last fills its pages, so they are the same as if the deck were laid out at once."""
    from pypdf import PdfReader, PdfWriter  # importing it would slow a short deck down

    cards, whole, notices = job["cards"], PdfWriter(), list[str]()
    most, start, printed = _FACES_AT_ONCE - _FACES_AT_ONCE % prod(job["grid"]), 0, 0
    while True:
        is_last = len(cards) - start <= most
        batch = job | {"cards": cards[start : start + most], "printed": printed}
        made = _compiled(batch if is_last else batch | {"most": most, "counters": []}, TEMPLATE, fonts)
        notices += made.notices
        whole.append(pages := PdfReader(BytesIO(made.pdf)))
        assert pages.metadata is not None
        if is_last:
            whole.metadata, whole.pdf_header = pages.metadata, pages.pdf_header
            whole.compress_identical_objects()
            whole.write(file := BytesIO())
            return Printed(file.getvalue(), notices)
        finished, printed = map(int, str(pages.metadata.keywords).split(","))
        start += finished
        on_progress(start / len(cards))
        for _ in range(_DOCUMENTS_REMEMBERED + 1):
            typst.compile(b"", font_paths=fonts)


def _compiled(job: dict[str, Any], template: Path, fonts: typst.Fonts) -> Printed:
    try:
        pdf, warnings = typst.compile_with_warnings(  # type: ignore[type-var]
            b"".join(file.read_bytes() for file in _LAYOUT),
            root=template.parent,
            font_paths=fonts,
            sys_inputs={"job": json.dumps(job, ensure_ascii=False)},
            pdf_tags=False,
        )
    except typst.TypstError as error:
        cause = error.message.removeprefix("panicked with: ")
        raise XlrulesError(
            f"The template {template} failed{_place(error.diagnostic, template)}: {cause}"
        ) from None
    notices = [f"{template}{_place(one.diagnostic, template)}: {one.message}" for one in warnings]
    return Printed(pdf, notices)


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
