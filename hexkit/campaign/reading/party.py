"""The parties' rosters and their sessions, as typed. Logs are read when they are replayed."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePosixPath

from msgspec.structs import replace

from hexkit.campaign.model import POOLED, Member, Mount, Party, Session
from hexkit.campaign.parties import own_folder, party_named
from hexkit.campaign.reading.maps import Atlas
from hexkit.campaign.schema.files import CampaignFile, SessionFile
from hexkit.campaign.schema.party import MemberEntry, Members, MountEntry, PartyEntry
from hexkit.core.limits import PARTIES
from hexkit.core.names import fold, listing
from hexkit.core.problems import InputError, InvalidInput, Problems, Where


def read_parties(document: CampaignFile, atlas: Atlas, top: Where, problems: Problems) -> dict[str, Party]:
    if not document.parties:
        return {"": _party(document.party, atlas, top.at("party"))}
    if document.party != PartyEntry():
        problems.error(top.at("party"), "[party] cannot stand beside [parties] (name it too: [parties.NAME])")
    if len(document.parties) > PARTIES:
        problems.error(top.at("parties"), f"there are more than {PARTIES} parties (join some of them)")
        raise InvalidInput(problems.all())
    parties: dict[str, Party] = {}
    for typed, entry in document.parties.items():
        name, where = " ".join(typed.split()), top.at("parties", typed)
        audience = own_folder(name) if entry.apart else POOLED
        if not name:
            problems.error(where, "the party's name is empty (write it like [parties.Crows])")
        for other in parties.values():
            if fold(other.name) == fold(name):
                problems.error(where, f'"{other.name}" is a party already (rename one)')
            elif entry.apart and other.audience == audience:
                problems.error(where, f'"{other.name}" has the folder {audience}/ already (rename one)')
        parties[name] = replace(_party(entry, atlas, where), name=name, audience=audience)
    return parties


def _party(entry: PartyEntry, atlas: Atlas, where: Where) -> Party:
    start = atlas.hex(entry.start, where.at("start")) if entry.start else None
    return Party(
        where=where,
        start=start,
        move=entry.move or Party(where=where).move,
        members=_members(entry.members),
        mounts=_mounts(entry.mounts, where),
        bad_start=bool(entry.start) and start is None,
        pace=entry.pace,
        supplies=entry.supplies,
    )


def assign_sessions(
    sessions: Iterable[Session], parties: Mapping[str, Party], problems: Problems
) -> Iterator[Session]:
    """Spells each one's party as the campaign does. They stop at one whose party is in doubt.

    Sessions from before any names a party are the first party's, unless a wrong guess could publish a secret.
    """
    first, *others = parties.values()
    is_first, in_doubt = all(each.audience == POOLED for each in parties.values()), False
    for session in sessions:
        try:
            if session.party.strip():
                name, is_first = party_named(parties, session.party).name, False
            elif not session.played:
                name = ""
            elif is_first or not others:
                name = first.name
            else:
                choices = listing((f'party = "{each}"' for each in parties), "or", most=5)
                raise InputError(f"the session does not say which party played (add {choices} at the top)")
        except InputError as error:
            problems.error(session.where.at("party" if session.party else "log"), str(error))
            in_doubt = True
        if not in_doubt:
            yield replace(session, party=name)


def session_number(file: str) -> int | None:
    digits = re.match(r"[0-9]{1,6}(?![0-9])", PurePosixPath(file).name)
    return int(digits[0]) if digits else None


def read_sessions(files: Mapping[str, SessionFile], problems: Problems) -> tuple[Session, ...]:
    sessions: dict[int, Session] = {}
    for file, entry in files.items():
        where, number = Where(file), session_number(file)
        if number is None:
            problems.error(where, "a session's file name starts with its number (rename it like 01.toml)")
        elif number in sessions:
            problems.error(where, f"{sessions[number].where.file} is session {number} too (renumber one)")
        else:
            sessions[number] = Session(
                number=number,
                where=where,
                party=entry.party,
                date=entry.date.isoformat() if entry.date else "",
                title=entry.title,
                log=entry.log,
                players=entry.players,
                gm=entry.gm,
                stamina=entry.stamina,
                supplies=entry.supplies,
                members=None if entry.members is None else _members(entry.members),
                mounts=None if entry.mounts is None else _mounts(entry.mounts, where),
            )
    return tuple(sessions[number] for number in sorted(sessions))


def _members(entries: Members) -> tuple[Member, ...]:
    if isinstance(entries, list):
        return tuple(map(Member, entries))
    return tuple(
        Member(name, entry.stamina, entry.unconscious, entry.move)
        if isinstance(entry, MemberEntry)
        else Member(name, entry)
        for name, entry in entries.items()
    )


def _mounts(entries: Mapping[str, MountEntry], where: Where) -> tuple[Mount, ...]:
    return tuple(
        Mount(name, where.at("mounts", name), entry.stamina, entry.slots, tuple(entry.riders), entry.move)
        for name, entry in entries.items()
    )
