"""Sorts all that the files say of one hex into its own text and its landmarks."""

from collections import Counter

from msgspec.structs import replace

from hexkit.core.hexes import Hex
from hexkit.core.names import fold
from hexkit.importers.merging.land import says_the_same
from hexkit.importers.reading import ImportedEntry, ImportedText
from hexkit.importers.vocabulary import NamedTerrain


def text_and_landmarks(
    hex: Hex, entries: list[ImportedEntry], terrain: NamedTerrain
) -> tuple[list[ImportedText], list[ImportedEntry]]:
    """The rows of keys come first in `entries`. Each landmark gets a name that no other in the hex has."""
    texts: list[ImportedText] = []
    places: dict[str, ImportedEntry] = {}
    uses: Counter[str] = Counter()
    rows = sum(entry.is_row and (bool(entry.name) or _describes(entry)) for entry in entries)
    for entry in entries:
        name = entry.name
        if not name and rows > 1 and _describes(entry):
            uses[""] += 1
            name = f"Site {hex.number}-{uses['']}"
        same = places.get(fold(name))
        if not same and rows == len(places) == 1 and name and fold(name) == fold(entry.kind):
            (same,) = places.values()  # the map's nameless village is the one place that the key has here
            entry = replace(entry, texts=(ImportedText(entry.kind, label="On the map"), *entry.texts))
        if not name:
            texts += entry.texts
        elif same and not (_describes(entry) and _describes(same)):
            merged = replace(same, texts=same.texts + entry.texts, kind=same.kind or entry.kind)
            places[fold(same.name)] = merged
        else:
            while fold(name) in places:
                uses[fold(entry.name)] += 1
                name = f"{entry.name or 'Site'} ({uses[fold(entry.name)] + 1})"
            places[fold(name)] = replace(entry, name=name)
    typed = {fold(entry.terrain): entry.terrain for entry in entries if entry.terrain}
    texts += (
        ImportedText(text, label="Terrain") for text in typed.values() if not says_the_same(text, terrain)
    )
    return texts, list(places.values())


def _describes(entry: ImportedEntry) -> bool:
    return entry.is_row and any(
        text.words.strip() and (text.for_players or not text.label) for text in entry.texts
    )
