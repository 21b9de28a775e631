"""Renames a thing, and mends every link, log, table row and key that names it."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

from msgspec.structs import replace

from hexkit.campaign.folder import is_note, is_toml
from hexkit.campaign.hex_names import home_map
from hexkit.campaign.links import Directory
from hexkit.campaign.notes import HEX
from hexkit.campaign.notes.note import stem_of
from hexkit.campaign.places import Landmark
from hexkit.campaign.reading.terrain import built_in
from hexkit.campaign.spellings import either_number, named_keys, plain_key
from hexkit.campaign.toml.nested import values_in
from hexkit.campaign.writing.editor import TomlEditor
from hexkit.campaign.writing.note_editor import NoteEditor
from hexkit.campaign.writing.text_editor import TextEditor
from hexkit.core.hexes import Hex, parse_hex
from hexkit.core.markdown.links import Link, find_links
from hexkit.core.names import fold
from hexkit.core.problems import InputError, Keys, Where
from hexkit.core.tables import Table
from hexkit.render.theme import is_portable
from hexkit.serve.edit.documents import follow
from hexkit.serve.edit.draft import Draft
from hexkit.serve.edit.logged import Argument, mended_logs, name_pattern
from hexkit.serve.edit.references import MEMBER, kind_of_keys, kinds_logged_in, kinds_named_by
from hexkit.serve.edit.things import LANDMARK, Thing

_FORBIDDEN = re.compile(r'[\[\]|"“”]')
_PARTYS_OWN = (MEMBER, "supplies")  # the kinds whose names hold only within one party


def rename(draft: Draft, thing: Thing, old: str, typed: str, key: str = "name") -> dict[str, bytes | None]:
    """`key` is `name` or `alias`, and `old` is what it was. What used an alias that goes takes the name."""
    typed = " ".join(typed.split())
    name = typed or (thing.name if key == "alias" else "")
    if not name or _FORBIDDEN.search(name) or parse_hex(name):
        raise InputError('a name cannot be empty or a hex number, nor hold [ ] | or " (choose another)')
    if thing.kind == "terrain" and either_number(old, built_in()):
        raise InputError(f"{old} is built in, and keeps its name (add a new terrain that is like it)")
    rivals = draft.at_hex(thing.hex) if thing.hex else draft.things(thing.kind)
    if any(each != thing and fold(each.name) == fold(name) for each in rivals):
        raise name_taken(name)
    if broken := [each for each in draft.files if is_toml(each) and draft.contents(each).document is None]:
        raise InputError(f"{broken[0]} cannot be read, so the names in it cannot be mended (mend it first)")
    renaming = _Renaming(draft, thing, old, name, (key, typed or None))
    mended = renaming.done()
    # A roll table may take its name, or a part of it, from the file that holds it.
    if tables := _tables_in(draft, thing.file) if renaming.new_file != thing.file else []:
        pairs, mended = zip(tables, _tables_in(mended, renaming.new_file), strict=False), draft
        for was, now in pairs:
            if was != now and (thing.kind, fold(old)) != ("tables", fold(was)):
                table = Thing("tables", was, draft.folder.campaign_file, ())
                mended = _Renaming(mended, table, was, now, ("name", now)).done()
        mended = _Renaming(mended, thing, old, name, (key, typed or None)).done()
    before, after = draft.folder.files, mended.folder.files
    return {file: after.get(file) for file in before | after if after.get(file) != before.get(file)}


def name_taken(name: str) -> InputError:
    return InputError(f'there is already a "{name}" (choose another name)')


def _tables_in(draft: Draft, file: str) -> list[str]:
    return [table.name for table in draft.loaded[0].tables.values() if table.where.file == file]


class _Renaming:
    def __init__(self, draft: Draft, thing: Thing, old: str, new: str, own: tuple[str, str | None]) -> None:
        """`own` is the thing's key that changes, and its new value."""
        self._draft, self._thing, self._old, self._new = draft, thing, old, new
        self._key, self._value = own
        self._directory = Directory(*draft.loaded)
        self._pattern = name_pattern(old)
        self.new_file = self._new_file()
        self._parties = {each.where.file: each.party for each in draft.loaded[0].sessions}
        self._party = self._party_at(thing.file, thing.path) if thing.kind in _PARTYS_OWN else ""
        self._logs = mended_logs(draft, self._in_log)
        self._row_lines = {
            (row.where.file, row.where.line)
            for table in draft.loaded[0].tables.values()
            for row in table.rows
        }

    def _party_at(self, file: str, path: Sequence[object]) -> str:
        """Whose roster or session that place is in; empty for any other."""
        is_roster = len(path) > 1 and plain_key(str(path[0])) == "parties"
        return fold(str(path[1]) if is_roster else self._parties.get(file, ""))

    def _with_hex_if_shared(self) -> str:
        """What names a landmark beyond doubt."""
        namesake = self._draft.named(LANDMARK, self._new) if self._thing.kind == LANDMARK else None
        return self._new if namesake in (None, self._thing) else f"{self._thing.hex} {self._new}"

    def _in_log(self, argument: Argument) -> str | None:
        kind, meant = self._thing.kind, argument.landmark
        if kind not in kinds_logged_in(argument.slot):
            return None
        if kind == LANDMARK and meant and meant.hex != self._thing.hex:
            return None
        if fold(argument.typed) == fold(self._old):
            return f'"{self._with_hex_if_shared()}"'
        number, _, name = argument.typed.partition(" ")
        is_numbered = kind == LANDMARK and parse_hex(number, argument.home) == self._thing.hex
        return f'"{number} {self._new}"' if is_numbered and fold(name) == fold(self._old) else None

    def _new_file(self) -> str:
        """A note or a table that is named by its file takes its new name there too."""
        file = PurePosixPath(self._thing.file)
        if is_toml(self._thing.file) or self._key == "alias":
            return self._thing.file
        stem = self._pattern.sub(lambda _: self._new, file.stem, count=1)
        new = f"{file.parent}/{stem}{file.suffix}"
        taken = {each.casefold() for each in self._draft.folder.files}
        if new.casefold() not in taken and is_portable(stem) and not re.search(r"[/#^]|^[.~]", stem):
            return new
        if self._thing.kind == "tables":
            raise InputError(f'no file can be called "{stem}{file.suffix}" here (choose another name)')
        return self._thing.file

    def done(self) -> Draft:
        folder, own = self._draft.folder, set(self._draft.files)
        files = {
            self.new_file if file == self._thing.file else file: self._mended(file) if file in own else data
            for file, data in folder.files.items()
        }
        return Draft(replace(folder, files=files), self._draft)

    def _mended(self, file: str) -> bytes:
        data = self._draft.folder.files[file]
        if is_toml(file):
            return self._mended_toml(file, data)
        editor = NoteEditor(file, data) if is_note(file) else TextEditor(file, data)
        if file != self._thing.file and not (self._pattern.search(editor.text) or "%20" in editor.text):
            return data
        if isinstance(editor, NoteEditor):
            for key in "table", "hazards", "weather", "terrain", "at", "faction":
                if (new := self._reference((key,), editor.get((key,), ""), file)) is not None:
                    editor.set((key,), new)
        editor.text = self._note(editor.text, file) if is_note(file) else self._rows(editor.text, file)
        if file == self._thing.file and isinstance(editor, NoteEditor):
            editor.file = self.new_file
            editor.set((self._key,), self._value)
        return editor.to_bytes()

    def _note(self, text: str, file: str) -> str:
        lines = enumerate(self._links(text, file).split("\n"), 1)
        return "\n".join(
            self._named_in(line, file) if (file, at) in self._row_lines else line for at, line in lines
        )

    def _mended_toml(self, file: str, data: bytes) -> bytes:
        document, thing = self._draft.contents(file).document, self._thing
        values: dict[Keys, Any] = {}
        renames = []
        for path, value in values_in(document):
            if self._party and self._party_at(file, path) not in ("", self._party):
                continue
            if isinstance(value, dict):
                if kind_of_keys(path) == thing.kind != HEX:
                    named = ((key, self._renamed(key, file)) for key in value)
                    renames += [((*path, key), new) for key, new in named if new]
            elif isinstance(value, str) and self._pattern.search(value):
                values[path] = self._text(path, value, file)
        if file == thing.file and (thing.kind in (LANDMARK, HEX) or self._key == "alias"):
            values[follow(document, (*thing.path, self._key))[0]] = self._value
        if not values and not renames:
            return data
        editor = TomlEditor(file, data)
        editor.update(values)
        for path, new in renames:
            editor.rename(path, new)
        return editor.to_bytes()

    def _text(self, path: Keys, text: str, file: str) -> str:
        keys = named_keys(path)
        if (named := self._reference(path, text, file)) is not None:
            return named
        if keys[0] == "tables" or keys[-1] == "loot":
            return self._rows(text, file)
        if keys[-1] == "grid" and self._thing.kind == "terrain":
            return self._pattern.sub(lambda _: self._new.replace(" ", "-"), text)
        return self._links(self._logs.get(file, {}).get(path, text), file)

    def _reference(self, path: Keys, text: str, file: str) -> str | None:
        return self._renamed(text, file) if self._thing.kind in kinds_named_by(path) else None

    def _renamed(self, typed: str, file: str) -> str | None:
        """What to write instead, if this is the thing's name."""
        if self._thing.kind != LANDMARK:
            return self._new if fold(typed) == fold(self._old) else None
        if not self._is_named_by(typed, file) or not self._pattern.search(typed):
            return None
        return self._with_hex_if_shared() if fold(typed) == fold(self._old) else self._swap(typed)

    def _swap(self, text: str) -> str:
        return self._pattern.sub(lambda _: self._new, text, count=1)

    def _is_named_by(self, typed: str, file: str) -> bool:
        thing = self._thing
        first = next(iter(self._directory.candidates(typed, Where(file))), None)
        if isinstance(first, Hex):
            return thing.kind == HEX and first == thing.hex and not parse_hex(typed, home_map(file))
        kind = (
            "tables" if isinstance(first, Table) else getattr(first, "kind", type(first).__name__.casefold())
        )
        is_here = not isinstance(first, Landmark) or first.hex == thing.hex
        return kind == thing.kind and is_here and fold(getattr(first, "name", "")) == fold(thing.name)

    def _links(self, text: str, file: str) -> str:
        for link in reversed(find_links(text)):
            if written := self._link(link, text[link.start : link.end], file):
                text = text[: link.start] + written + text[link.end :]
        return text

    def _link(self, link: Link, written: str, file: str) -> str | None:
        target = link.target.partition("#")[0].strip()
        stems = stem_of(self._thing.file), stem_of(self.new_file)
        last = target.rpartition("/")[2].removesuffix(".md")
        by_file = is_note(self._thing.file) and fold(last) == fold(stems[0])
        if link.kind == "path":
            return written.replace(quote(stems[0]), quote(stems[1])).replace(*stems) if by_file else None
        if link.kind == "picture":
            return None
        if by_file and is_note(file):
            new = target.replace(last, stems[1])
        elif self._pattern.search(target) and (by_file or self._is_named_by(target, file)):
            new = self._with_hex_if_shared() if fold(target) == fold(self._old) else self._swap(target)
        else:
            return None
        # The players get the alias for a label that is the true name, so such a label must keep up.
        _, bar, label = written.partition("|")
        if not bar and new == f"{self._thing.hex} {self._new}" != self._swap(target):
            label, bar = f"{self._new}]]", "|"
            written = written.removesuffix("]]")
        elif fold(link.label) == fold(self._old):
            label = self._swap(label)
        return written.partition("|")[0].replace(target, new, 1) + bar + label

    def _rows(self, text: str, file: str) -> str:
        return self._named_in(self._links(text, file), file)

    def _named_in(self, text: str, file: str) -> str:
        """A roll table's row names a creature in passing, and another table in brackets."""
        if self._thing.kind == "tables":
            nested = rf"(?<![\[\\])\[ *{self._pattern.pattern} *\](?![\](])"
            return re.sub(nested, lambda _: f"[{self._new}]", text, flags=re.IGNORECASE)
        if self._thing.kind == "creature":
            # The longest name wins, and what is in brackets is no creature.
            others = sorted((each.name for each in self._draft.things("creature")), key=len, reverse=True)
            any_name = "|".join((r"\[+[^\]]*\]", *(name_pattern(name).pattern for name in others)))
            return re.sub(any_name, lambda found: self._renamed(found[0], file) or found[0], text, flags=re.I)
        return text
