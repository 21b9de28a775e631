"""Runs an import, into a new folder or a campaign, and gives the summary to show."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from hexkit.campaign.folder import read_folder
from hexkit.campaign.geography import Geography
from hexkit.campaign.reading.campaign import load_campaign
from hexkit.campaign.writing.new_folder import require_empty, write_new_folder
from hexkit.campaign.writing.saving import save
from hexkit.core import limits
from hexkit.core.hexes import MAIN
from hexkit.core.names import fold, listing, slug, unique_slugs
from hexkit.core.problems import InputError, InvalidInput, Problem, Problems
from hexkit.importers.adding import Addition
from hexkit.importers.merging.merge import merge
from hexkit.importers.players_text import mark_players_text
from hexkit.importers.reading import FileReading, Run, too_large
from hexkit.importers.sources import read_sources
from hexkit.importers.summary import summary
from hexkit.importers.writing import NOTES_FILE, campaign_files, notes_text
from hexkit.play.game import open_game

_UNCHANGED = "nothing was added, and the campaign is as it was"


def import_campaign(
    paths: Sequence[Path], folder: Path, rules: str, seed: str, players: Sequence[str] = (), map: str = ""
) -> list[str]:
    require_empty(folder)
    readings = _read(paths, players, map)
    groups = _by_map(readings)
    if "" in groups and len(groups) > 1 and not any(reading.terrain for reading in groups[""]):
        keys = groups.pop("")
        groups[next(iter(groups))] += keys
    if not groups:
        raise InputError("there are no hexes here to make a map of (add a map or a key, or use --into)")
    titles = sorted(groups, key=bool)
    names = unique_slugs([MAIN, *(_map_name(title) for title in titles[1:])])
    maps = [merge(groups[title], name, title) for name, title in zip(names, titles, strict=True)]
    texts = campaign_files(maps, _title(folder), rules, seed) | {NOTES_FILE: notes_text(readings)}
    files = {name: text.encode() for name, text in texts.items() if text}
    for reading in readings:
        for name, data in reading.copies.items():
            if files.setdefault(name, data) != data:
                raise InputError(f"two files would both be {name} (rename one of them)")
    if sum(len(data) for data in files.values()) > limits.INPUT_BYTES:
        raise too_large()  # it would not build
    write_new_folder(folder, files)
    lines = list(summary(maps, readings, NOTES_FILE))
    if any(reading.copies for reading in readings):  # which no reader here has checked
        try:
            open_game(read_folder(folder))
        except InvalidInput as error:
            lines += "\nTo mend before it will build:", *(f"  {problem}" for problem in error.problems)
    return lines


def import_into(
    paths: Sequence[Path], campaign: Path, players: Sequence[str] = (), map: str = ""
) -> list[str]:
    """After a clash, or if the campaign would not then load, nothing is changed."""
    folder, problems = read_folder(campaign), Problems()
    _, land = load_campaign(folder, problems)
    problems.raise_errors()
    readings = _read(paths, players, map)
    names = {
        fold(called): name for name, each in land.maps.items() for called in (name, each.title) if called
    }
    groups = _by_map(readings, {"": MAIN, **names})
    maps = [
        merge(group, title, standing=_standing(land, title))
        if title in land.maps
        else merge(group, _map_name(title), title)
        for title, group in groups.items()
    ]
    addition = Addition(folder, land, problems)
    addition.add_maps(maps, f"key/{slug(paths[0].stem)}.toml")
    for reading in readings:
        for name, data in reading.copies.items():
            addition.add_file(name, data)
    notes = notes_text(readings)
    notes_file = addition.files.add_numbered(NOTES_FILE, notes.encode()) if notes else ""
    try:
        problems.raise_errors()
        changes = addition.files.changes()
        save(folder.root, changes, check=lambda: open_game(read_folder(campaign)))
    except InvalidInput as error:
        raise InvalidInput([*error.errors, Problem(str(campaign), 0, "error", _UNCHANGED)]) from error
    lines = list(summary(maps, readings, notes_file, land.maps))
    return [
        *lines,
        f"\nWrote {listing(changes, most=8)}." if changes else "\nThe campaign has all of this already.",
    ]


def _read(paths: Sequence[Path], players: Sequence[str], map: str) -> list[FileReading]:
    readings = read_sources(paths)
    mark_players_text(readings, players)
    for reading in readings:
        reading.map = reading.map or map
    return readings


def _by_map(readings: list[FileReading], names: dict[str, str] | None = None) -> dict[str, list[FileReading]]:
    """By title; or by name, for the maps that a campaign has."""
    groups = defaultdict(list)
    for reading in readings:
        if reading.terrain or reading.entries:
            known = names or {}
            name = known.get(fold(reading.map)) or known.get(_map_name(reading.map), reading.map)
            groups[name].append(reading)
    return groups


def _map_name(title: str) -> str:
    return slug(title) if slug(title)[0].isalpha() else f"map-{slug(title)}"


def _standing(land: Geography, name: str) -> FileReading:
    """One of the campaign's maps, as if it were a file to merge with."""
    reading = FileReading("the campaign", "", land.maps[name].layout)
    reading.terrain = {hex._replace(map=MAIN): land.cells[hex].terrain.name for hex in land.maps[name].hexes}
    for step, kinds in land.path_kinds.items():
        if step[0].map == name:
            reading.runs += (Run(kind, tuple(hex._replace(map=MAIN) for hex in step)) for kind in kinds)
    reading.names = [
        name for each in land.landmarks() for name in (each.name, each.public_name, *each.link_names)
    ]
    reading.names += land.regions
    return reading


def _title(folder: Path) -> str:
    """Players read the title, so it comes from the folder that the GM names, and not from the files."""
    name = folder.resolve().name.encode(errors="replace").decode()
    words = name.replace("_", " ").replace("-", " ").split()
    return " ".join(word[0].upper() + word[1:] for word in words) or "Untitled"
