"""Reads a landmark's rooms, and gives each way to the rooms at both of its ends."""

from collections.abc import Iterator, Sequence

from hexkit.campaign.folder import is_note
from hexkit.campaign.places import Room
from hexkit.campaign.schema.key import RoomEntry
from hexkit.core import limits
from hexkit.core.problems import InputError, Problems, Where
from hexkit.core.ways import OUTSIDE, Exit, read_exit, split_exits


def read_rooms(entries: Sequence[RoomEntry], landmark: Where, problems: Problems) -> tuple[Room, ...]:
    if len(entries) > limits.ROOMS:
        message = f"a place may have at most {limits.ROOMS} rooms (make each level a landmark of its own)"
        problems.error(landmark.at("rooms", limits.ROOMS), message)
        return ()
    exits: list[dict[int, Exit]] = [{} for _ in entries]
    for number, entry in enumerate(entries, 1):
        where = landmark.at("rooms", number - 1, "exits")
        for exit in _stated(entry, number, len(entries), where, problems):
            if other := exits[number - 1].get(exit.to):
                if exit.bearing and other.bearing not in ("", exit.bearing):
                    both = f"both {other.bearing} and {exit.bearing} of room {number}"
                    problems.warn(where, f"this exit is said to be {both} (keep one)")
                exit = _joined(other, exit)
            exits[number - 1][exit.to] = exit
            if exit.to != OUTSIDE:
                exits[exit.to - 1][number] = exit.reversed(number)
    for index in (index for index, each in enumerate(exits) if len(each) > limits.EXITS):
        message = f"room {index + 1} has over {limits.EXITS} exits (divide it in two)"
        problems.error(landmark.at("rooms", index), message)
    if sum(map(len, exits)) > 2 * limits.WAYS:
        problems.error(landmark, f"a place may have at most {limits.WAYS} ways (make it two landmarks)")
    return tuple(
        Room(
            name=" ".join(entry.name.split()),
            where=landmark.at("rooms", index),
            gm=entry.gm,
            players=entry.players,
            exits=tuple(exit for _, exit in sorted(exits[index].items())),
        )
        for index, entry in enumerate(entries)
    )


def _stated(entry: RoomEntry, number: int, count: int, where: Where, problems: Problems) -> Iterator[Exit]:
    # A note may have been written before hexkit read it, with its exits in prose.
    report = problems.warn if is_note(where.file) else problems.error
    parts = split_exits(entry.exits)
    for part in dict.fromkeys(parts):
        try:
            exit = read_exit(part)
        except InputError as error:
            report(where, str(error))
            continue
        if exit.to == number:
            report(where, f"room {number} has an exit to itself (rooms are numbered from 1, in order)")
        elif exit.to > count:
            report(where, f"there is no room {exit.to} (the last is {count}: add it, or mend the exit)")
        else:
            yield exit


def _joined(old: Exit, new: Exit) -> Exit:
    """What either end says of a way holds for it, so it is secret if either says so."""
    words = tuple(dict.fromkeys((*old.words, *new.words)))
    return Exit(new.to, words, old.bearing or new.bearing, old.inward and not new.one_way)
