"""Saves what is typed into a form, and adds, renames and removes things."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from hexkit.campaign.folder import Folder
from hexkit.campaign.hex_names import home_map
from hexkit.campaign.notes import HEX, PAGE
from hexkit.campaign.reading.party import session_number
from hexkit.campaign.spellings import plain_key
from hexkit.campaign.writing.editor import TomlEditor
from hexkit.campaign.writing.grid import write_grid
from hexkit.campaign.writing.merging import merge_texts
from hexkit.campaign.writing.new_toml import document_text
from hexkit.campaign.writing.note_rooms import ROOMS, PlaceEditor
from hexkit.campaign.writing.text_editor import TEXT
from hexkit.core.hexes import Hex, parse_hex
from hexkit.core.names import fold, slug
from hexkit.core.problems import InputError, Keys
from hexkit.serve.edit.documents import Editor, FieldPath, Item, follow
from hexkit.serve.edit.draft import Draft, draft_of
from hexkit.serve.edit.references import MEMBER, kind_of_keys
from hexkit.serve.edit.renaming import name_taken, rename
from hexkit.serve.edit.rooms import remove_room
from hexkit.serve.edit.schemas import blank, entry_schema
from hexkit.serve.edit.things import LANDMARK, SESSION, Thing
from hexkit.serve.workbench.state import Workbench

_NEW_TABLE = "First row\nSecond row\n"
_NEW_MAP_SIDE = 8
# Kinds that other text names, and that a party, the weather or a named change may hold.
_BROUGHT_IN = (MEMBER, "supplies", "strips", "person", "faction", "region")


class ValuePlace(Struct, frozen=True, kw_only=True):
    file: str
    path: FieldPath
    label: str = "Edit"


class Setting(ValuePlace, frozen=True, kw_only=True):
    value: Any = None  # None removes it
    was: Any = None  # what the form had from the file


class Adding(ValuePlace, frozen=True, kw_only=True):
    value: Any
    name: str | None = None  # of an entry. An item of a list has none


class Naming(ValuePlace, frozen=True, kw_only=True):
    name: str
    was: Any = None


class NewThing(Struct, frozen=True):
    kind: str
    name: str = ""
    keys: dict[str, str] = {}


def set_value(bench: Workbench, asked: Setting) -> object:
    """Where the file has changed the same words meanwhile, nothing is saved. The page gets `theirs`."""
    outcome: dict[str, Any] = {}

    def edit(folder: Folder) -> dict[str, bytes]:
        editor, keys = _open(draft_of(bench, folder), asked)
        now, value = msgspec.to_builtins(editor.get(keys)), asked.value
        outcome.clear()
        if (now or None) != (asked.was or None) and now != value:
            are_texts = all(isinstance(each or "", str) for each in (asked.was, value, now))
            value = merge_texts(asked.was or "", value or "", now or "") if are_texts else None
            if value is None:
                outcome["theirs"] = now
                return {}
        editor.set(keys, value)
        _drop_if_empty(editor, keys)
        outcome["stored"] = editor.get(keys)
        return {asked.file: editor.to_bytes()}

    bench.history.change(asked.label, edit, run=repr((asked.file, asked.path)) if asked.value else "")
    return outcome


def add_value(bench: Workbench, asked: Adding) -> None:
    def edit(folder: Folder) -> dict[str, bytes]:
        editor, keys = _open_nested(draft_of(bench, folder), asked)
        if asked.name is None:
            editor.append(keys, asked.value)
        else:
            _add_entry(editor, keys, asked.name, asked.value)
        return {asked.file: editor.to_bytes()}

    bench.history.change(asked.label, edit)


def remove_value(bench: Workbench, asked: ValuePlace) -> None:
    """A thing that is a whole file goes with it."""

    def edit(folder: Folder) -> Mapping[str, bytes | None]:
        if asked.path in ((), (TEXT,)):
            if asked.file == folder.campaign_file:
                raise InputError("a campaign cannot do without this file")
            return {asked.file: None}
        editor, keys = _open_nested(draft := draft_of(bench, folder), asked)
        if isinstance(keys[-1], int) and plain_key(str(keys[-2])) == ROOMS:
            return remove_room(draft, editor, keys)
        editor.remove(keys)
        if keys[1:] and editor.get(keys[:-1]) in ({}, []):
            editor.remove(keys[:-1])
        _drop_if_empty(editor, keys)
        return {asked.file: editor.to_bytes()}

    bench.history.change(asked.label, edit)


def rename_value(bench: Workbench, asked: Naming) -> object:
    """The path is that of an entry, or of a thing's `name` or `alias`. It answers as set_value does."""
    key = plain_key(str(asked.path[-1])) if asked.path else ""
    is_value = key in ("name", "alias") and len(asked.path) != 2
    outcome: dict[str, Any] = {}

    def edit(folder: Folder) -> dict[str, bytes | None]:
        draft = draft_of(bench, folder)
        thing = _thing_at(draft, asked.file, asked.path[:-1] if is_value else asked.path)
        if not is_value:
            if not (thing or asked.path):
                raise InputError(f"{asked.file} holds nothing that can be renamed")
            thing = thing or Thing(kind_of_keys(asked.path[:-1]), str(asked.path[-1]), asked.file, asked.path)
            others = follow(draft.contents(asked.file).document, asked.path[:-1])[1]
            listed = {fold(str(each)) for each in others} if isinstance(others, list) else set()
            if fold(asked.name) in listed - {fold(thing.name)}:
                raise name_taken(asked.name)
            # A change's entry for a thing that stands elsewhere only points at it.
            is_own = thing.kind in _BROUGHT_IN and not draft.named(thing.kind, thing.name)
            if len(asked.path) <= 2 or is_own:
                return rename(draft, thing, thing.name, asked.name)
            entries, keys = _open_toml(draft, asked)
            entries.rename(keys, asked.name)
            return {asked.file: entries.to_bytes()}
        editor, keys = _open(draft, asked)
        old = editor.get(keys)
        outcome.clear()
        if (old or None) != (asked.was or None) and old != asked.name:
            outcome["theirs"] = old
            return {}
        outcome["stored"] = asked.name or None
        if thing and old and (asked.name or key == "alias" or thing.kind != HEX):
            return rename(draft, thing, str(old), asked.name, key)
        editor.set(keys, asked.name or None)
        _drop_if_empty(editor, keys)
        return {asked.file: editor.to_bytes()}

    bench.history.change(asked.label, edit)
    return outcome


