"""The campaign's files as they are at one moment. Unlike a Game, it stands in spite of errors."""

import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from hexkit.campaign.folder import Folder, is_note, read_folder
from hexkit.campaign.geography import Geography
from hexkit.campaign.model import Campaign
from hexkit.campaign.notes import HEX
from hexkit.campaign.reading.campaign import load_campaign
from hexkit.campaign.writing.section_editor import section_editor
from hexkit.core.hexes import Hex
from hexkit.core.names import fold
from hexkit.core.problems import InputError, InvalidInput, Problems
from hexkit.play.game import Game, played
from hexkit.play.state import BeforeWord
from hexkit.rules.reading import read_rules
from hexkit.rules.rule_set import RuleSet
from hexkit.serve.edit.documents import Editor, editor_for, follow, value_in
from hexkit.serve.edit.schemas import Schema, any_rules_schema, kind_of_file, rules_schema
from hexkit.serve.edit.things import Contents, Thing, read_document, things_in
from hexkit.serve.workbench.state import Workbench

_latest: WeakKeyDictionary[Workbench, "Draft"] = WeakKeyDictionary()


def draft_of(bench: Workbench, folder: Folder | None = None) -> "Draft":
    """Files that have not changed since the last draft are not read again."""
    folder, last = folder or read_folder(bench.campaign), _latest.get(bench)
    if last is None or last.folder != folder:
        last = _latest[bench] = Draft(folder, last)
    return last


class Draft:
    def __init__(self, folder: Folder, earlier: "Draft | None" = None) -> None:
        self.folder = folder
        known = earlier._contents if earlier else {}
        self._contents: dict[str, Contents] = {
            file: each for file, each in [*known.items()] if folder.files.get(file) == each.data
        }
        self._schemas: dict[str, Schema] = {}
        self._unreported = Problems()  # the preview reports them
        # A page asks several things at once, and each needs the same work done.
        self._reading, self._loading = threading.Lock(), threading.Lock()

    def contents(self, file: str) -> Contents:
        with self._reading:
            if file not in self._contents:
                if file not in self.folder.files:
                    raise InputError(f"the campaign has no {file}")
                data = self.folder.files[file]
                document = read_document(file, data)
                things = things_in(file, data, document, any_rules_schema(kind_of_file(self.folder, file)))
                self._contents[file] = Contents(data, document, tuple(things))
            return self._contents[file]

    def setting(self, key: str) -> str:
        return str(value_in(self.contents(self.folder.campaign_file).document, key) or "")

    def schema(self, file: str = "") -> Schema:
        """Of campaign.toml, or of another file."""
        kind = kind_of_file(self.folder, file) if file else "campaign"
        if kind not in self._schemas:
            self._schemas[kind] = rules_schema(kind, self.rules) if self.rules else any_rules_schema(kind)
        return self._schemas[kind]

    @cached_property
    def rules(self) -> RuleSet | None:
        try:
            return read_rules(*self.loaded, self.folder.files, self._unreported)
        except InputError:
            return None

    @property
    def files(self) -> list[str]:
        theme = set(self.folder.under("templates"))
        return [file for file in self.folder.files if file not in theme]

    @cached_property
    def by_kind(self) -> dict[str, list[Thing]]:
        kinds = defaultdict(list)
        for file in self.files:
            for thing in self.contents(file).things:
                kinds[thing.kind].append(thing)
        return dict(kinds)

    def things(self, *kinds: str) -> Iterator[Thing]:
        return (thing for kind in kinds or self.by_kind for thing in self.by_kind.get(kind, ()))

    def named(self, kind: str, name: str) -> Thing | None:
        return next((thing for thing in self.things(kind) if fold(thing.name) == fold(name)), None)

    def at_hex(self, hex: Hex) -> list[Thing]:
        return [thing for thing in self.things("hex", "landmark") if thing.hex == hex]

    def editor(self, file: str, path: Sequence[object] = ()) -> Editor:
        """For changes at or under the path."""
        document, top = self.contents(file).document if file in self.folder.files else None, path[:1]
        keys = tuple(map(str, path[: 2 if top == (HEX,) else 1]))
        if document and top in ((HEX,), ("map",)) and (table := follow(document, keys)[1]):
            return section_editor(file, self.folder.files[file], keys, table)
        return editor_for(self.folder, file, path)

    def value(self, thing: Thing, key: str) -> Any:
        if is_note(thing.file):
            return editor_for(self.folder, thing.file).get((key,))
        return follow(self.contents(thing.file).document, (*thing.path, key))[1]

    @property
    def loaded(self) -> tuple[Campaign, Geography]:
        """The world before session 1, with a stand-in for each bad value."""
        with self._loading:
            if isinstance(self._loaded, InvalidInput):
                first = self._loaded.errors[0]
                raise InputError(f"{first}\nThe map can be drawn again once that is mended, under Problems.")
            return self._loaded

    @property
    def geography(self) -> Geography:
        return self.loaded[1]

    def game(self, before_word: BeforeWord | None = None) -> Game:
        """Raises InvalidInput if the campaign has an error."""
        campaign, geography = self.loaded
        return played(
            self.folder, campaign, geography.copy(), self._unreported.copy(), before_word=before_word
        )

    @cached_property
    def _loaded(self) -> tuple[Campaign, Geography] | InvalidInput:
        try:
            return load_campaign(self.folder, self._unreported)
        except InvalidInput as error:
            return error
