"""Reads [person], [faction] and [lore] entries, and the notes of those types."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec.structs import asdict, replace

from hexkit.campaign.folder import is_note
from hexkit.campaign.geography import Geography
from hexkit.campaign.hex_names import home_map
from hexkit.campaign.notes import NoteEntry
from hexkit.campaign.reading.maps import Atlas
from hexkit.campaign.schema import Entry
from hexkit.campaign.schema.files import KeyFile
from hexkit.campaign.subjects import SUBJECT_KINDS, Subject, SubjectKind
from hexkit.core.names import fold
from hexkit.core.problems import InputError, Problems, Where

_NAMING = ("at", "faction")  # the keys that name something else


def read_subjects(
    files: Mapping[str, KeyFile],
    notes: Iterable[NoteEntry],
    geography: Geography,
    atlas: Atlas,
    problems: Problems,
) -> None:
    """Puts them in the Geography."""
    stated: dict[str, tuple[Subject, dict[str, Any]]] = {}
    for kind, name, entry, where in _entries(files, notes):
        subject = Subject(kind, " ".join(name.split()), where)
        if not subject.name:
            problems.error(where, f'the name is empty (write it like [{kind}."Its name"])')
        elif fold(name) in stated:
            problems.defined_twice(f'the name "{name}"', where, stated[fold(name)][0].where, "rename one")
        else:
            fields = subject_fields(entry, where, atlas)
            stated[fold(name)] = subject, fields
            geography.subjects.put(replace(subject, **_without_names(fields)))
            if kind == "lore" and not fields["players"].strip():
                fix = "add a > [!players] callout" if is_note(where.file) else 'add players = "..."'
                problems.warn(where, f'"{subject.name}" has nothing for the players to hear ({fix})')
    for subject, fields in stated.values():
        for name in (name for name in _NAMING if name in fields):
            try:
                found = looked_up({name: fields[name]}, subject.where, geography, problems)
                geography.subjects.put(replace(geography.subjects[subject.id], **found))
            except InputError as error:
                # A vault links to notes that are yet to be written.
                report = problems.warn if is_note(subject.where.file) else problems.error
                report(subject.where.at(name), str(error))


def _entries(
    files: Mapping[str, KeyFile], notes: Iterable[NoteEntry]
) -> Iterator[tuple[SubjectKind, str, Entry, Where]]:
    of_type = [each for each in notes if each.kind in SUBJECT_KINDS]
    for kind in SUBJECT_KINDS:
        for file, document in files.items():
            for name, entry in getattr(document, kind).items():
                yield kind, name, entry, Where(file, (kind, name))
        yield from ((kind, each.key, each.entry, each.note.where) for each in of_type if each.kind == kind)


def subject_fields(entry: Entry, where: Where, atlas: Atlas) -> dict[str, Any]:
    """Those that the entry states. `at` and `faction` are still as typed."""
    fields = {key: value for key, value in asdict(entry).items() if value is not None}
    if "alias" in fields:
        fields["alias"] = " ".join(fields["alias"].split())
    if "link_names" in fields:
        fields["link_names"] = tuple(fields["link_names"])
    if "hexes" in fields:
        fields["hexes"] = atlas.area(fields["hexes"], where.at("hexes")) if fields["hexes"].strip() else ()
    return fields


def _without_names(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if key not in _NAMING}


def looked_up(
    fields: Mapping[str, Any], where: Where, geography: Geography, problems: Problems
) -> dict[str, Any]:
    """The fields of a Subject, with what `at` and `faction` name as the world now stands."""
    found = dict(fields)
    if "at" in fields:
        typed, home = _unlinked(fields["at"]), home_map(where.file)
        found["at"], found["place"] = geography.locate(typed, home, problems) if typed else (None, "")
    if "faction" in fields:
        typed = _unlinked(fields["faction"])
        found["faction"] = geography.subjects.find(typed, ("faction",), problems).id if typed else ""
    return found


def _unlinked(typed: str) -> str:
    """`[[Wickmouth|the town]]` names Wickmouth, and so does a vault's `Places/Wickmouth|Wickmouth`."""
    target, bar, _ = typed.strip().removeprefix("[[").removesuffix("]]").partition("|")
    return (target.rpartition("/")[2] if bar else target).strip()
