"""A saved workbook whose parts can be replaced, added and dropped. The others keep every byte."""

import posixpath
from collections.abc import Iterator
from functools import cached_property
from io import BytesIO
from itertools import count
from urllib.parse import unquote
from zipfile import ZipFile

from xlrules.xlsx.looks import Looks
from xlrules.xlsx.package import (
    Element,
    Package,
    linked_part,
    links_part,
    new_element,
    parse,
    serialise,
)
from xlrules.xlsx.parts import OPEN_XML, RELATIONS
from xlrules.xlsx.references import Reference, parse_reference
from xlrules.xlsx.stored_sheet import StoredSheet
from xlrules.xlsx.zipping import SMALL, write_parts

LINK_ID = f"{{{RELATIONS}}}id"
_TYPES = "[Content_Types].xml"
_PIECE_BYTES = 1 << 20
_NO_LINKS = f'<Relationships xmlns="{OPEN_XML}/package/2006/relationships"/>'.encode()


class StoredBook:
    """`package` always shows the file as it was read."""

    def __init__(self, data: bytes) -> None:
        self.package = Package(ZipFile(BytesIO(data)))
        self.main = self.package.workbook_part
        self._names = dict.fromkeys(self.package.archive.namelist())
        self._written: dict[str, bytes] = {}
        # Each part that was parsed, and how it would have been saved at that time.
        self._trees: dict[str, tuple[Element, bytes]] = {}
        self._sheets: dict[str, StoredSheet] = {}

    def read(self, part: str) -> bytes:
        if part in self._trees and (xml := serialise(self._trees[part][0])) != self._trees[part][1]:
            return xml
        return self._written.get(part) or self.package.archive.read(part)

    def write(self, part: str, data: bytes) -> None:
        self._names[part], self._written[part] = None, data
        self._trees.pop(part, None)

    def tree(self, part: str) -> Element:
        """A part's parsed XML. Any change to it is saved with the workbook."""
        if part not in self._trees:
            root = parse(self.read(part))
            self._trees[part] = root, serialise(root)
        return self._trees[part][0]

    def sheet(self, name: str) -> StoredSheet:
        if name not in self._sheets:
            part = self.package.sheet_parts[name]
            xml = self.package.archive.read(part)
            self._sheets[name] = StoredSheet(name, part, xml, lambda: self._strings)
        return self._sheets[name]

    def top_of_sheet(self, name: str, rows: int) -> StoredSheet:
        """A sheet as xlrules wrote it, without any cells below its first `rows` rows."""
        part, top = self.package.sheet_parts[name], b""
        with self.package.archive.open(part) as file:
            while top.count(b"</row>") < rows and (piece := file.read(_PIECE_BYTES)):
                top += piece
            *kept, rest = top.split(b"</row>", rows)
            while piece := file.read(_PIECE_BYTES):
                rest = (rest + piece).rpartition(b"</row>")[2]
        return StoredSheet(
            name, part, b"</row>".join([*kept, rest.rpartition(b"</row>")[2]]), lambda: self._strings
        )

    def edited_sheet_parts(self) -> dict[str, str]:
        """The part of each sheet, by name, after any have been added or dropped."""
        return {
            tab.get("name"): self.target(self.main, self.link_by_id(self.main, tab.get(LINK_ID)))
            for tab in self.tree(self.main).iterfind("{*}sheets/{*}sheet")
        }

    def edited_sheet(self, name: str) -> StoredSheet:
        """A sheet as it would be saved now. `sheet` gives it as it was read."""
        part = self.edited_sheet_parts()[name]
        return StoredSheet(name, part, self.read(part), lambda: self._strings)

    @cached_property
    def _strings(self) -> list[str]:
        return [
            "".join(text.text or "" for text in item.iter("{*}t"))
            for part in self.linked(self.main, "sharedStrings")
            for item in self.package.tree(part).iterfind("{*}si")
        ]

    @cached_property
    def looks(self) -> Looks:
        return Looks(self.tree(self.linked(self.main, "styles")[0]))

    @cached_property
    def tabs(self) -> dict[str, Element]:
        """Each sheet's element in the workbook, by name. Sheets that are only a chart are among them."""
        return {tab.get("name"): tab for tab in self.tree(self.main).iterfind("{*}sheets/{*}sheet")}

    @cached_property
    def named_ranges(self) -> dict[str, Reference]:
        ranges = {name: parse_reference(text) for name, text in self.package.defined_names.items()}
        return {name: reference for name, reference in ranges.items() if reference}

    def links(self, part: str) -> list[Element]:
        return list(self.tree(links_part(part))) if links_part(part) in self._names else []

    @staticmethod
    def target(part: str, link: Element) -> str:
        """The part that a link leads to, or "" if it leads out of the workbook."""
        if link.get("TargetMode") == "External" or link.get("Target").startswith("#"):
            return ""
        return linked_part(part, link)

    def linked(self, part: str, kind: str) -> list[str]:
        return [self.target(part, one) for one in self.links(part) if one.get("Type").endswith(f"/{kind}")]

    def link_by_id(self, part: str, link_id: str) -> Element:
        return next(link for link in self.links(part) if link.get("Id") == link_id)

    def unlink(self, part: str, link: Element) -> None:
        self.tree(links_part(part)).remove(link)

    def reachable(self, part: str) -> list[str]:
        """Every part that this one leads to, directly or not. The file itself is the part ""."""
        found = [part]
        for one in found:
            targets = dict.fromkeys(self.target(one, link) for link in self.links(one))
            found += [target for target in targets if target in self._names and target not in found]
        return found[1:]

    def content_type(self, part: str) -> str:
        types = {one.get("PartName") or one.get("Extension"): one for one in self.tree(_TYPES)}
        known = types.get(f"/{part}", types.get(part.rpartition(".")[2]))
        return "" if known is None else str(known.get("ContentType"))

    def adopt(self, owner: str, other: "StoredBook", other_owner: str, link: Element) -> str:
        """Copies a link of another workbook, with all that it leads to. Returns the id of the new link."""
        attributes = dict(link.attrib)
        if source := other.target(other_owner, link):
            part = self.add_part(source, other.content_type(source), other.read(source))
            attributes["Target"] = posixpath.relpath(f"/{part}", f"/{posixpath.dirname(owner)}")
            for onward in other.links(source):
                self.adopt(part, other, source, onward)
        return self.add_link(owner, attributes)

    def add_part(self, like: str, content_type: str, data: bytes) -> str:
        """Adds a part under a free name that is like the one given."""
        stem, _, suffix = like.rpartition(".")
        numbered = (f"{stem.rstrip('0123456789')}{number}.{suffix}" for number in count(1))
        part = like if like not in self._names else next(one for one in numbered if one not in self._names)
        self.write(part, data)
        types = self.tree(_TYPES)
        types[:] = [one for one in types if one.get("PartName") != f"/{part}"]
        types.append(new_element(types, "Override", PartName=f"/{part}", ContentType=content_type))
        return part

    def add_link(self, owner: str, attributes: dict[str, str]) -> str:
        """The link keeps the id that it is given, if that is free."""
        if links_part(owner) not in self._names:
            self.write(links_part(owner), _NO_LINKS)
        links = self.tree(links_part(owner))
        taken = {link.get("Id") for link in links}
        wanted = [attributes.get("Id", "rId1"), *(f"rId{number}" for number in range(1, len(taken) + 2))]
        link_id = next(one for one in wanted if one not in taken)
        links.append(new_element(links, "Relationship", **attributes | {"Id": link_id}))
        return link_id

    def save(self, level: int = SMALL) -> bytes:
        write_parts(file := BytesIO(), self._parts(), level)
        return file.getvalue()

    def _parts(self) -> Iterator[tuple[str, list[bytes]]]:
        """Leaves out each part that nothing leads to any more."""
        parts, types = self.reachable(""), self.tree(_TYPES)
        kept = {_TYPES, *parts, *map(links_part, ["", *parts])}
        types[:] = [one for one in types if unquote(one.get("PartName", f"/{_TYPES}"))[1:] in kept]
        for name in sorted(self._names, key=lambda name: name != _TYPES):
            if name in kept:
                yield name, [self.read(name)]
