"""Word, PowerPoint, Excel and OpenDocument files are zip archives of XML."""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

from quoth.errors import InputError
from quoth.formats.limits import MAX_DEPTH, MAX_UNPACKED_BYTES, count_unpacked, too_deep, too_large
from quoth.formats.records import iso_date

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # what Office writes when given a password, and wrote until 2003


class Package:
    def __init__(self, data: bytes) -> None:
        if data.startswith(_COMPOUND_FILE):
            raise InputError("encrypted, or in a format from before Office 2007: save a copy without a password")
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._names = set(self._archive.namelist())
        parts = [part for part in self._archive.infolist() if part.filename.endswith((".xml", ".rels"))]
        if any(part.flag_bits & 1 for part in parts):
            raise InputError("encrypted: it needs a password")
        count_unpacked(sum(part.file_size for part in parts))

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def content(self, name: str) -> bytes:
        if name not in self:
            raise InputError(f"corrupt, or not the format that its name says (it lacks {name})")
        size = self._archive.getinfo(name).file_size
        if size > MAX_UNPACKED_BYTES:
            raise too_large("its unpacked content", MAX_UNPACKED_BYTES)
        with self._archive.open(name) as stream:
            return stream.read(size)

    def part(self, name: str) -> Element:
        """Its XML, with namespaces taken off the tags."""
        root = fromstring(self.content(name))
        level = [root]
        for _ in range(MAX_DEPTH):
            for element in level:
                element.tag = element.tag.rpartition("}")[2]
            if not (level := [child for element in level for child in element]):
                return root
        raise too_deep(MAX_DEPTH)

    def optional_part(self, name: str) -> Element:
        return self.part(name) if name in self else Element("")

    def links(self, name: str, kind: str) -> dict[str, str]:
        """The parts of one kind that a part refers to, by the id of the link. The package itself is ""."""
        folder, file = posixpath.split(name)
        return {
            link.get("Id", ""): posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
            for link in self.optional_part(posixpath.join(folder, "_rels", f"{file}.rels"))
            if link.get("Type", "").endswith(f"/{kind}")
        }

    def linked_part(self, name: str, kind: str) -> Element:
        return self.optional_part(next(iter(self.links(name, kind).values()), ""))

    def main_part_name(self) -> str:
        return next(iter(self.links("", "officeDocument").values()), "its main part")

    def title_and_date(self) -> tuple[str, str | None]:
        properties = self.linked_part("", "core-properties")
        return properties.findtext("title", ""), iso_date(properties.findtext("created", ""))


def attribute(element: Element | None, name: str) -> str:
    """The value of an attribute in any namespace, or "" if it or its element is missing."""
    if element is not None:
        ending = "}" + name
        for key, value in element.items():
            if key.endswith(ending):
                return value
    return ""


def number(text: str | None, default: int = 1) -> int:
    return int(text) if text and text.isdecimal() else default


def outermost(element: Element, tags: set[str], skipping: frozenset[str] = frozenset()) -> Iterator[Element]:
    """The descendants with these tags, through whatever wraps them, but not inside one another."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in skipping:
            yield from outermost(child, tags, skipping)
