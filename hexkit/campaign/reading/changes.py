"""Reads [change] entries, from the campaign and from sessions."""

from collections.abc import Iterator, Mapping
from typing import Any

from hexkit.campaign.model import Amendment, NamedChange
from hexkit.campaign.places import Landmark
from hexkit.campaign.reading.key import KeyReader
from hexkit.campaign.reading.maps import Atlas
from hexkit.campaign.reading.party import session_number
from hexkit.campaign.reading.subjects import subject_fields
from hexkit.campaign.schema.changes import ChangeEntry, HexChange, LandmarkChange, RegionChange
from hexkit.campaign.subjects import Subject, SubjectKind, Subjects
from hexkit.core.names import closest, fold
from hexkit.core.problems import Problems, Where

_AMENDABLE: dict[SubjectKind, str] = {
    "faction": "hexes",
    "person": "at",
}  # with the key that places a new one


def read_changes(
    files: Mapping[str, Mapping[str, ChangeEntry]],
    subjects: Subjects,
    atlas: Atlas,
    key: KeyReader,
    problems: Problems,
) -> dict[str, NamedChange]:
    changes: dict[str, NamedChange] = {}
    for file, entries in files.items():
        session = session_number(file) if file.casefold().startswith("sessions/") else None
        for name, entry in entries.items():
            where = Where(file, ("change", name))
            if first := changes.get(fold(name)):
                problems.defined_twice(f'the change "{name}"', where, first.where, "rename one")
                continue
            hexes: list[Amendment] = []
            landmarks: list[Landmark] = []
            for number, stated in entry.hex.items():
                own = where.at("hex", number)
                stated = HexChange(gm=stated) if isinstance(stated, str) else stated
                if hex := atlas.hex(number, own):
                    hexes.append(_hex(str(hex), stated, own, key))
                    landmarks += key.landmarks(hex, stated.landmarks, own)
            of_subjects = [
                Amendment(kind, typed, subject_fields(each, own, atlas), own)
                for kind in _AMENDABLE
                for typed, each in getattr(entry, kind).items()
                for own in [where.at(kind, typed)]
            ]
            newcomers = tuple(_newcomers(of_subjects, subjects, problems))
            amendments = (
                *(each for each in hexes if each.fields),
                *_regions(entry.region, where, atlas, key),
                *_landmarks(entry.landmark, where, key),
                *of_subjects,
            )
            changes[fold(name)] = NamedChange(
                name, where, session, entry.gm, entry.log, amendments, tuple(landmarks), newcomers
            )
    return changes


def _newcomers(amendments: list[Amendment], subjects: Subjects, problems: Problems) -> Iterator[Subject]:
    """It takes a place and a text to make one, so that a misspelt name is seldom taken for a new one."""
    for kind, place in _AMENDABLE.items():
        for each in (each for each in amendments if each.kind == kind and not subjects.named(each.name)):
            if place in each.fields and each.fields.keys() & {"gm", "players"}:
                names = problems.worth_suggesting(other.name for other in subjects if other.kind == kind)
                if meant := closest(each.name, names, cutoff=0.85):
                    problems.warn(each.where, f'"{each.name}" is a new {kind} (did you mean "{meant}"?)')
                yield Subject(kind, " ".join(each.name.split()), each.where, each.fields.get("alias", ""))


def _stated(entry: object, *keys: str) -> dict[str, Any]:
    return {key: value for key in keys if (value := getattr(entry, key)) is not None}


def _hex(number: str, entry: HexChange, where: Where, key: KeyReader) -> Amendment:
    fields = _stated(entry, "name", "gm", "players", "safe", "fixed") | key.settings(entry, where)
    if entry.terrain is not None:
        fields["terrain"] = key.terrains.find(entry.terrain, where.at("terrain"))
    return Amendment("hex", number, fields, where)


def _regions(
    entries: Mapping[str, RegionChange], change: Where, atlas: Atlas, key: KeyReader
) -> Iterator[Amendment]:
    for name, entry in entries.items():
        where = change.at("region", name)
        fields = _stated(entry, "gm", "players") | key.settings(entry, where)
        if entry.hexes is not None:
            fields["hexes"] = atlas.area(entry.hexes, where.at("hexes"))
        yield Amendment("region", name, fields, where)


def _landmarks(entries: Mapping[str, LandmarkChange], change: Where, key: KeyReader) -> Iterator[Amendment]:
    for name, entry in entries.items():
        where = change.at("landmark", name)
        fields = _stated(entry, "gm", "players", "visibility", "height", "destroyed")
        fields |= {each: " ".join(text.split()) for each, text in _stated(entry, "name", "alias").items()}
        if fields.get("name") == "":
            del fields["name"]
        if entry.icon is not None:
            fields["icon"] = key.icon(entry.icon, where.at("icon"))
        if entry.rooms is not None:
            fields["rooms"] = key.rooms(entry.rooms, where)
        yield Amendment("landmark", name, fields, where)
