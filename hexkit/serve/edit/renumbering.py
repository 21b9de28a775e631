"""Moves a map's numbers on, so that it can grow past row or column 00, and mends all that names a hex."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from hexkit.campaign.folder import is_draft_session, is_note, is_toml
from hexkit.campaign.hex_names import home_map
from hexkit.campaign.notes.note import number_and_name, read_note, stem_of, with_lost_zero
from hexkit.campaign.reading.maps import HEX_TEXT
from hexkit.campaign.spellings import named_keys
from hexkit.campaign.toml.nested import values_in
from hexkit.campaign.writing.editor import TomlEditor
from hexkit.campaign.writing.note_editor import NoteEditor
from hexkit.campaign.writing.painting import move_numbers
from hexkit.campaign.writing.text_editor import TextEditor
from hexkit.core.hexes import MAIN, Hex, parse_hex
from hexkit.core.markdown.links import find_links
from hexkit.core.problems import InputError, InvalidInput, Keys, Problems
from hexkit.play.game import Game
from hexkit.play.log import quoted
from hexkit.serve.edit.draft import Draft
from hexkit.serve.edit.logged import Argument, is_log, mended_logs

# Ten keeps each hex's neighbours and last digit, and leaves room for nine more.
STEP = 10

_ANY = re.compile(rf"(?<![\w.:]){HEX_TEXT}")
_LEADING = re.compile(rf"(?:^|(?<=^\[\[)){HEX_TEXT}")
_IN_PROSE = re.compile(
    r"(?<![^\W_])(?<![0-9][.,])(?:[^\W\d][\w-]*:)?(?:[0-9]{6}|[0-9]{4})(?![^\W_]|\.\w| ?(?:h|hrs|hours)\b)"
)
_IN_LINK = re.compile(
    r"(?<![^\W_])(?:[^\W\d][\w-]*:)?(?:[0-9]{6}|[0-9]{4}|[0-9]{2,3}[.,][0-9]{2,3})(?![^\W_])"
)
_ANNOUNCED = re.compile(r"(?:\bhex(?:es)?[ _#-]*|# )$", re.IGNORECASE)
_OPENS_TARGET = re.compile(r"[\[(</] *(?:hex(?:%20|[ _#-])*)?$", re.IGNORECASE)
_LISTS = ("hexes", "roads", "trails", "rivers", "creeks", "ports")
_PROSE = ("gm", "players", "title", "loot", "stats")


class Renumbering:
    def __init__(self, draft: Draft, map: str, across: int, down: int) -> None:
        self._draft, self._map, self._by = draft, map, (across, down)
        # Numbers in text that may or may not be hexes, and logs that are not played yet.
        drafts = filter(is_draft_session, draft.folder.skipped)
        self.doubtful = dict.fromkeys(f"all in {file}" for file in drafts)

    def changes(self) -> dict[str, bytes | None]:
        """The campaign is played before and after, and must come out the same."""
        draft = self._draft
        try:
            before = _course(draft.game(), self._moved)
        except InvalidInput as error:
            raise InputError("a campaign with an error cannot be renumbered (see Problems)") from error
        logs = mended_logs(draft, self._in_log)
        files = {
            self._file_name(file): self._toml(file, logs.get(file, {})) if is_toml(file) else self._text(file)
            for file in draft.files
        }
        theme = {file: draft.folder.files[file] for file in draft.folder.under("templates")}
        try:
            after = _course(Draft(replace(draft.folder, files=files | theme)).game(), lambda hex: hex)
        except InvalidInput as error:
            raise InputError(f"nothing was renumbered, as this would have gone wrong:\n{error}") from error
        if after != before:
            raise InputError('nothing was renumbered, as a hex is typed in an odd way (write each as "0304")')
        changes: dict[str, bytes | None] = dict.fromkeys(draft.files) | files
        return {file: data for file, data in changes.items() if data != draft.folder.files.get(file)}

    def _moved(self, hex: Hex) -> Hex:
        return Hex(hex.map, hex.column + self._by[0], hex.row + self._by[1]) if hex.map == self._map else hex

    def _number(self, typed: str, home: str) -> str:
        hex = parse_hex(typed, home)
        if not hex or hex.map != self._map:
            return typed
        return "".join(typed.rpartition(":")[:2]) + self._moved(hex).number

    def _numbers(self, pattern: re.Pattern[str], text: str, home: str) -> str:
        return pattern.sub(lambda found: self._number(found[0], home), text)

    def _is_on_map(self, typed: str, home: str) -> bool:
        hex = parse_hex(typed, home)
        return bool(hex and hex.map == self._map and hex in self._draft.geography.cells)

    def _prose(self, text: str, file: str, home: str) -> str:
        """0304 is a hex, and so is `hex 1204`. A bare 1204 may be gold, and stays."""

        def bare(found: re.Match[str]) -> str:
            typed, before = found[0], found.string[max(0, found.start() - 9) : found.start()]
            if not self._is_on_map(typed, home):
                return typed
            if typed[0] == "0" or ":" in typed or _ANNOUNCED.search(before):
                return self._number(typed, home)
            self.doubtful[f"{typed} in {file}"] = None
            return typed

        def linked(found: re.Match[str]) -> str:
            if _OPENS_TARGET.search(found.string, 0, found.start()) and self._is_on_map(found[0], home):
                return self._number(found[0], home)
            return bare(found) if "|" in found.string[: found.start()] else found[0]

        pieces, done = list[str](), 0
        for link in find_links(text):
            if link.start >= done:
                written = text[link.start : link.end]
                is_of_key = link.kind != "picture" and (
                    link.kind != "path" or is_note(f"key/{link.target.partition('#')[0]}")
                )
                pieces += (
                    _IN_PROSE.sub(bare, text[done : link.start]),
                    _IN_LINK.sub(linked, written) if is_of_key else written,
                )
                done = link.end
        return "".join(pieces) + _IN_PROSE.sub(bare, text[done:])

    def _in_log(self, argument: Argument) -> str | None:
        typed, home = argument.typed, argument.home
        if argument.slot in ("hex", "place") and parse_hex(typed):
            return self._number(typed, home)
        if argument.word in ("trail", "road"):
            new = self._numbers(_ANY, typed, home)
        elif argument.word in ("note", "tell"):
            new = self._prose(typed, argument.file, home)
        else:
            new = (
                self._numbers(_LEADING, typed, home)
                if argument.landmark and argument.slot != "small"
                else typed
            )
        return quoted(new) if new != typed else None

    def _toml(self, file: str, logs: dict[Keys, str]) -> bytes:
        values, names, home = dict(logs), dict[Keys, str](), home_map(file)
        for path, value in values_in(self._draft.contents(file).document):
            keys = named_keys(path) or [""]
            if isinstance(value, dict) and keys[-1] in ("hex", "landmark"):
                renamed = ((key, self._numbers(_LEADING, key, home)) for key in value)
                names |= {(*path, key): new for key, new in renamed if new != key}
            elif isinstance(value, str) and not is_log(path):
                if keys[-1] in _LISTS or (keys[0] in ("party", "parties") and keys[-1] == "start"):
                    new = self._numbers(_ANY, value, home)
                elif keys[-1] == "at":
                    new = self._numbers(_LEADING, value, home)
                elif keys[-1] in _PROSE or keys[0] in ("tables", "specials") or keys[-2:-1] == ["hex"]:
                    new = self._prose(value, file, home)
                else:
                    continue
                values |= {path: new} if new != value else {}
        is_maps = file == self._draft.geography.maps[self._map].where.file
        if not (values or names or is_maps):
            return self._draft.folder.files[file]
        editor = TomlEditor(file, self._draft.folder.files[file])
        editor.update(values)
        editor.rename_all(names)
        if is_maps:
            move_numbers(editor, *self._by)
        return editor.to_bytes()

    def _text(self, file: str) -> bytes:
        editor = (NoteEditor if is_note(file) else TextEditor)(file, self._draft.folder.files[file])
        stated = {key: str(editor.get((key,), "")) for key in ("hex", "at", "hexes") if is_note(file)}
        start = read_note(file, editor.text, Problems()).body_start if is_note(file) else 0
        editor.text = editor.text[:start] + self._prose(editor.text[start:], file, MAIN)
        for key, old in stated.items():
            typed = with_lost_zero(old)
            if (new := self._numbers(_ANY if key == "hexes" else _LEADING, typed, MAIN)) != typed:
                editor.set((key,), new)
        return editor.to_bytes()

    def _file_name(self, file: str) -> str:
        folder, slash, name = file.rpartition("/")
        number = number_and_name(stem_of(file))[0] if is_note(file) else ""
        is_moved = self._is_on_map(number, MAIN)
        return folder + slash + name.replace(number, self._number(number, MAIN), 1) if is_moved else file


def _course(game: Game, moved: Callable[[Hex], Hex]) -> object:
    """Where everything is, and where everything happened."""
    land, played = game.geography, game.world.played
    runs = [
        *(each.hexes for each in land.paths),
        *(each.hexes for each in land.regions.values()),
        *(each.hexes for each in land.subjects),
        *land.ports,
        *([each.at] for each in land.subjects if each.at),
        *([each.start] for each in game.campaign.parties.values() if each.start),
        *(run for each in played for run in each.walks),
        *(happening.event.hexes for each in played for happening in each.happenings),
    ]
    cells = {
        moved(hex): (
            cell.terrain.name,
            cell.name,
            sorted(each.name for each in cell.landmarks),
            bool(cell.players),
        )
        for hex, cell in land.cells.items()
    }
    rows = [(row.low, row.high) for table in game.campaign.tables.values() for row in table.rows]
    return cells, sorted(rows), sorted(sorted(map(moved, run)) for run in runs), len(game.warnings)
