"""Reads a campaign's files. Every problem is reported, and a bad value takes a stand-in."""

import math
import re
from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import asdict

from hexkit.campaign.folder import Folder, is_note
from hexkit.campaign.geography import Geography
from hexkit.campaign.model import Campaign, Page
from hexkit.campaign.notes import PAGE, NoteEntry
from hexkit.campaign.printed import read_printed
from hexkit.campaign.reading.calendar import read_calendar, read_feasts
from hexkit.campaign.reading.changes import read_changes
from hexkit.campaign.reading.clocks import read_clocks
from hexkit.campaign.reading.encounters import read_creatures, read_specials, read_tables
from hexkit.campaign.reading.key import KeyReader
from hexkit.campaign.reading.maps import Atlas
from hexkit.campaign.reading.party import assign_sessions, read_parties, read_sessions, session_number
from hexkit.campaign.reading.skipped import warn_of_skipped_files
from hexkit.campaign.reading.stated_keys import stated_keys
from hexkit.campaign.reading.subjects import read_subjects
from hexkit.campaign.reading.terrain import Terrains
from hexkit.campaign.reading.texts import check_texts
from hexkit.campaign.reading.weather import read_effects, read_starts, read_strips
from hexkit.campaign.schema.files import CampaignFile, KeyFile, MapFile, SessionFile
from hexkit.campaign.toml.files import read_toml
from hexkit.core.hexes import parse_hex
from hexkit.core.problems import InvalidInput, Problems, Where

T = TypeVar("T")


def load_campaign(folder: Folder, problems: Problems) -> tuple[Campaign, Geography]:
    """Raises InvalidInput only where a file is too broken for the rest to be checked."""
    top = Where(folder.campaign_file)
    unreadable: list[str] = []

    def read(files: Iterable[str], schema: type[T]) -> dict[str, T]:
        documents = {file: read_toml(file, folder.files[file], schema, problems) for file in files}
        unreadable.extend(file for file, document in documents.items() if document is None)
        return {file: document for file, document in documents.items() if document is not None}

    main = read([top.file], CampaignFile)
    map_files = {**main, **read(folder.under("maps"), MapFile)}
    key_files = {**map_files, **read((file for file in folder.under("key") if not is_note(file)), KeyFile)}
    world_is_whole = not unreadable
    session_files = read(folder.under("sessions"), SessionFile)
    sessions = read_sessions(session_files, problems)
    if not world_is_whole:
        raise InvalidInput(problems.all())

    document = main[top.file]
    terrains = Terrains(document.terrain, top.at("terrain"), problems)
    atlas = Atlas({file: each.map for file, each in map_files.items()}, terrains, problems)
    notes = _notes(folder, atlas, problems)
    tables = read_tables(folder, document, [table for each in notes for table in each.tables], problems)
    strips = read_strips(document.weather, top.at("weather"), problems)
    calendar = read_calendar(document.calendar, top.at("calendar"), problems)
    seasons = list(document.calendar.seasons) if document.calendar else []
    key = KeyReader(atlas, terrains, tables, strips, seasons, problems)
    geography = key.geography(key_files, notes, document.defaults, top.at("defaults"))
    read_subjects(key_files, notes, geography, atlas, problems)
    change_entries = {file: each.change for file, each in key_files.items()}
    change_entries |= {file: each.change for file, each in session_files.items()}
    changes = read_changes(change_entries, geography.subjects, atlas, key, problems)
    if not all(map.hexes for map in atlas.maps.values()):
        raise InvalidInput(problems.all())
    parties = read_parties(document, atlas, top, problems)
    readable = (each for each in sessions if each.number < _first_broken(unreadable))
    campaign = Campaign(
        where=top,
        title=document.title,
        subtitle=document.subtitle,
        rules=document.rules,
        seed=str(document.seed),
        paper=document.paper,
        style=document.style,
        duplex=document.duplex,
        language=_language(document.language, top.at("language"), problems),
        gm=document.gm,
        players=document.players,
        stated_threats=tuple(key.stated_threats),
        tables=tables,
        creatures=read_creatures(document.creature, tables, top.at("creature"), problems),
        specials=read_specials(document.specials, top.at("specials"), problems),
        pages=tuple(
            Page(each.key, each.entry.gm, each.note.where, each.entry.link_names)
            for each in notes
            if each.kind == PAGE
        ),
        strips=strips,
        weather_starts=read_starts(document.weather),
        effects=read_effects(document.weather, terrains, top.at("weather")),
        stated_keys=stated_keys(
            [
                *((each, Where(file)) for file, each in (key_files | session_files).items()),
                *((note.entry, note.note.where) for note in notes),
            ]
        ),
        calendar=calendar,
        feasts=read_feasts(document.calendar, calendar, top.at("calendar"), problems),
        clocks=read_clocks(key_files, calendar, changes, problems),
        parties=parties,
        sheets={name: rows for name, rows in asdict(document.sheets).items() if rows is not None},
        house=document.house,
        sessions=tuple(assign_sessions(readable, parties, problems)),
        changes=changes,
        open_links=(),
        pictures={},
        templates={file.partition("/")[2]: folder.files[file] for file in folder.under("templates")},
        printed=read_printed(folder.printed, problems),
    )
    campaign = check_texts(campaign, geography, key.joined_texts, folder, problems)
    warn_of_skipped_files(folder, campaign.pictures, problems)
    return campaign, geography


def _notes(folder: Folder, atlas: Atlas, problems: Problems) -> list[NoteEntry]:
    if not (files := {file: folder.files[file] for file in folder.under("key") if is_note(file)}):
        return []
    from hexkit.campaign.notes.reader import read_notes

    attachments = *folder.skipped, *folder.pictures
    return read_notes(files, attachments, problems, lambda number: parse_hex(number) in atlas.terrain)


def _first_broken(session_files: list[str]) -> float:
    """Logs after one that cannot be read would start in the wrong hex, and give false errors."""
    return min((session_number(file) or 0 for file in session_files), default=math.inf)


def _language(tag: str, where: Where, problems: Problems) -> str:
    language, *rest = re.split("[-_]", tag.strip())
    if not re.fullmatch(r"[a-zA-Z]{2,3}([-_][a-zA-Z0-9]{2,8})*", tag.strip()):
        problems.error(where, f'"{tag}" is not a language code (write it like "en", "de" or "pt-BR")')
    return "-".join([language.lower(), *rest])
