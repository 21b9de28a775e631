"""Threat dice: each hex has one, a victory drops it, and calm spreads to the neighbours."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import partial
from heapq import heapify, heappop, heappush
from typing import Annotated

from msgspec import Meta

from hexkit.campaign.places import Cell
from hexkit.campaign.schema import Entry
from hexkit.campaign.spellings import read_die
from hexkit.core.display import Chart
from hexkit.core.hexes import Hex
from hexkit.core.names import count, half_up, listing, percent
from hexkit.core.problems import InputError
from hexkit.rules.context import Context, Text
from hexkit.world import Difference, Event, World
from hexkit.world.words import Play, Word, part_word

NOTE = (
    "One box each time monsters are destroyed. **A number as large as the hex’s die, or larger, means that "
    "the threat holds.** Otherwise it drops a rank: note the new die, and log `pacify`."
)


class ThreatEntry(Entry, frozen=True, kw_only=True):
    """A threat die for each hex. A check rolls it with die = "threat", and hits on a 1."""

    ranks: Annotated[list[Annotated[int, Meta(ge=2, le=1000)]], Meta(description="The dice.")] = []
    safest: Annotated[int | str | None, Meta(description="The die at which drops stop.")] = None
    spread: Annotated[int, Meta(ge=1, le=99, description="The most ranks between neighbours.")] = 2
    settle_start: Annotated[bool, Meta(description="The starting map is made to obey that.")] = True
    note: Annotated[Text, Meta(description="How to read the sheet for pacifying.")] = ""


class Threats:
    """The state: each hex's die as it stands."""

    def __init__(self) -> None:
        self.dice: dict[Hex, int] = {}
        self.fixed: set[Hex] = set()
        self.changes: dict[Hex, tuple[int, Hex]] = {}  # the session, and the hex from which it spread


class DiceChanged(Event, frozen=True):
    source: Hex
    dice: dict[Hex, int]  # the source's first
    fixed: bool = False

    @property
    def hexes(self) -> list[Hex]:
        return list(self.dice)

    def apply(self, world: World) -> None:
        threats = world.state(Threats)
        threats.dice |= self.dice
        threats.changes |= dict.fromkeys(self.dice, (world.session, self.source))
        if self.fixed:
            threats.fixed.add(self.source)


class Pacified(DiceChanged, frozen=True):
    def told(self) -> str:
        spread = f", which calmed {listing(self.hexes[1:], most=8)}" if len(self.dice) > 1 else ""
        return f"pacified {self.source} to d{self.dice[self.source]}{spread}"


class DieSet(DiceChanged, frozen=True):
    def told(self) -> str:
        return f"{self.source} became d{self.dice[self.source]}{', fixed' if self.fixed else ''}"


