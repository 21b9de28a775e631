"""Finds a place's rooms in its note: numbered headings, of which at least one has a line of exits."""

import re
from typing import NamedTuple

from hexkit.campaign.notes.note import Note
from hexkit.core.markdown.callouts import rows_and_code
from hexkit.core.markdown.comments import Passage
from hexkit.core.problems import Problems, Where
from hexkit.core.regex import regex

_HEADING = regex(r" {0,3}(#{1,6})[ \t]+(.*)")
_NUMBERED = regex(r"(?:(?:room|area) +)?([0-9]{1,3})(?![^\W_])[\s.:)–—-]*(.*)", re.IGNORECASE)
_PLAYERS = regex(r"\[!players\]", re.IGNORECASE)
_EXITS = regex(r"(?:[-*+] +)?[*_]{0,2}exits?[*_]{0,2} ?::?[*_]{0,2}(.*)", re.IGNORECASE)


class RoomSection(NamedTuple):
    number: int
    name: str
    line: int
    exits: list[tuple[int, str]]
    rows: list[tuple[int, str]]

    @property
    def last_line(self) -> int:
        return max([self.line, *(line for line, _ in self.exits[-1:] + self.rows[-1:])])


def split_rooms(note: Note, problems: Problems) -> tuple[Passage, list[RoomSection]]:
    """The text that is of the place as a whole, and the rooms."""
    rest, rooms = _sections(note.body)
    astray = [(place, room) for place, room in enumerate(rooms, 1) if room.number != place]
    if astray or (rooms and not note.name):
        place, room = astray[0] if astray else (1, rooms[0])
        fix = f"number this one {place}" if astray else "give the note a name"
        problems.warn(Where(note.file, line=room.line), f"these rooms get no plan, and stay the GM's ({fix})")
        kept = {number for number, _ in rest.rows()}
        rows = [(n, line if n in kept else _PLAYERS.sub("[!aloud]", line)) for n, line in note.body.rows()]
        return Passage.of(rows), []
    return rest, rooms


def _sections(body: Passage) -> tuple[Passage, list[RoomSection]]:
    if "exit" not in body.text.casefold():
        return body, []
    rest: list[tuple[int, str]] = []
    rooms: list[RoomSection] = []
    level = 0  # of the open room's heading
    for number, line, in_code in rows_and_code(body):
        heading = None if in_code else _HEADING.match(line)
        if heading and (not level or len(heading[1]) <= level):
            numbered = _NUMBERED.match(heading[2].replace("*", "").rstrip("# \t"))
            level = len(heading[1]) if numbered else 0
            if numbered:
                rooms.append(RoomSection(int(numbered[1]), numbered[2], number, [], []))
                continue
        if level and not in_code and (exits := _EXITS.match(line)):
            rooms[-1].exits.append((number, exits[1]))
        else:
            (rooms[-1].rows if level else rest).append((number, line))
    return (Passage.of(rest), rooms) if any(room.exits for room in rooms) else (body, [])
