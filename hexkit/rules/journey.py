"""Steps and journeys, as every rule set reports them."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec import Struct

from hexkit.campaign.geography import Geography
from hexkit.campaign.places import Cell
from hexkit.core.hexes import Hex
from hexkit.rules.ground import Ground


class Situation(Struct, frozen=True, cache_hash=True):
    """All that a check can depend on."""

    ground: Ground
    at_sea: bool = False
    safe: bool = False
    threat: int = 0
    tags: frozenset[str] = frozenset()  # the weather, season and pace, as plain keys


class Step(Struct, frozen=True):
    """Into one hex. The planner weighs `time` and `risk`, as whole numbers are quicker than Fractions."""

    hours: Fraction  # for the unexhausted
    way: str
    situation: Situation
    time: int
    risk: int


class Stretch(Struct, frozen=True):
    """Hours of one day, from dawn, that are spent in one hex or in entering it."""

    hex: Hex
    situation: Situation
    start: Fraction
    end: Fraction
    moving: bool = True


class Leg(Struct, frozen=True):
    hex: Hex
    hours: Fraction
    day: int  # on which it ends, from 1; 0 where the rules count no time
    way: str = ""  # road, trail or ship
    camps: tuple[Hex, ...] = ()  # made before it ends
    stamina: Mapping[str, int] = {}  # left
    exhausted: tuple[str, ...] = ()


class Journey(Struct, frozen=True):
    start: Hex
    legs: tuple[Leg, ...]
    encounter_chance: Fraction = Fraction()
    lost_chance: Fraction = Fraction()
    notes: tuple[str, ...] = ()  # days of rest, double pace, splitting up
    assumes: str = ""  # the speed, pace and weather
    rest_days: tuple[int, ...] = ()

    @property
    def hours(self) -> Fraction:
        return sum((leg.hours for leg in self.legs), Fraction())

    @property
    def days(self) -> int:
        """With any days of rest; 0 where the rules count no time."""
        return self.legs[-1].day if self.legs else 0

    @property
    def exhausted(self) -> list[str]:
        return list(dict.fromkeys(name for leg in self.legs for name in leg.exhausted))


class Arrival(Struct, frozen=True):
    """A journey's totals."""

    hours: Fraction = Fraction()
    miles: float = 0
    days: int = 1
    rests: int = 0
    exhausted: tuple[str, ...] = ()


def exits(geography: Geography, hex: Hex) -> list[tuple[str, Cell]]:
    """Each hex that is one step away, with its direction."""
    ports = [("Port", other) for other in geography.across_ports(hex)]
    return [(label, geography.cells[other]) for label, other in geography.directions(hex) + ports]


def way(geography: Geography, start: Hex, end: Hex) -> str:
    """`ship`, `road` or `trail`, or empty across country."""
    if geography.maps[end.map].sea:
        return "ship"
    kinds = geography.path_kinds.get((start, end), ())
    return "road" if "road" in kinds else "trail" if "trail" in kinds else ""


def fords(geography: Geography, start: Hex, end: Hex) -> bool:
    """Whether the step comes upon a river or creek that it was not following, with no road to bridge it."""
    along = geography.path_kinds.get((start, end), frozenset())
    if "road" in along or geography.maps[end.map].sea:
        return False
    there = {
        kind for other in geography.neighbours(end) for kind in geography.path_kinds.get((end, other), ())
    }
    return bool(there & {"river", "creek"}) and not along & {"river", "creek"}