class Threat:
    """`ladder` runs from the worst die to the safest; a die's rank is its place there."""

    def __init__(self, entry: ThreatEntry, context: Context) -> None:
        self.entry, self._geography = entry, context.geography
        self.ladder = sorted(set(entry.ranks)) or [6, 8, 10, 12, 20, 30, 100]
        last = self.ladder[-1]
        self.safest = context.read(("threat", "safest"), self._read_safest, entry.safest or last, last)
        self.ladder = sorted({*self.ladder, self.safest})
        self._rank = {die: rank for rank, die in enumerate(self.ladder)}
        strays = [(die, where) for die, where in context.campaign.stated_threats if die not in self._rank]
        for die, where in strays:
            context.problems.error(where, self._not_a_rank(die))
        cells = self._geography.cells.values()
        self._start = Threats()
        nearest = {
            die: min(self.ladder, key=lambda each: abs(each - die)) for die in {c.threat for c in cells}
        }
        self._start.dice = {cell.hex: nearest[cell.threat] for cell in cells}
        self._start.fixed = {cell.hex for cell in cells if cell.fixed}
        if entry.settle_start and not strays:
            self._settle(context)

    def _read_safest(self, typed: int | str) -> int:
        if (die := read_die(typed)) < self.ladder[0]:
            raise InputError(self._not_a_rank(die))
        return die

    def _not_a_rank(self, die: int) -> str:
        return f"d{die} is not a threat die (use {listing((f'd{each}' for each in self.ladder), 'or')})"

    def _settle(self, context: Context) -> None:
        dice, cells = self._start.dice, self._geography.cells
        within = self._rank[min(dice.values())] + self.entry.spread
        calmed = self._spread(
            self._start, {hex: die for hex, die in dice.items() if self._rank[die] > within}
        )
        dice |= calmed
        if calmed:
            changes = listing(
                (f"{hex} (d{cells[hex].threat} to d{die})" for hex, die in calmed.items()), most=40
            )
            rule = "the two-rank rule" if self.entry.spread == 2 else "the rule of spread"
            fix = "give them those dice, or mark the odd one out with fixed = true"
            message = f"the starting map breaks {rule}, so these were made safer: {changes} ({fix})"
            context.problems.warn(cells[next(iter(calmed))].where, message)

    def begin(self, world: World) -> None:
        threats = world.state(Threats)
        threats.dice, threats.fixed = dict(self._start.dice), set(self._start.fixed)
        keyed = set(threats.fixed)

        def follow(cell: Cell) -> None:
            if cell.fixed != (cell.hex in keyed):
                keyed.symmetric_difference_update({cell.hex})
                (threats.fixed.add if cell.fixed else threats.fixed.discard)(cell.hex)

        self._geography.watch(follow)

    def _bound_neighbours(self, threats: Threats, hex: Hex) -> list[Hex]:
        """Those between which and this hex the rule holds."""

        def is_bound(hex: Hex) -> bool:
            cell = self._geography.cells[hex]
            if hex in threats.fixed:
                return False
            return not (cell.safe or cell.terrain.water or self._geography.maps[hex.map].sea)

        return list(filter(is_bound, self._geography.neighbours(hex))) if is_bound(hex) else []

    def _spread(self, threats: Threats, sources: dict[Hex, int]) -> dict[Hex, int]:
        """The hexes that must become safer. The safest spread first, so each is calmed once."""
        queue = [(-self._rank[die], hex) for hex, die in sources.items()]
        heapify(queue)
        calmed: dict[Hex, int] = {}
        while queue:
            rank, hex = heappop(queue)
            floor = -rank - self.entry.spread
            for other in self._bound_neighbours(threats, hex):
                if self._rank[calmed.get(other) or sources.get(other) or threats.dice[other]] < floor:
                    calmed[other] = self.ladder[floor]
                    heappush(queue, (-floor, other))
        return dict(sorted(calmed.items()))

    def pacify(self, play: Play) -> None:
        hex, threats = play.here, play.world.state(Threats)
        if self._geography.maps[hex.map].sea:
            play.ignore("pacify", "there is no pacifying at sea")
        elif self._geography.cells[hex].safe:
            play.ignore("pacify", f"{hex} is safe, and has no die to drop")
        elif threats.dice[hex] >= self.safest:
            play.ignore("pacify", f"{hex} is at d{threats.dice[hex]}, and can get no safer")
        else:
            dropped = {hex: self.ladder[self._rank[threats.dice[hex]] + 1]}
            play.emit(Pacified(hex, dropped | self._spread(threats, dropped)))

    def set_die(self, play: Play, typed_hex: str, typed_die: str) -> None:
        hex, threats = play.hex(typed_hex), play.world.state(Threats)
        if self._geography.cells[hex].safe:
            play.ignore("threat", f"{hex} is safe")
            return
        if (die := read_die(typed_die)) not in self._rank:
            raise InputError(self._not_a_rank(die))
        around = (self._rank[threats.dice[other]] for other in self._bound_neighbours(threats, hex))
        breaks = any(abs(self._rank[die] - rank) > self.entry.spread for rank in around)
        play.emit(DieSet(hex, {hex: die}, breaks or hex in threats.fixed))

    def label(self, cell: Cell, world: World) -> str:
        return "safe" if cell.safe else f"d{world.state(Threats).dice[cell.hex]}"

    def danger(self, cell: Cell, world: World) -> float:
        return 0 if cell.safe else 1 - self._rank[world.state(Threats).dice[cell.hex]] / len(self.ladder)

    def differences(self, world: World) -> Iterator[tuple[Difference, int]]:
        threats = world.state(Threats)
        for hex, (session, source) in threats.changes.items():
            spread_from = f", spread from {source}" if source != hex else ""
            fixed = ", fixed" if hex in threats.fixed else ""
            text = f"d{self._start.dice[hex]} → d{threats.dice[hex]}{spread_from}{fixed}"
            yield Difference("Threat dice", hex, text), session

    def figures(self) -> dict[str, str]:
        ladder = " → ".join(f"d{die}" for die in self.ladder if die <= self.safest)
        return {"ladder": ladder, "safest": f"d{self.safest}"}

    def chart(self, rolls_a_day: int) -> Chart:
        rows = tuple(
            (
                f"d{die}",
                f"{half_up(Fraction(100, die))}%",
                f"{rolls_a_day / die:.2f}",
                percent(1 - (1 - Fraction(1, die)) ** rolls_a_day),
                f"d{self.ladder[rank - self.entry.spread]}" if rank >= self.entry.spread else "any",
            )
            for rank, die in enumerate(self.ladder)
        )
        head = ("Die", "Each check", "Expected a day", "At least one a day", "Worst neighbour")
        return Chart("Threat", head, rows, f"Encounters, at {count(rolls_a_day, 'check')} a day.")


def words(threat: Threat | None) -> Iterable[Word]:
    word = partial(part_word, lack="these rules have no threat dice")
    yield word("pacify", (), "pacify", "this hex's threat drops one rank", threat.pacify if threat else None)
    yield word(
        "threat", ("hex", "die"), "threat 0301 d8", "set a die outright", threat.set_die if threat else None
    )
