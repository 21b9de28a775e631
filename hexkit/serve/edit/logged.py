"""Finds each argument in a campaign's logs, with what it meant as it was played, so that it can be mended."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from hexkit.campaign.hex_names import home_map
from hexkit.campaign.places import Landmark
from hexkit.campaign.spellings import named_keys
from hexkit.campaign.toml.nested import values_in
from hexkit.core.hexes import MAIN
from hexkit.core.problems import InputError, InvalidInput, Keys, Problems, Where
from hexkit.play.log import Action, comment_in, parse_log, slots_of
from hexkit.play.marks import marks_in
from hexkit.play.state import PlayState
from hexkit.play.words import WORDS, words_of
from hexkit.serve.edit.draft import Draft
from hexkit.world.words import Word

_OPENING = re.compile("""["“„«'‘] *$""")
_CLOSING = re.compile(""" *["“”»'’]""")
# By the kind of a comment that /play/ reads: where it names something, and the slot that that fills.
_IN_MARKS = {
    "stamina": (re.compile(r"stamina: (.+) = "), "member"),
    "card": (re.compile(r"card: (.*\S)"), "tables"),
    "toward": (re.compile(r"toward: (\S+)"), "hex"),
    **dict.fromkeys(("ruled", "rolled"), (re.compile(r" in (\S+)\) = "), "hex")),
}


class Argument(NamedTuple):
    typed: str
    slot: str
    word: str
    home: str  # the map on which a bare hex number lies
    landmark: Landmark | None  # that it names or is a room of, as that stood then
    file: str
    in_mark: bool = False  # in a comment that /play/ reads, where nothing is quoted


def name_pattern(name: str, joining: str = r"\w-") -> re.Pattern[str]:
    """The name as whole words, in any case and spacing, and with either apostrophe."""
    words = (re.sub("['’]", "['’]", re.escape(word)) for word in name.split())
    return re.compile(f"(?<![{joining}])" + r"\s+".join(words) + f"(?![{joining}])", re.IGNORECASE)


def is_log(path: Keys) -> bool:
    return named_keys(path)[-1:] == ["log"]


def mended_logs(draft: Draft, mend: Callable[[Argument], str | None]) -> dict[str, dict[Keys, str]]:
    """The logs that change, by file and path. `mend` gives an argument anew, with its quotes, or None."""
    meant = _meanings(draft)
    mended: dict[str, dict[Keys, str]] = defaultdict(dict)
    for file in draft.files:
        data = draft.folder.files[file].lower().replace(b"\0", b"")
        for path, log in values_in(draft.contents(file).document) if b"log" in data else ():
            if isinstance(log, str) and is_log(path):
                new = log
                found = _arguments(draft, file, log, meant[file] if is_log(path[:1]) else deque())
                for (start, end), argument in sorted(found, key=lambda each: each[0], reverse=True):
                    text = mend(argument) or new[start:end]
                    new = new[:start] + (text.strip('"') if argument.in_mark else text) + new[end:]
                if new != log:
                    mended[file][path] = new
    return mended


_Meanings = deque[tuple[str, list[Landmark | None]]]


def _meanings(draft: Draft) -> dict[str, _Meanings]:
    """Of each session's words, in order. Which map or namesake is meant depends on where the party is."""
    meant: dict[str, _Meanings] = defaultdict(deque)

    def note_meaning(state: PlayState, action: Action) -> None:
        if not state.changes:
            meant[action.where.file].append((state.home, _landmarks(action, state.words, state.landmark)))

    with suppress(InvalidInput):
        draft.game(note_meaning)
    return meant


def _landmarks(
    action: Action, words: dict[str, Word], find: Callable[[str], object]
) -> list[Landmark | None]:
    """A room's number is about the landmark before it."""
    landmarks: list[Landmark | None] = []
    for slot, typed in zip(slots_of(action, words), action.arguments, strict=True):
        found: object = landmarks[-1] if landmarks and slot == "small" else None
        if "landmark" in slot or slot == "place":
            with suppress(InputError):
                found = find(typed)
        landmarks.append(found if isinstance(found, Landmark) else None)
    return landmarks


def _arguments(
    draft: Draft, file: str, log: str, meant: _Meanings
) -> Iterator[tuple[tuple[int, int], Argument]]:
    words = words_of(draft.rules) if draft.rules else WORDS
    lines = [line.removesuffix(comment_in(line)).ljust(len(line)) for line in log.split("\n")]
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    bare, at, homes = "\n".join(lines), 0, {}

    def first_named(typed: str) -> object:
        return next(iter(draft.geography.landmarks_named(typed, home_map(file))), None)

    for action in parse_log(log, Where(file), words, Problems()):
        home, landmarks = (
            meant.popleft() if meant else (home_map(file), _landmarks(action, words, first_named))
        )
        homes[action.where.line] = home
        at = max(at, starts[action.where.line - 1])
        if word := name_pattern(action.word).search(bare, at, starts[action.where.line]):
            at = word.end()
        for slot, typed, landmark in zip(slots_of(action, words), action.arguments, landmarks, strict=True):
            if typed.strip() and (found := name_pattern(typed, r"\w").search(bare, at)):
                opening, closing = _OPENING.search(bare, at, found.start()), _CLOSING.match(bare, found.end())
                start, at = (opening.start(), closing.end()) if opening and closing else found.span()
                yield (start, at), Argument(typed, slot, action.word, home, landmark, file)
    for line, mark in marks_in(log).items():
        pattern, slot = _IN_MARKS.get(mark.kind, (None, ""))
        comment = starts[line - 1] + len(lines[line - 1].rstrip())
        if pattern and (found := pattern.search(log, comment, starts[line] - 1)):
            home = homes.get(line, MAIN) if mark.kind == "toward" else MAIN
            yield found.span(1), Argument(found[1], slot, "", home, None, file, in_mark=True)
