"""A galley's fonts and pictures: PDF objects that are ready to write, but for the numbers they will have."""

import re
from collections.abc import Callable, Mapping
from functools import cache

from msgspec import Struct, msgpack

from hexkit.render.pdf.pdf_file import PdfFile

_SMALL = 2000  # bytes
_STRING_OR_REFERENCE = re.compile(rb"\((?:\\.|[^\\)])*\)|\b(\d+) 0 R\b|@([\w.]+)")


class PdfObject(Struct, frozen=True, array_like=True, gc=False):
    parts: tuple[bytes, ...]  # its text before each reference, and after the last
    references: tuple[int | str, ...]  # each an earlier object's index, or a galley's name


class Resources(Struct, frozen=True):
    objects: memoryview  # a list, packed until it is written; the last is the dictionary of resources
    has_patterns: bool = False


def resources_of(dictionary: bytes, text_of: Callable[[int], bytes], has_patterns: bool = False) -> Resources:
    """A dictionary of resources and all that it refers to. `@name` refers to another galley's."""
    objects: list[PdfObject] = []

    @cache
    def index_of(number: int) -> int:
        return take(text_of(number))

    def take(text: bytes) -> int:
        parts, references, start = [], list[int | str](), 0
        for found in _STRING_OR_REFERENCE.finditer(text.partition(b">>\nstream\n")[0]):
            if found.lastindex:
                parts.append(text[start : found.start()])
                references.append(index_of(int(found[1])) if found[1] else found[2].decode())
                start = found.end()
        objects.append(PdfObject((*parts, text[start:]), tuple(references)))
        return len(objects) - 1

    take(dictionary)
    return Resources(memoryview(msgpack.encode(objects)), has_patterns)


class ResourceWriter:
    """Writes a galley's resources once, when they are first asked for."""

    def __init__(self, file: PdfFile, by_galley: Mapping[str, Resources]) -> None:
        self._file, self._by_galley = file, by_galley
        self._written: dict[str, int] = {}
        self._small: dict[bytes, int] = {}

    def number(self, galley: str) -> int:
        if galley not in self._written:
            numbers: list[int] = []
            for each in msgpack.decode(self._by_galley[galley].objects, type=list[PdfObject]):
                text: list[bytes] = []
                for part, target in zip(each.parts, each.references, strict=False):
                    text += (
                        part,
                        b"%d 0 R" % (numbers[target] if isinstance(target, int) else self.number(target)),
                    )
                numbers.append(self._add(b"".join([*text, each.parts[-1]])))
            self._written[galley] = numbers[-1]
        return self._written[galley]

    def _add(self, text: bytes) -> int:
        """Galleys share the small objects that are alike, such as the trees and letters of an atlas."""
        if len(text) > _SMALL:
            return self._file.add(text)
        if text not in self._small:
            self._small[text] = self._file.add(text)
        return self._small[text]
