"""The ways between rooms, and the words that describe them."""

import re
from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from hexkit.core.names import closest, fold
from hexkit.core.problems import InputError
from hexkit.core.regex import regex

Shape = Literal["passage", "door", "stairs"]
OUTSIDE = 0  # in place of a room's number
# Each point of the compass as a step east and a step south.
BEARINGS = {
    "N": (0, -1),
    "NE": (1, -1),
    "E": (1, 0),
    "SE": (1, 1),
    "S": (0, 1),
    "SW": (-1, 1),
    "W": (-1, 0),
    "NW": (-1, -1),
}

_SPELT_OUT = {"N": "north", "E": "east", "S": "south", "W": "west"}
_POINTS = {
    name: point for point in BEARINGS for name in (point.lower(), "".join(map(_SPELT_OUT.__getitem__, point)))
}
_SECRET = ("secret", "hidden", "concealed", "disguised", "illusory", "illusion", "invisible")
_SHAPES: dict[Shape, str] = {
    "stairs": "stairs stair staircase steps ladder up down ramp shaft chute climb rope lift chimney well",
    "door": "door doors locked barred stuck sealed gate portcullis grate hatch trapdoor curtain",
    "passage": "passage corridor hall tunnel open arch archway crawl squeeze crack hole gap window flooded "
    "swim bridge ford ferry street road lane alley path trail track one-way",
}
_SHAPE_OF = {word: shape for shape, words in _SHAPES.items() for word in words.split()}
_TARGET = regex(r"(?<![\w-])(?:\d{1,6}|out|outside)(?![\w-])", re.ASCII | re.IGNORECASE)
_FILLER = ("to", "room", "and", "")
_EXAMPLE = 'write them as "2, 3 door, 4 secret, out"'


class Exit(Struct, frozen=True):
    """A way, as it is from one of its ends."""

    to: int
    words: tuple[str, ...] = ()
    bearing: str = ""
    inward: bool = False  # it is one-way, and this is its far end

    @property
    def secret(self) -> bool:
        return any(word in _SECRET for word in self.words)

    @property
    def one_way(self) -> bool:
        return "one-way" in self.words

    @property
    def shape(self) -> Shape:
        shapes = [_SHAPE_OF.get(word) for word in self.words]
        return next((shape for shape in _SHAPES if shape in shapes), "passage")

    @property
    def in_plain_sight(self) -> bool:
        """Words that hexkit does not know may mean that it is hidden, as "behind the arras" does."""
        known = any(word in _SHAPE_OF for word in self.words)
        return not self.secret and (known or not self.words)

    def reversed(self, start: int) -> "Exit":
        opposite = self.bearing.translate(str.maketrans("NESW", "SWNE"))
        words = tuple({"up": "down", "down": "up"}.get(word, word) for word in self.words)
        return Exit(start, words, opposite, self.one_way and not self.inward)


def split_exits(text: str) -> list[str]:
    parts = (part.strip(" .\t\r") for part in re.split(r"[,;\n]", text))
    lists = (re.findall(r"\d+", part) if re.fullmatch(r"(?:\d|\s|and)+", part) else [part] for part in parts)
    return [part for each in lists for part in each if fold(part) not in ("", "none", "-")]


def renumbered_exits(text: str, renumbered: Callable[[int], int | None]) -> str:
    """An exit to a room that has no number any more is left out."""
    typed, kept = split_exits(text), []
    for exit in typed:
        target = _TARGET.search(exit)
        if not (target and target[0].isdecimal()):
            kept.append(exit)
        elif (number := renumbered(int(target[0]))) is not None:
            kept.append(f"{exit[: target.start()]}{number}{exit[target.end() :]}")
    return text if kept == typed else ", ".join(kept)


def read_exit(text: str) -> Exit:
    targets = _TARGET.findall(text)
    if not targets:
        raise InputError(f'the exit "{text}" has no room\'s number ({_EXAMPLE})')
    if targets[1:]:
        raise InputError(f'the exit "{text}" leads to more than one room ({_EXAMPLE})')
    if not targets[0].strip("0"):
        raise InputError('there is no room 0 (rooms are numbered from 1, and "out" leads outside)')
    rest = re.sub(r"\bone ?way\b", "one-way", fold(_TARGET.sub(" ", text)))
    rest = re.sub(r"\b(north|south)[ -](east|west)\b", r"\1\2", rest)
    rest = re.sub(rf"({'|'.join(_SECRET)})(?:ly)?", r" \1 ", rest)
    words = [word for part in re.findall(r"[\w'-]+", rest) if (word := part.strip("-_")) not in _FILLER]
    for word in words:
        if word not in (*_SECRET, *_SHAPE_OF) and (meant := closest(word, _SECRET, cutoff=0.8)):
            raise InputError(f'unknown kind of way "{word}" (did you mean "{meant}"?)')
    bearing = next((_POINTS[word] for word in words if word in _POINTS), "")
    to = int(targets[0]) if targets[0].isdecimal() else OUTSIDE
    return Exit(to, tuple(word for word in words if word not in _POINTS), bearing)
