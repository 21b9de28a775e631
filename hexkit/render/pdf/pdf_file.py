"""A PDF file, written front to back from objects that are already text."""

# Not pikepdf or pydyf: a booklet has some 9,000 objects and is bound at every build. The first takes 0.2 s
# to make and write them, and the second 0.09 s only to write them, against 0.01 s here.

import io
import struct
import zlib
from hashlib import sha256

_PACKED = 200  # objects to an object stream


class PdfFile:
    """An object is known by its number."""

    def __init__(self) -> None:
        self._file = io.BytesIO()
        self._file.write(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")
        self._places = [(0, 0, 0xFFFF)]  # by number, as a cross-reference stream has them
        self._unpacked: dict[int, bytes] = {}

    def reserve(self) -> int:
        """A number to refer to, for an object that will be added later."""
        self._places.append(self._places[0])
        return len(self._places) - 1

    def add(self, text: bytes, number: int = 0) -> int:
        number = number or self.reserve()
        if text.endswith(b"endstream"):
            self._places[number] = 1, self._file.tell(), 0
            self._file.writelines([b"%d 0 obj\n" % number, text, b"\nendobj\n"])
        else:
            self._unpacked[number] = text
            if len(self._unpacked) == _PACKED:
                self._pack()
        return number

    def add_stream(self, entries: str, data: bytes, number: int = 0) -> int:
        # A quick level: this is done again at every build, however little has changed.
        return self.add(stream(entries, zlib.compress(data, 2)), number)

    def finish(self, catalog: int, info: int) -> bytes:
        if self._unpacked:
            self._pack()
        number, start = self.reserve(), self._file.tell()
        self._places[number] = 1, start, 0
        name = sha256(self._file.getbuffer()).hexdigest()[:32]
        self.add_stream(
            f"/Type/XRef/W[1 4 2]/Size {number + 1}/Root {catalog} 0 R/Info {info} 0 R/ID[<{name}><{name}>]",
            b"".join(struct.pack(">BIH", *place) for place in self._places),
            number,
        )
        self._file.write(b"startxref\n%d\n%%%%EOF\n" % start)
        return self._file.getvalue()

    def _pack(self) -> None:
        holder, index, start = self.reserve(), b"", 0
        for order, (number, text) in enumerate(self._unpacked.items()):
            self._places[number] = 2, holder, order
            index += b"%d %d " % (number, start)
            start += len(text) + 1
        entries = f"/Type/ObjStm/N {len(self._unpacked)}/First {len(index)}"
        self.add_stream(entries, index + b"\n".join(self._unpacked.values()), holder)
        self._unpacked.clear()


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