def new_thing(bench: Workbench, asked: NewThing) -> str:
    """Gives the name that it has in the contents."""
    kind, name = asked.kind, " ".join(asked.name.split())

    def edit(folder: Folder) -> dict[str, bytes]:
        nonlocal name
        draft = draft_of(bench, folder)
        if kind == SESSION:
            last = max((session_number(each) or 0 for each in folder.under("sessions")), default=0)
            name = f"{last + 1:02}"
            return {f"sessions/{name}.toml": b'log = """\n"""\n'}
        name = slug(name) if kind == "map" and name else name
        if not name or draft.named(kind, name):
            raise name_taken(name) if name else InputError("give it a name")
        if kind == PAGE:
            return {f"key/{name}.md": b"---\ntype: page\n---\n"}
        if kind == "map":
            sides = range(_NEW_MAP_SIDE)
            grid = write_grid({Hex(name, column, row): "plains" for column in sides for row in sides})
            return {f"maps/{name}.toml": document_text({"map": {"grid": grid.text}}).encode()}
        schema = entry_schema(draft.schema()["properties"].get(kind, {}))
        if not schema:
            raise InputError(f'a campaign has no "{kind}"')
        value = _NEW_TABLE if kind == "tables" else blank(schema)
        editor = TomlEditor(folder.campaign_file, folder.files[folder.campaign_file])
        _add_entry(editor, (kind,), name, value | asked.keys if isinstance(value, dict) else value)
        return {folder.campaign_file: editor.to_bytes()}

    bench.history.change(f"Add {name or 'a session'}", edit)
    return name


def _thing_at(draft: Draft, file: str, path: FieldPath) -> Thing | None:
    contents = draft.contents(file)
    match path:
        case ("change", _, "hex", str(number), "landmarks", Item(name=name)):
            return Thing(LANDMARK, name, file, path, parse_hex(number, home_map(file)))
    near = [each for each in reversed(contents.things) if each.path[:2] == path[:2]]
    keys = follow(contents.document, path)[0] if near else ()
    return next((each for each in near if follow(contents.document, each.path)[0] == keys), None)


def _add_entry(editor: Editor, keys: Keys, name: str, value: Any) -> None:
    if not name.strip() or editor.get((*keys, name)) is not None:
        raise name_taken(name) if name.strip() else InputError("give it a name")
    editor.set((*keys, name.strip()), value)


def _open(draft: Draft, place: ValuePlace) -> tuple[Editor, Keys]:
    if not place.path:
        raise InputError("name the key that is to change")
    editor = draft.editor(place.file, place.path)
    if isinstance(editor, TomlEditor):
        return editor, follow(draft.contents(place.file).document, place.path)[0]
    rooms = {ROOMS: editor.get((ROOMS,))} if place.path[0] == ROOMS else None
    return editor, follow(rooms, place.path)[0]


def _open_nested(draft: Draft, place: ValuePlace) -> tuple[TomlEditor | PlaceEditor, Keys]:
    """Of a note, only the rooms can be added to or removed."""
    editor, keys = _open(draft, place)
    if isinstance(editor, PlaceEditor) and keys[0] == ROOMS:
        return editor, keys
    return _open_toml(draft, place)


def _open_toml(draft: Draft, place: ValuePlace) -> tuple[TomlEditor, Keys]:
    editor, keys = _open(draft, place)
    if not isinstance(editor, TomlEditor):
        raise InputError(f"{place.file} is not TOML")
    return editor, keys


def _drop_if_empty(editor: Editor, keys: Keys) -> None:
    """A hex of which nothing is said is not keyed, and an empty [weather] would still bring weather."""
    section = keys[: 2 if keys[0] == HEX else 1]
    if isinstance(editor, TomlEditor) and section != keys and editor.get(section) == {}:
        editor.remove(section)
