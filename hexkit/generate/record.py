"""The record of what was generated, by which a reroll tells hexkit's words from the GM's.

It only grows, so it stays true when an edit is undone.
"""

import textwrap
from collections.abc import Iterable, Mapping
from hashlib import blake2b
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from hexkit.campaign.toml.files import read_toml
from hexkit.campaign.toml.nested import texts_in
from hexkit.campaign.writing.new_toml import Inline, comment_text, document_text
from hexkit.core.problems import Problems
from hexkit.generate.library import OWN_FOLDER
from hexkit.generate.plan import PlannedPlace

RECORD_FILE = f"{OWN_FOLDER}/record.toml"
PROSE = ("players", "gm")


class GeneratorRecord(Struct):
    texts: str = ""  # the digest of each
    facts: dict[str, str] = field(default_factory=dict)
    places: dict[str, dict[str, str]] = field(default_factory=dict)  # its kind and kept facts, by outline

    @staticmethod
    def read(root: Path) -> tuple["GeneratorRecord", bytes | None]:
        if not (root / RECORD_FILE).exists():
            return GeneratorRecord(), None
        problems, data = Problems(), (root / RECORD_FILE).read_bytes()
        record = read_toml(RECORD_FILE, data, GeneratorRecord, problems)
        problems.raise_errors()
        return record or GeneratorRecord(), data

    def has(self, text: str) -> bool:
        """Whether the generator wrote it."""
        return _digest(text) in self.texts

    def add(self, places: Iterable[PlannedPlace], values: Any) -> None:
        for place in places:
            people = {"people": "|".join(place.people)} if place.people else {}
            self.places[outline({"name": place.name, **place.keys})] = {
                "kind": place.kind,
                **place.kept,
                **people,
            }
        prose = filter(_is_prose, texts_in(values).values())
        self.texts = " ".join(sorted({*self.texts.split(), *map(_digest, prose)}))

    def text(self) -> str:
        document = {
            "texts": textwrap.fill(self.texts, 99) + "\n",
            "facts": self.facts,
            "places": {key: Inline(keys) for key, keys in self.places.items()},
        }
        return comment_text("Kept by hexkit, for `hexkit stock --again`.") + document_text(document)


def _digest(text: str) -> str:
    """Line breaks do not count."""
    return blake2b(" ".join(text.split()).encode(), digest_size=5).hexdigest()


def outline(entry: Mapping[str, Any]) -> str:
    """The digest of a landmark without its prose, in which another's reroll may change a link."""
    rooms = [outline(room) for room in entry.get("rooms", ())]
    keys = (key if key in (*PROSE, "rooms") else f"{key}={entry[key]}" for key in sorted(entry))
    return _digest(" ".join([*keys, *rooms]))


def _is_prose(text: str) -> bool:
    return " " in text or text.endswith((".", "]"))
