"""Finding the parts of an .xlsx or .xlsm file, which is a zip of XML."""

import posixpath
from functools import cached_property
from typing import Any
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

Element = Any  # lxml has no type hints


def parse(xml: bytes) -> Element:
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False))


def serialise(root: Element) -> bytes:
    xml: bytes = etree.tostring(root, encoding="UTF-8", standalone=True)
    return xml


def new_element(beside: Element, tag: str, /, **attributes: object) -> Element:
    """An element in the same namespace as `beside`, not yet in the tree."""
    return beside.makeelement(
        etree.QName(beside, tag), {key: str(value) for key, value in attributes.items()}
    )


def links_part(part: str) -> str:
    """The part that lists what `part` links to."""
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def linked_part(part: str, link: Element) -> str:
    """The part that one of `part`'s links leads to."""
    path = posixpath.join(posixpath.dirname(part), unquote(link.attrib["Target"]))
    return posixpath.normpath(path).lstrip("/")


class Package:
    """A workbook's parts. A damaged one raises KeyError, ValueError or the XML parser's error."""

    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self.workbook_part, *_ = self.related("", "officeDocument").values()
        self.workbook = self.tree(self.workbook_part)

    def tree(self, part: str) -> Element:
        return parse(self.archive.read(part))

    def related(self, part: str, kind: str) -> dict[str, str]:
        """The parts of one kind that `part` links to, by the id of the link."""
        links = links_part(part)
        if links not in self.archive.namelist():
            return {}
        return {
            link.attrib["Id"]: linked_part(part, link)
            for link in self.tree(links).iterfind("{*}Relationship")
            if link.attrib["Type"].endswith(f"/{kind}")
        }

    @cached_property
    def sheet_parts(self) -> dict[str, str]:
        """The part of each worksheet, by the name on its tab."""
        parts = self.related(self.workbook_part, "worksheet")
        return {
            sheet.attrib["name"]: parts[value]
            for sheet in self.workbook.iterfind("{*}sheets/{*}sheet")
            for key, value in sheet.items()
            if key.endswith("}id") and value in parts
        }

    @cached_property
    def defined_names(self) -> dict[str, str]:
        """What each workbook-level name refers to."""
        return {
            name.attrib["name"]: name.text or ""
            for name in self.workbook.iterfind("{*}definedNames/{*}definedName")
            if "localSheetId" not in name.attrib
        }
