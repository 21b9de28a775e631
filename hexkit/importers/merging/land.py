"""Settles one map's hexes, terrain and paths."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from hexkit.campaign.reading.terrain import UNMAPPED
from hexkit.campaign.spellings import either_number, plain_key
from hexkit.core.hexes import MAIN, Hex, Layout
from hexkit.core.names import count, listing
from hexkit.importers.reading import Bounds, FileReading, Run
from hexkit.importers.vocabulary import NamedTerrain, read_terrain

_UNMAPPED = NamedTerrain(UNMAPPED, "plains")


def typed_terrain(maps: list[FileReading], keys: list[FileReading], may_grow: bool) -> dict[Hex, str]:
    """A map's word comes before a key's. With no map, the hexes are the rectangle round those of the keys.

    A map that `may_grow` gains the hexes whose terrain a key gives.
    """
    typed: dict[Hex, str] = {}
    for reading in reversed(maps):
        typed |= {hex: text for hex, text in reading.terrain.items() if _is_said(text) or hex not in typed}
    entries = [entry for reading in keys for entry in reading.entries]
    if not maps:
        bounds = Bounds("", [entry.hex for entry in entries])
        typed = {Hex(MAIN, column, row): UNMAPPED for column in bounds.columns for row in bounds.rows}
        typed |= {entry.hex: "" for entry in entries}
    for entry in entries:
        if (
            (may_grow or entry.hex in typed)
            and not _is_said(typed.get(entry.hex, ""))
            and read_terrain(entry.terrain)
        ):
            typed[entry.hex] = entry.terrain
    return typed


def _is_said(terrain: str) -> bool:
    return terrain not in ("", UNMAPPED)


def settle_terrain(
    typed: Mapping[Hex, str], known: Mapping[str, NamedTerrain], layout: Layout, guesses: list[str]
) -> dict[Hex, NamedTerrain]:
    """A hex that names no terrain takes that of the land round it, so that it does not stand out."""
    # `Dead Forest` and `dead forests` are one terrain.
    spellings = {plain_key(each.name): each for each in known.values()}
    grounds = {**known, UNMAPPED: _UNMAPPED}
    for text in dict.fromkeys(typed.values()):
        if text not in grounds and (found := read_terrain(text)):
            key = either_number(found.name, spellings) or plain_key(found.name)
            grounds[text] = spellings.setdefault(key, found)
    stated = {hex: grounds[text] for hex, text in typed.items() if text in grounds}
    settled, borrowed = dict(stated), []
    for hex in sorted(typed.keys() - stated.keys()):
        near = (stated.get(other, _UNMAPPED) for other in layout.neighbours(hex))
        land = Counter(each for each in near if each != _UNMAPPED and "water" not in (each.name, each.like))
        settled[hex] = land.most_common(1)[0][0] if land else _UNMAPPED
        if land:
            borrowed.append(hex)
    guesses += _terrain_guesses(grounds)
    if borrowed:
        guesses.append(f"Terrain taken from the neighbours, as none is given: {listing(borrowed, most=8)}.")
    if blank := sum(each == _UNMAPPED for each in settled.values()):
        guesses.append(
            f'"{UNMAPPED}" fills {count(blank, "hex", "hexes")} with no terrain, and counts as plains.'
        )
    return settled


def _terrain_guesses(grounds: Mapping[str, NamedTerrain]) -> Iterator[str]:
    renamed = [
        f'"{text[:30]}" as {found.name}'
        for text, found in grounds.items()
        if not found.like and not says_the_same(text, found)
    ]
    own = dict.fromkeys(
        f"{found.name} (like {found.like})" for found in grounds.values() if found.like and found != _UNMAPPED
    )
    if renamed:
        yield f"Terrain read: {listing(renamed, most=20)}."
    if own:
        yield f"New terrain, whose names players will read: {listing(own, most=20)}."


def says_the_same(text: str, found: NamedTerrain) -> bool:
    return bool(either_number(text.rstrip("."), {plain_key(found.name)}))


def clip_runs(runs: Iterable[Run], land: Mapping[Hex, object], earlier: Iterable[Run]) -> list[Run]:
    """Without the steps that leave the map, or that an earlier path of the kind has made."""
    made = {(run.kind, min(step), max(step)) for run in earlier for step in pairwise(run.hexes)}
    clipped = []
    for run in runs:
        stretches: list[list[Hex]] = []
        for start, end in pairwise(run.hexes):
            if (
                start in land
                and end in land
                and (step := (run.kind, min(start, end), max(start, end))) not in made
            ):
                made.add(step)
                if not stretches or stretches[-1][-1] != start:
                    stretches.append([start])
                stretches[-1].append(end)
        clipped += [Run(run.kind, tuple(hexes)) for hexes in stretches]
    return clipped
