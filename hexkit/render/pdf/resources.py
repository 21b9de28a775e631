"""A galley's fonts and pictures: PDF objects that are ready to write, but for the numbers they will have."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from hexkit.render.pdf.pdf_file import PdfFile

# The key under which a blank's form names its picture, and the name by which it draws it.
PICTURE_KEY = "Picture"
_STRING_OR_REFERENCE = re.compile(rb"\((?:\\.|[^\\)])*\)|\b(\d+) 0 R\b|@([\w.]+)")


class PdfObject(Struct, frozen=True, array_like=True, gc=False):
    parts: tuple[memoryview, ...]  # its text before each reference, and after the last; never copied
    references: tuple[int | str, ...]  # each an earlier object's index, or a galley's name
    is_stream: bool


class Resources(Struct, frozen=True):
    objects: tuple[PdfObject, ...] = ()  # the last is the dictionary of resources
    has_patterns: bool = False


def resources_of(pdf: Any, dictionary: Any) -> Resources:
    """Takes a dictionary of resources, and all that it refers to, out of a pydyf document."""
    objects: list[PdfObject] = []
    indexes: dict[int | None, int] = {}

    def take(source: Any) -> int:
        if source.number not in indexes:
            is_stream = not source.compressible
            if is_stream and PICTURE_KEY in source.extra:  # a blank takes its picture's resources
                source.extra["Resources"] = f"@{source.extra.pop(PICTURE_KEY).string}"
            text, parts, references, start = source.data, [], list[int | str](), 0
            end = text.index(b">>\nstream\n") if is_stream else len(text)
            for found in _STRING_OR_REFERENCE.finditer(text, 0, end):
                if found.lastindex:
                    parts.append(text[start : found.start()])
                    references.append(take(pdf.objects[int(found[1])]) if found[1] else found[2].decode())
                    start = found.end()
            indexes[source.number] = len(objects)
            objects.append(
                PdfObject(tuple(map(memoryview, (*parts, text[start:]))), (*references,), is_stream)
            )
        return indexes[source.number]

    take(dictionary)
    return Resources(tuple(objects), bool(dictionary.get("Pattern")))


class ResourceWriter:
    """Writes a galley's resources once, when they are first asked for."""

    def __init__(self, file: PdfFile, by_galley: Mapping[str, Resources]) -> None:
        self._file, self._by_galley = file, by_galley
        self._written: dict[str, int] = {}

    def number(self, galley: str) -> int:
        if galley not in self._written:
            numbers: list[int] = []
            for each in self._by_galley[galley].objects:
                text: list[bytes | memoryview] = []
                for part, target in zip(each.parts, each.references, strict=False):
                    text += (
                        part,
                        b"%d 0 R" % (numbers[target] if isinstance(target, int) else self.number(target)),
                    )
                numbers.append(self._file.add(b"".join([*text, each.parts[-1]]), is_stream=each.is_stream))
            self._written[galley] = numbers[-1]
        return self._written[galley]
