"""Removes a room, and gives the later ones their new numbers in exits, logs and the GM's text."""

import re

from hexkit.campaign.folder import is_note
from hexkit.campaign.places import Landmark
from hexkit.campaign.spellings import plain_keys, read_number
from hexkit.campaign.writing.editor import TomlEditor
from hexkit.campaign.writing.note_rooms import PlaceEditor
from hexkit.core.problems import InputError, Keys
from hexkit.core.ways import renumbered_exits
from hexkit.serve.edit.documents import as_list, value_in
from hexkit.serve.edit.draft import Draft
from hexkit.serve.edit.logged import Argument, mended_logs

_MENTION = re.compile(r"\b(rooms? +)([0-9]{1,3}(?:(?:, *| +(?:and|or|to) +|[-–])[0-9]{1,3})*)\b", re.I)


def remove_room(draft: Draft, editor: TomlEditor | PlaceEditor, keys: Keys) -> dict[str, bytes]:
    """`keys` end in the room's place in its list."""
    rooms, gone, file = keys[:-1], int(keys[-1]) + 1, editor.file

    def renumbered(number: int) -> int | None:
        return None if number == gone else number - 1 if number > gone else number

    def is_meant(landmark: Landmark | None) -> bool:
        where = landmark.rooms[0].where if landmark and landmark.rooms else None
        return bool(
            where
            and where.file == file
            and (is_note(file) or plain_keys(where.keys[:-1]) == plain_keys(rooms))
        )

    def in_log(argument: Argument) -> str | None:
        if argument.slot != "small" or not is_meant(argument.landmark):
            return None
        number = read_number(argument.typed) or 0
        if number == gone:
            raise InputError(
                f'{argument.file} has "{argument.word}" for room {gone} (take that out of the log first)'
            )
        return str(number - 1) if number > gone else None

    def in_prose(found: re.Match[str]) -> str:
        return found[1] + re.sub(
            "[0-9]+", lambda each: str(renumbered(int(each[0])) or "(removed)"), found[2]
        )

    logs = mended_logs(draft, in_log)
    texts = [(*rooms[:-1], "gm")]
    for at, room in enumerate(as_list(editor.get(rooms))):
        texts.append((*rooms, at, "gm"))
        old = ", ".join(map(str, as_list(value_in(room, "exits"))))
        if (new := renumbered_exits(old, renumbered)) != old:
            editor.set((*rooms, at, "exits"), new or None)
    for path in texts:
        if isinstance(text := editor.get(path), str) and (new := _MENTION.sub(in_prose, text)) != text:
            editor.set(path, new)
    editor.remove(keys)
    if isinstance(editor, TomlEditor) and editor.get(rooms) == []:
        editor.remove(rooms)
    files = {file: editor.to_bytes()}
    for name, values in logs.items():
        logger = TomlEditor(name, files.get(name) or draft.folder.files[name])
        logger.update(values)
        files[name] = logger.to_bytes()
    return files
