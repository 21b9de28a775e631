"""Makes of a note the schema entry that the same thing would be in TOML."""

from functools import lru_cache
from typing import Any, TypeVar

import msgspec

from hexkit.campaign.notes import PAGE
from hexkit.campaign.notes.note import Note
from hexkit.campaign.schema import Entry
from hexkit.campaign.schema.key import FactionEntry, HexEntry, LandmarkEntry, LoreEntry, PersonEntry
from hexkit.campaign.spellings import either_number, plain_key
from hexkit.campaign.toml.conversion import convert
from hexkit.core.icons import LANDMARK_ICONS
from hexkit.core.names import closest
from hexkit.core.problems import Problems, Where

E = TypeVar("E", bound=Entry)


class PageEntry(Entry, frozen=True, kw_only=True):
    """A note that is of no hex and no other type."""

    gm: str = ""
    link_names: tuple[str, ...] = ()


# What a note's `type` may make of it, by the name of the TOML table that holds such things.
NOTE_TYPES: dict[str, type[Entry]] = {
    PAGE: PageEntry,
    "person": PersonEntry,
    "faction": FactionEntry,
    "lore": LoreEntry,
}
_NEVER_PROPERTIES = ("name", "gm", "players", "landmarks", "link_names", "rooms")


def hex_entry(note: Note, texts: dict[str, Any], problems: Problems) -> HexEntry:
    """A note with a name is a landmark, and its text is the landmark's."""
    _warn_of_keys(note, (HexEntry, LandmarkEntry), problems)
    of_hex, of_landmark = _stated(note, HexEntry), _stated(note, LandmarkEntry)
    icon = of_landmark.get("icon")
    if icon and not either_number(icon, LANDMARK_ICONS):  # plug-ins have an `icon` too
        problems.warn(note.where.at("icon"), f'the map has no icon "{icon}" (use one such as tower or cave)')
        del of_landmark["icon"]
    if note.name:
        of_hex["landmarks"] = [of_landmark | _named(note, LandmarkEntry, texts) | {"name": note.name}]
        return _converted(of_hex, HexEntry, note, problems)
    for key in of_landmark:
        problems.warn(note.where.at(key), f"{key} is for a landmark, and this note has no name (add name:)")
    return _converted(of_hex | _named(note, HexEntry, texts), HexEntry, note, problems)


def typed_entry(note: Note, kind: str, texts: dict[str, str], problems: Problems) -> Entry:
    schema = NOTE_TYPES[kind]
    _warn_of_keys(note, (schema,), problems)
    placed = {key: note.hex for key in ("at", "hexes") if note.hex and key in schema.__struct_fields__}
    return _converted(placed | _stated(note, schema) | _named(note, schema, texts), schema, note, problems)


def _named(note: Note, schema: type[Entry], texts: dict[str, str]) -> dict[str, Any]:
    if "link_names" not in schema.__struct_fields__:
        return texts
    return {
        **texts,
        "link_names": [name for name in (note.stem, *note.aliases) if name not in (note.name, note.hex)],
    }


@lru_cache
def _fields(schema: type[Entry]) -> dict[str, str]:
    return {plain_key(name): name for name in schema.__struct_fields__ if name not in _NEVER_PROPERTIES}


def _stated(note: Note, schema: type[Entry]) -> dict[str, Any]:
    fields = _fields(schema)
    return {
        fields[key]: ", ".join(stated.values)
        for key, stated in note.properties.items()
        if key in fields and stated.values
    }


def _converted(data: dict[str, Any], schema: type[E], note: Note, problems: Problems) -> E:
    try:
        return msgspec.convert(data, schema, strict=False)
    except msgspec.ValidationError:
        found = Problems()
        found.find_lines_with(note.file, note.line_of)
        entry = convert(data, schema, note.where, found)
    for problem in found.all():
        problems.error(Where(note.file, line=problem.line), problem.message.replace(" = ", ": "))
    return entry or schema()


def _warn_of_keys(note: Note, schemas: tuple[type[Entry], ...], problems: Problems) -> None:
    """Other tools' keys are passed over, but not what looks like a slip for one of ours."""
    for key, stated in note.properties.items():
        if stated.values and (message := _remark_on(key, schemas)):
            problems.warn(Where(note.file, line=stated.line), message)


@lru_cache(maxsize=1024)
def _remark_on(key: str, schemas: tuple[type[Entry], ...]) -> str:
    if key in ("gm", "players"):
        is_text = "players" in schemas[0].__struct_fields__
        fix = "write it below the front matter, and the players' in a > [!players] callout"
        return f"{key} is passed over here ({fix})" if is_text else ""
    known = ["hex", "aliases", *(name for schema in schemas for name in _fields(schema))]
    meant = None if key in known else closest(key, known, cutoff=0.8)
    return f'the key "{key}" is passed over (did you mean "{meant}"?)' if meant else ""
