"""hexkit's private records under .hexkit/, each stored with its digest so that damage reads as absence."""

from pathlib import Path
from typing import TypeVar

from msgspec import DecodeError, msgpack

from hexkit.publish.fingerprints import digest
from hexkit.publish.last_build import LAST_BUILD, LastBuild

T = TypeVar("T")


def record_bytes(record: object) -> bytes:
    data = msgpack.encode(record)
    return digest(data).encode() + b"\n" + data


def read_record(path: Path, kind: type[T]) -> T | None:
    try:
        checksum, _, data = path.read_bytes().partition(b"\n")
        return msgpack.decode(data, type=kind) if checksum == digest(data).encode() else None
    except (OSError, DecodeError):
        return None


def read_last_build(kit: Path) -> LastBuild:
    return read_record(kit / LAST_BUILD, LastBuild) or LastBuild()
