"""What every format's reader gives back. Hexes are numbered as in the source, so they may be negative."""

from collections.abc import Collection

from msgspec import Struct

from hexkit.core import limits
from hexkit.core.hexes import Hex, Layout, PathKind
from hexkit.core.problems import InputError, refusal


class ImportedText(Struct, frozen=True):
    words: str
    markdown: bool = False  # otherwise it is to print as it was typed
    label: str = ""  # printed before it, such as the heading of its column
    heading: str = ""  # of the column that holds a key's main text, which is not printed
    for_players: bool = False


class ImportedEntry(Struct, frozen=True):
    """A row of a key, or something marked on a map. One with a name is a landmark."""

    hex: Hex
    line: int = 0
    name: str = ""
    texts: tuple[ImportedText, ...] = ()
    terrain: str = ""  # as a key has it
    kind: str = ""  # words that suggest an icon
    region: str = ""
    typed: str = ""  # the hex as it was written
    note: str = ""  # the copy that the campaign will read it from, in which case it only shapes the map
    is_row: bool = False  # of a key: where a hex has several, each is a landmark


class Stray(Struct, frozen=True):
    """What has no place on the map, and is kept in the notes file."""

    line: int
    reason: str
    text: str


class Run(Struct, frozen=True):
    kind: PathKind
    hexes: tuple[Hex, ...]  # neighbours, on the map or not


class FileReading(Struct):
    file: str
    format: str
    layout: Layout | None = None  # where the source says how its hexes tile
    terrain: dict[Hex, str] = {}  # a map's hexes, with "" for those that do not say; a key has none
    entries: list[ImportedEntry] = []
    runs: list[Run] = []
    introduction: list[ImportedText] = []
    strays: list[Stray] = []
    guesses: list[str] = []
    map: str = ""  # its title, where the file holds several maps
    is_axial: bool = False  # its hexes were given as q and r, and are now columns and rows
    names: list[str] = []  # of things that are not among its entries, but that links may lead to
    copies: dict[str, bytes] = {}  # files that a campaign reads as they are, by their path in it


class NoHexes(InputError):
    """The file may be something other than a key."""


def too_large() -> InputError:
    megabytes = limits.INPUT_BYTES // 10**6
    return InputError(
        f"this is past the limit of {megabytes} MB of input, once unzipped (import a part of it)"
    )


def too_wide(what: str) -> str:
    side = limits.MAP_SIDE
    return f"{what} takes the map past the limit of {side} × {side} hexes (correct it, or import a part)"


class Bounds:
    """The rectangle round the hexes met so far, which refuses one that stretches it past the limit."""

    def __init__(self, file: str, hexes: Collection[Hex] = ()) -> None:
        self.file = file
        self.columns = self.rows = range(0)
        for hex in hexes:
            self.add(hex)

    def add(self, hex: Hex, line: int = 0) -> None:
        if hex in self:
            return
        self.columns, self.rows = _stretched(self.columns, hex.column), _stretched(self.rows, hex.row)
        if max(len(self.columns), len(self.rows)) > limits.MAP_SIDE:
            raise refusal(self.file, line, too_wide(f"column {hex.column}, row {hex.row}"))

    def __contains__(self, hex: Hex) -> bool:
        return hex.column in self.columns and hex.row in self.rows

    def is_far_from(self, hex: Hex) -> bool:
        """A path may run off the edge, but not by the width of another map."""
        sides = (self.columns, hex.column), (self.rows, hex.row)
        return any(not side.start - limits.MAP_SIDE <= at < side.stop + limits.MAP_SIDE for side, at in sides)


def _stretched(side: range, to: int) -> range:
    return range(min(side.start, to), max(side.stop, to + 1)) if side else range(to, to + 1)
