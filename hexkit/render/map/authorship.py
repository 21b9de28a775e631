"""Marks an SVG, PNG or PDF with a digest of itself, so that hexkit knows its own unaltered maps again."""

import struct
import zlib
from _blake2 import blake2b  # hashlib's own, without OpenSSL

_WORDS = b"hexkit map "
_PNG = b"\x89PNG"


def with_checksum(data: bytes) -> bytes:
    at = _place(data)
    return data[:at] + _checksum(data) + data[at:]


def has_checksum(data: bytes) -> bool:
    end = _place(data)
    start = end - len(_checksum(data[: len(_PNG)]))
    return start > 0 and data[start:end] == _checksum(data[:start] + data[end:])


def _place(data: bytes) -> int:
    """Just before the part that ends the file."""
    if data.startswith(_PNG):
        return data.rfind(b"\0\0\0\0IEND")
    return data.rfind(b"startxref" if data.startswith(b"%PDF") else b"</svg>")


def _checksum(data: bytes) -> bytes:
    words = _WORDS + blake2b(data, digest_size=12).hexdigest().encode()
    if data.startswith(_PNG):
        chunk = b"tEXtSoftware\0" + words
        return struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return b"%% %b\n" % words if data.startswith(b"%PDF") else b"<!-- %b -->" % words
