"""Figures that depend on the ground: its terrain, its class, or the way across it."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, Generic, TypeVar, get_args

from hexkit.campaign.places import Cell, Difficulty, Terrain
from hexkit.campaign.reading.terrain import DEFAULT_TERRAIN, built_in
from hexkit.campaign.spellings import either_number, plain_key, read_number
from hexkit.core.display import Chart
from hexkit.core.names import quantity, unknown
from hexkit.core.problems import InputError, Keys
from hexkit.rules.context import Context

T = TypeVar("T")

# The names under which a figure is looked up, the most particular first.
Ground = tuple[str, ...]
WAYS = ("road", "trail", "ship")
_MOST_STEPS = 4
_RESERVED = (*WAYS, *get_args(Difficulty), "default")


class Grounds:
    """Sorts terrain into the rules' classes, and checks that each on a map has every figure."""

    def __init__(self, classes: Mapping[str, Sequence[str]], context: Context) -> None:
        self.context = context
        self.classes = {plain_key(name): name for name in classes}  # easiest first
        self._class_of = {key: key for key in self.classes}
        listed: set[str] = set()
        for name, members in classes.items():
            for key in self.keys(("classes", name), members):
                if key in listed:
                    context.error(("classes", name), f"{key} is in two classes (keep one)")
                listed.add(key)
                self._class_of[key] = plain_key(name)
        self.tables: list[ByGround[Any]] = []
        self._checked: set[str] = set()
        self.are_steps = len(self.classes) <= _MOST_STEPS  # of difficulty, and so worth printing
        self.of = cache(self._of)

    def keys(self, place: Keys, names: Iterable[str]) -> list[str]:
        return [self.key(place, name) for name in names]

    def key(self, place: Keys, name: str, conditions: Sequence[str] = ()) -> str:
        """Only warns of an unknown name, as one file may serve campaigns with terrain of their own.

        `conditions` are what else might have been meant.
        """
        key = either_number(name, (*self.classes, *_RESERVED))
        if key and (key == plain_key(name) or not either_number(name, built_in())):
            return key
        try:
            return plain_key(self.context.geography.terrain_named(name).name)
        except InputError:
            known = (*self.classes.values(), *_RESERVED, *(each.name for each in built_in().values()))
            if conditions:
                fix = "name a terrain, weather, season or pace, or night"
                message = unknown("condition", name, (*conditions, *known), fix)
            else:
                message = unknown("terrain", name, known, "add it under the campaign's [terrain]")
            self.context.problems.warn(self.context.where(place), message)
            return plain_key(name)

    def _of(self, terrain: Terrain, steps: Sequence[int] = ()) -> Ground:
        """Each of `steps` moves it that many classes harder, as far as the last."""
        own = plain_key(terrain.name)
        is_own = own not in built_in() and own not in _RESERVED
        names = [*filter(None, (own if is_own else "", terrain.difficulty)), *terrain.lineage]
        names.append("default")
        for index, name in enumerate(names):
            if name in self._class_of:
                order = list(self.classes)
                rank = start = order.index(self._class_of[name])
                for step in steps:
                    rank = min(max(rank + step, 0), len(order) - 1)
                # The class comes straight after the name that put it there, and first if it has moved.
                names.insert(index + (name not in self.classes and name != "default"), order[start])
                names = names if rank == start else [order[rank], *names]
                break
        return tuple(names)

    def class_name(self, ground: Ground) -> str:
        return next((self.classes[name] for name in ground if name in self.classes), "")

    def check_the_maps(self) -> None:
        geography = self.context.geography
        if self.tables:
            for terrain in geography.land_terrains():
                self._check(terrain)
            geography.watch(self._check_cell)

    def _check_cell(self, cell: Cell) -> None:
        if not self.context.geography.maps[cell.hex.map].sea:
            self._check(cell.terrain)

    def _check(self, terrain: Terrain) -> None:
        if terrain.name in self._checked or terrain.water:
            return
        self._checked.add(terrain.name)
        for table in (each for each in self.tables if each.find(self.of(terrain)) is None):
            fix = f"add {plain_key(terrain.name)} = …, or default = … for all other terrain"
            if self.classes and not self.class_name(self.of(terrain)):
                fix += ", or list it under [classes]"
            self.context.error(table.place, f"{terrain.name} has no {table.noun} ({fix})")


class ByGround(Generic[T]):
    """One figure for all ground, or a table of them by terrain, class or way."""

    def __init__(
        self, grounds: Grounds, place: Keys, typed: Any, read: Callable[[Any], T], stand_in: T, noun: str = ""
    ) -> None:
        self.place, self.noun, self._stand_in = place, noun or str(place[-1]), stand_in
        context = grounds.context
        if isinstance(typed, dict):
            self.values = {
                grounds.key((*place, name), name): context.read((*place, name), read, each, stand_in)
                for name, each in typed.items()
            }
            grounds.tables.append(self)
        else:
            self.values = {"default": context.read(place, read, typed, stand_in)}
        self.varies = any(each != next(iter(self.values.values())) for each in self.values.values())
        # For water, which needs no figure of its own.
        self._open = grounds.of(built_in()[DEFAULT_TERRAIN])

    def find(self, ground: Ground) -> T | None:
        return next((self.values[name] for name in ground if name in self.values), None)

    def __getitem__(self, ground: Ground) -> T:
        found = self.find((*ground, *self._open))
        return next(iter(self.values.values()), self._stand_in) if found is None else found


class SpeedTable:
    """A printed table, with a row for each speed and a column for each kind of ground."""

    def __init__(
        self,
        grounds: Grounds,
        place: Keys,
        rows: Mapping[str, Sequence[float]],
        columns: Mapping[str, list[str]],
    ) -> None:
        context, self.heads = grounds.context, tuple(columns)
        listed = {name: index for index, names in enumerate(columns.values()) for name in names}
        self.columns = ByGround(grounds, (place[0], "columns"), listed, int, 0, "column")
        self.rows: dict[int, tuple[Fraction, ...]] = {}
        for typed, cells in rows.items():
            speed = read_number(typed) or 0
            if speed > 0 and len(cells) == len(columns) > 0:
                self.rows[speed] = tuple(Fraction(str(cell)) for cell in cells)
            else:
                example = f"write it like 30 = {list(range(6, 6 * len(columns) + 1, 6))}"
                fix = example if columns else f"name them under [{place[0]}.columns]"
                context.error((*place, typed), f"a row is a speed and {len(columns)} numbers ({fix})")
        self.rows = dict(sorted(self.rows.items())) or {30: (Fraction(1),) * max(1, len(columns))}
        self._speeds = list(self.rows)

    def at(self, move: int, ground: Ground) -> Fraction:
        """From the next lower row, or the first."""
        return self.rows[self._speeds[max(0, bisect_right(self._speeds, move) - 1)]][self.columns[ground]]

    def in_proportion(self, move: int, ground: Ground) -> Fraction:
        """Between the rows, and beyond the first and last."""
        index, column = bisect_right(self._speeds, move), self.columns[ground]
        if index in (0, len(self._speeds)):
            nearest = self._speeds[max(0, index - 1)]
            return self.rows[nearest][column] * move / nearest
        below, above = self._speeds[index - 1 : index + 1]
        low, high = self.rows[below][column], self.rows[above][column]
        return low + (high - low) * (move - below) / (above - below)

    def chart(self, title: str, note: str) -> Chart:
        rows = tuple((f"{speed}′", *map(quantity, cells)) for speed, cells in self.rows.items())
        return Chart(title, ("Speed", *self.heads), rows, note)
