"""Lists what one file holds that has a form of its own."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from msgspec import Struct

from hexkit.campaign.folder import is_note, is_toml
from hexkit.campaign.hex_names import home_map
from hexkit.campaign.notes import HEX, PAGE
from hexkit.campaign.notes.note import read_note
from hexkit.campaign.notes.reader import kind_of
from hexkit.campaign.toml.files import read_text, read_toml
from hexkit.campaign.writing.text_editor import TEXT
from hexkit.core.hexes import Hex, parse_hex
from hexkit.core.problems import Problems
from hexkit.serve.edit.documents import FieldPath, as_table, items_of, value_in, written_key
from hexkit.serve.edit.schemas import Schema, entry_schema, table_branch

# The kinds that are no key of campaign.toml.
SETTINGS, LANDMARK, SESSION, FILE = "settings", "landmark", "session", "file"


class Thing(Struct, frozen=True):
    kind: str  # the key that it stands under, such as `creature` or `party`
    name: str  # empty where there is only one of the kind
    file: str
    path: FieldPath
    hex: Hex | None = None


class Contents(Struct, frozen=True):
    data: bytes
    document: dict[str, Any] | None  # None unless it is TOML that can be read
    things: tuple[Thing, ...]


def read_document(file: str, data: bytes) -> dict[str, Any] | None:
    return read_toml(file, data, dict, Problems()) if is_toml(file) else None


def things_in(file: str, data: bytes, document: dict[str, Any] | None, schema: Schema) -> Iterator[Thing]:
    folder, stem = file.partition("/")[0].casefold(), PurePosixPath(file).stem
    yield Thing(FILE, file, file, (TEXT,))
    if is_note(file):
        yield from _in_note(file, data)
    elif folder == "tables":
        yield Thing("tables", stem, file, (TEXT,))
    elif document is not None and folder == "sessions":
        yield Thing(SESSION, stem, file, ())
    elif document is not None and schema:
        if "/" not in file:
            yield Thing(SETTINGS, "", file, ())
        for key, each in schema.get("properties", {}).items():
            yield from _under(key, each, file, document)


def is_section(schema: Schema) -> bool:
    """Whether a key of campaign.toml has its own place in the contents, and is no setting."""
    return bool(table_branch(schema))


def _under(key: str, schema: Schema, file: str, document: dict[str, Any]) -> Iterator[Thing]:
    written = written_key(document, key)
    entries = as_table(document.get(written))
    if key == HEX:
        for number, entry in entries.items():
            hex = parse_hex(number, home_map(file))
            yield Thing(HEX, str(hex or number), file, (written, number), hex)
            for item, _ in items_of(value_in(entry, "landmarks")) if isinstance(entry, dict) else ():
                yield Thing(LANDMARK, item.name, file, (written, number, "landmarks", item), hex)
    elif entry_schema(schema):
        yield from (Thing(key, name, file, (written, name)) for name in entries)
    elif is_section(schema):
        yield Thing(key, home_map(file) if key == "map" else "", file, (written,))


def _in_note(file: str, data: bytes) -> Iterator[Thing]:
    unreported = Problems()
    note = read_note(file, read_text(file, data, unreported) or "", unreported)
    kind = kind_of(note, bool, unreported)
    if note.is_template:
        return
    if kind == HEX:
        hex = parse_hex(note.hex)
        yield Thing(LANDMARK if note.name else HEX, note.name or str(hex or note.hex), file, (), hex)
    else:
        name = note.stem if note.hex else note.name or note.stem
        yield Thing(kind, name, file, (TEXT,) if kind == PAGE else ())
