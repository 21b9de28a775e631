"""A PDF file, which pydyf writes from objects that are already text."""

# Not pikepdf: a booklet has some 9,000 objects and is bound at every build, and it takes 0.2 s more.

import io
import zlib

import pydyf

ACTUAL_SIZE = "/DisplayDocTitle true/PrintScaling/None"  # a viewer's preferences


class Written(pydyf.Stream):  # type: ignore[misc]
    """An object that is given as its text. It is a Stream so that pydyf never packs it into another."""

    data = b""

    def __init__(self, text: bytes) -> None:
        super().__init__()
        self.data = text


class PdfFile:
    """An object is known by its number."""

    def __init__(self) -> None:
        self._pdf = pydyf.PDF()
        self.page_tree: int = self._pdf.pages.number

    def reserve(self) -> int:
        """A number to refer to, for an object that will be added later."""
        return self.add(b"")

    def add(self, text: bytes, number: int = 0) -> int:
        if number:
            self._pdf.objects[number].data = text
            return number
        self._pdf.add_object(Written(text))
        return len(self._pdf.objects) - 1

    def add_stream(self, entries: str, data: bytes) -> int:
        # A quick level: this is done again at every build, however little has changed.
        return self.add(stream(entries, zlib.compress(data, 2)))

    def finish(self, title: str, pages: list[int], **catalog: str) -> bytes:
        pdf, file = self._pdf, io.BytesIO()
        pdf.pages.update(Kids=pydyf.Array(f"{each} 0 R" for each in pages), Count=len(pages))
        pdf.info["Title"] = text_string(title)
        pdf.catalog.update(catalog)
        pdf.write(file)  # packing the links as well would save a quarter of the size, in half as long again
        return file.getvalue()


def stream(entries: str, data: bytes, packing: str = "FlateDecode") -> bytes:
    """`data` is packed already."""
    return b"<<%b/Filter/%b/Length %d>>\nstream\n%b\nendstream" % (
        entries.encode(),
        packing.encode(),
        len(data),
        data,
    )


def text_string(text: str) -> str:
    return f"<FEFF{text.encode('utf-16-be', 'replace').hex()}>"
