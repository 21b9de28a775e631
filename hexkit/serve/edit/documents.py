"""One way to read and write the values of any of a campaign's files: TOML, a note, or plain text."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from hexkit.campaign.folder import Folder, is_note, is_toml
from hexkit.campaign.spellings import plain_key
from hexkit.campaign.writing.editor import TomlEditor
from hexkit.campaign.writing.note_rooms import PlaceEditor
from hexkit.campaign.writing.text_editor import TEXT, TextEditor
from hexkit.core.problems import InputError, Keys


class Item(Struct, frozen=True):
    """A place in a list. Its name finds it again, should a text editor add or remove another above it."""

    at: int
    name: str
    of: int


FieldPath = tuple[str | Item, ...]  # as a page holds it; `follow` gives the keys that it means
Editor = TomlEditor | TextEditor


def editor_for(folder: Folder, file: str, path: Sequence[object] = ()) -> Editor:
    """The path `(TEXT,)` is the whole of any file."""
    if file not in folder.files:
        raise InputError(f"{file} has been removed, so this was not saved")
    if tuple(path) == (TEXT,) or not (is_toml(file) or is_note(file)):
        return TextEditor(file, folder.files[file])
    return (TomlEditor if is_toml(file) else PlaceEditor)(file, folder.files[file])


def written_key(table: Any, key: str) -> str:
    """As the file spells it."""
    if not isinstance(table, dict) or key in table:
        return key
    return next((each for each in table if plain_key(each) == plain_key(key)), key)


def value_in(table: Any, key: str) -> Any:
    table = as_table(table)
    return table.get(written_key(table, key))


def as_table(value: Any) -> dict[str, Any]:
    """As loading takes it, a list of one table is that table."""
    value = value[0] if isinstance(value, list) and len(value) == 1 else value
    return value if isinstance(value, dict) else {}


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def items_of(value: Any) -> list[tuple[Item, Any]]:
    values = as_list(value)
    return [
        (Item(at, str(value_in(each, "name") or ""), len(values)), each) for at, each in enumerate(values)
    ]


def follow(document: Any, path: FieldPath) -> tuple[Keys, Any]:
    """The keys that a path means in the document as it is now, and the value there."""
    keys, value = list[str | int](), document
    for step in path:
        if isinstance(step, str):
            keys += [0] if isinstance(value, list) and as_table(value) else []
            keys.append(written_key(as_table(value), step))
            value = value if isinstance(value, str) and step == "gm" else value_in(value, step)
            continue
        items = items_of(value)
        named = [each for each in items if each[0].name == step.name]
        if step.name and len(named) == 1:
            item, value = named[0]
        elif len(items) == step.of and 0 <= step.at < step.of:
            item, value = items[step.at]
        else:
            raise InputError(
                f'"{step.name}" has been renamed or removed in another program, so this was not saved'
            )
        keys.append(item.at)
    return tuple(keys), value
