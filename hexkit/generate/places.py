"""Deals each site its place, and writes it up with links to its neighbours."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, get_args

from hexkit.campaign.places import Height, Visibility
from hexkit.core.hexes import Hex
from hexkit.core.icons import LANDMARK_ICONS
from hexkit.core.names import unknown
from hexkit.core.rolls import Rolls
from hexkit.generate.dealing import Dealer
from hexkit.generate.dungeons import make_rooms
from hexkit.generate.filling import Card, Known, Scope
from hexkit.generate.plan import PlannedPlace
from hexkit.generate.sites import Neighbours, PlaceSite, bordering, nearest_of

LORE_OF_THE_WORLD = ("tyrant", "saint", "war", "foe")
_BESTIARY = {"band": 4, "pack": 3, "dead": 2, "brute": 3, "shoal": 3}  # the rows that a world keeps
_KEY_OF_WORD = dict.fromkeys(get_args(Height), "height") | dict.fromkeys(get_args(Visibility), "visibility")
_SETTLED = {"town": "town high obvious", "village": "village obvious"}
_PEOPLE = {"town": ("elder", "local", "incomer"), "village": ("elder", "local")}
_TRIES_AT_A_FORM = 50


def open_world(dealer: Dealer, bestiary: Rolls, facts: Mapping[str, str] | None = None) -> Scope:
    """The scope that all places share. `bestiary` are the rolls that pick its creatures."""
    for table, rows in _BESTIARY.items():
        dealer.thin(table, rows, bestiary)
    world = Scope(dealer)
    world.facts |= {word: Known(text) for word, text in (facts or {}).items()}
    for word in LORE_OF_THE_WORLD:
        world.facts.setdefault(word, Known(world.deal(word).prose()))
    return world


def link(name: str, **fields: str) -> Known:
    return Known(f"[[{name}]]", name=name, **fields)


class PlaceDraft:
    """A place that has its row and its name, and waits until all its neighbours have theirs."""

    def __init__(self, site: PlaceSite, scope: Scope, kept: Mapping[str, str]) -> None:
        """`kept` are facts that other entries rely on: its prize, its faction, or a settlement's name."""
        self.site, self.scope = site, scope
        scope.facts |= {word: Known(text) for word, text in kept.items()}
        if site.kind == "dungeon":
            indoors = scope.child()
            indoors.tags = ()  # the beasts of a terrain belong in the open
            scope.facts |= {word: indoors.deal(word) for word in ("pack", "brute")}
        for _ in range(_TRIES_AT_A_FORM):
            self.card = scope.deal(site.kind)
            if "prize" not in kept or "holds" in self.card.entry.fields:
                break
        if not self.card.entry.fields and self.card.entry.text.endswith("."):
            self.card = scope.write("[place]", {"gm": self.card.entry.text})
        self.name = kept.get("name") or self.card.name()
        self.kept = dict(kept) | ({"name": self.name} if site.kind == "settlement" else {})
        if prize := self.card.part("holds"):
            self.kept["prize"] = prize
        self.link = link(self.name, **({"prize": prize} if prize else {}))

    def finish(self) -> PlannedPlace:
        size = next((tag for tag in self.site.tags if tag in _SETTLED), "")
        cards = {role: self.scope.child().deal(role) for role in _PEOPLE.get(size, ())}
        names = {role: card.name() for role, card in cards.items()}
        self.scope.facts |= {role: link(name) for role, name in names.items()}
        looks = _SETTLED.get(size) or self.card.prose("looks")
        keys: dict[str, Any] = {_KEY_OF_WORD.get(word, "icon"): word for word in looks.split()}
        if (icon := keys.get("icon", "marker")) not in LANDMARK_ICONS:
            self.card.fail(unknown("icon", icon, LANDMARK_ICONS))
        keys |= texts(self.card)
        if cards:
            who = "; ".join(f"[[{names[role]}]], {card.prose('role')}" for role, card in cards.items())
            keys["gm"] = f"**People.** {who}.\n\n{keys['gm']}"
        if self.site.kind == "dungeon":
            keys["rooms"] = make_rooms(self.scope)
        people = {names[role]: {"at": self.name, **texts(card)} for role, card in cards.items()}
        return PlannedPlace(
            self.site.hex, self.name, keys, self.site.kind, self.kept, people, safe=size == "town"
        )


def texts(card: Card) -> dict[str, str]:
    return {"players": card.sentences("players"), "gm": card.sentences("gm")}


class Gazetteer:
    """All the places on the maps. Add every one before any is finished, as each may refer to any other."""

    def __init__(self, world: Scope, neighbours: Neighbours) -> None:
        self.world, self._neighbours = world, neighbours
        self._landmarks: dict[Hex, list[Known]] = defaultdict(list)
        self._settlements: dict[Hex, Known] = {}

    def note(self, hex: Hex, place: Known, is_settlement: bool) -> None:
        if is_settlement:
            self._settlements[hex] = place
        else:
            self._landmarks[hex].append(place)

    def draft(self, site: PlaceSite, kept: Mapping[str, str] | None = None) -> PlaceDraft:
        draft = PlaceDraft(site, self.scope(site.hex, site.tags, lambda: draft.link), kept or {})
        self.note(site.hex, draft.link, site.kind == "settlement")
        return draft

    def scope(self, hex: Hex, tags: Iterable[str] = (), own: Callable[[], object] = lambda: None) -> Scope:
        """For text about that hex, in which `$near`, `$yonder` and `$lead` are three other places."""
        scope = self.world.child(tags)
        taken: list[Known] = []

        def another(field: str) -> Known | None:
            def suits(place: Known) -> bool:
                return place is not own() and field in place.fields

            found = self._near(hex, lambda place: suits(place) and place not in taken) or self._near(
                hex, suits
            )
            taken.extend([found] if found else [])
            return found

        scope.finders = {
            "near": lambda: another("name"),
            "yonder": lambda: another("name"),
            "lead": lambda: another("prize"),
            "town": lambda: self._settlements.get(self._nearest_settlement.get(hex, hex)),
        }
        return scope

    def _near(self, hex: Hex, suits: Callable[[Known], bool]) -> Known | None:
        ring = [self._nearest_landmark[hex]] if hex in self._nearest_landmark else []
        for _ in range(3):
            ring = list(dict.fromkeys(other for each in ring for other in self._bordering[each]))
            if places := [place for each in ring for place in self._landmarks[each] if suits(place)]:
                return self.world.dealer.rolls.choice(places)
        return None

    @cached_property
    def _nearest_settlement(self) -> dict[Hex, Hex]:
        return nearest_of(self._settlements, self._neighbours)

    @cached_property
    def _nearest_landmark(self) -> dict[Hex, Hex]:
        return nearest_of(self._landmarks, self._neighbours)

    @cached_property
    def _bordering(self) -> dict[Hex, list[Hex]]:
        return bordering(self._nearest_landmark, self._neighbours)
