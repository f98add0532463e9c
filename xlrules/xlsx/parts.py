"""The parts of a new workbook, and the links and content types that tie them into one file."""

import posixpath
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from xlrules.xlsx.package import links_part
from xlrules.xlsx.zipping import write_parts

OPEN_XML = "http://schemas.openxmlformats.org"
OFFICE = "http://schemas.microsoft.com/office"
MAIN = f"{OPEN_XML}/spreadsheetml/2006/main"
RELATIONS = f"{OPEN_XML}/officeDocument/2006/relationships"
OFFICE_TYPES = "application/vnd.openxmlformats-officedocument"
PACKAGE_TYPES = "application/vnd.openxmlformats-package"
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'


@dataclass(frozen=True)
class OutsideFile:
    """A file that a part links to, but that is not in the workbook."""

    name: str
    relation: str


@dataclass(frozen=True)
class Part:
    """One XML file in the zip. Its XML refers to its `links` as rId1, rId2 and so on."""

    name: str
    content_type: str
    relation: str  # the type of the link that leads to it
    # In pieces, which are not read until the part is written. None is for a part that is added to the zip later.
    xml: Iterable[str] | None
    links: Sequence["Part | OutsideFile"] = ()


def spreadsheet_part(
    name: str, kind: str, xml: Iterable[str] | None, links: Sequence[Part | OutsideFile] = ()
) -> Part:
    """A part whose content type and relation are both named after its kind, as most are."""
    return Part(name, f"{OFFICE_TYPES}.spreadsheetml.{kind}+xml", f"{RELATIONS}/{kind}", xml, links)


def write_package(file: BinaryIO, top_parts: Sequence[Part], level: int) -> None:
    """Zips these parts, and all those that they link to."""
    parts = list(_with_linked(top_parts))
    files = {"[Content_Types].xml": _content_types(parts), "_rels/.rels": _links("", top_parts)}
    for part in parts:
        if part.xml is not None:
            files[part.name] = part.xml
        if part.links:
            files[links_part(part.name)] = _links(posixpath.dirname(part.name), part.links)
    pieces = ((name, map(str.encode, chain([_DECLARATION], xml))) for name, xml in files.items())
    write_parts(file, pieces, level)


def append_part(file: BinaryIO, name: str, xml: str) -> None:
    with ZipFile(file, "a", ZIP_DEFLATED) as archive, archive.open(name, "w") as part:
        part.write(f"{_DECLARATION}{xml}".encode())


def _with_linked(parts: Sequence[Part | OutsideFile]) -> Iterator[Part]:
    for part in parts:
        if isinstance(part, Part):
            yield part
            yield from _with_linked(part.links)


def _content_types(parts: list[Part]) -> Iterable[str]:
    yield f'<Types xmlns="{OPEN_XML}/package/2006/content-types">'
    yield f'<Default Extension="rels" ContentType="{PACKAGE_TYPES}.relationships+xml"/>'
    yield '<Default Extension="xml" ContentType="application/xml"/>'
    for part in parts:
        yield f'<Override PartName="/{part.name}" ContentType="{part.content_type}"/>'
    yield "</Types>"


def _links(folder: str, links: Sequence[Part | OutsideFile]) -> Iterable[str]:
    yield f'<Relationships xmlns="{OPEN_XML}/package/2006/relationships">'
    for number, link in enumerate(links, 1):
        if isinstance(link, Part):
            path = posixpath.relpath(f"/{link.name}", f"/{folder}")
            target = f'Target="{path}"'
        else:
            target = f'Target="{link.name}" TargetMode="External"'
        yield f'<Relationship Id="rId{number}" Type="{link.relation}" {target}/>'
    yield "</Relationships>"
