"""The powers of a new campaign, each with a scheme on a clock, and the tales that people tell."""

from collections.abc import Container
from typing import Any

from hexkit.campaign.writing.new_toml import Inline
from hexkit.core.hexes import Hex
from hexkit.generate.filling import Known, Scope
from hexkit.generate.places import Gazetteer, PlaceDraft, link, texts
from hexkit.generate.plan import Entries, area_text
from hexkit.generate.sites import Neighbours, nearest_of

_STEPS = 6
_DAYS_A_STEP = (7, 10, 12, 14, 9)
_HELD_SHARE = 0.55  # of the land
_TALES = 12
_TRIES_AT_A_PATROL = 4


class Faction:
    def __init__(
        self, scope: Scope, base: PlaceDraft, goal: PlaceDraft, town: PlaceDraft, may_destroy: bool
    ) -> None:
        self.scope, self.base, self._town = scope, base, town
        self.hexes: list[Hex] = []
        self._doings: set[str] = set()
        scope.facts |= {"base": base.link, "goal": goal.link, "town": town.link}
        card = scope.keep("faction")
        self.name = card.name()
        self._leader = scope.deal("leader")
        self._leader_name = self._leader.name()
        for _ in scope.dealer.tables["scheme"]:
            self._scheme = scope.keep("scheme")
            if may_destroy or "log" not in self._scheme.entry.fields:
                break
        self._called = "the " + self.name[4:] if self.name.startswith("The ") else self.name
        self.link = link(self.name)
        self.leader = link(
            self._leader_name, **{key: self._leader.prose(key) for key in ("he", "his", "him")}
        )
        scope.facts |= {"us": self.link, "leader": self.leader, "faction": card}
        shared = {"us": self.link.text, "leader": self.leader.text}
        shared |= {key: card.prose(key) for key in ("members", "badge")}
        base.kept |= shared
        base.scope.facts |= {word: Known(text) for word, text in shared.items()}

    def patrol(self) -> str:
        """A row for an encounter table."""
        errand = self._scheme.fill(self._scheme.entry.fields.get("errand", "[patrolling]"))
        scope = self.scope.child(errand=Known(errand))
        scope.in_play = True
        for _ in range(_TRIES_AT_A_PATROL):
            row = scope.deal("patrol").sentences()
            if (doing := row.partition(" ")[2]) not in self._doings:
                break
        self._doings.add(doing)
        return row

    def entries(self, days: int) -> Entries:
        charter, scheme, town = self.scope.deal("charter"), self._scheme, self._town
        end = scheme.sentences("end")
        if not self.scope.dealer.claim(end):
            end = f"{end}: {self.name}"
        change: dict[str, Any] = {"gm": charter.sentences("ending")}
        if log := scheme.prose("log"):
            change["log"] = log
        change["landmark"] = Inline({town.name: Inline(players=scheme.sentences("after"))})
        change["hex"] = Inline({str(town.site.hex): Inline(gm=scheme.sentences("left"))})
        clock = {"steps": _STEPS, "every": days, "then": end, "gm": charter.sentences("clock")}
        leader = {"at": str(self.base.site.hex), "faction": self.name, **texts(self._leader)}
        leader |= {"stats": stats} if (stats := self._leader.prose("stats")) else {}
        return {
            "faction": {self.name: {"hexes": area_text(self.hexes), **texts(charter)}},
            "person": {self._leader_name: leader},
            "clock": {f"Scheme of {self._called}": clock},
            "change": {end: change},
        }


def raise_factions(
    gazetteer: Gazetteer, drafts: list[PlaceDraft], neighbours: Neighbours, dry: Container[Hex]
) -> list[Faction]:
    """One for each stronghold. The first has designs on home, and is the one that the players hear of."""
    bases, dungeons, towns = (
        [draft for draft in drafts if draft.site.kind == kind and draft.site.hex in dry]
        for kind in ("stronghold", "dungeon", "settlement")
    )
    factions: list[Faction] = []
    free = list(towns)
    for base in bases:
        from_base = {hex: far for far, hex in enumerate(nearest_of([base.site.hex], neighbours))}
        town = min(free or towns, key=lambda each: from_base[each.site.hex]) if factions else towns[0]
        may_destroy = bool(free)  # on a small map factions share a town, which can fall only once
        goal = min(dungeons, key=lambda each: from_base[each.site.hex])
        free, dungeons = (
            [each for each in free if each is not town],
            [each for each in dungeons if each is not goal],
        )
        factions.append(Faction(gazetteer.scope(base.site.hex), base, goal, town, may_destroy))
    for faction, rival in zip(factions, factions[1:] + factions[:1], strict=True):
        faction.scope.facts["rival"] = rival.link
    nearest = nearest_of((base.site.hex for base in bases), neighbours)
    land = [hex for hex in nearest if hex in dry]
    held = land[: max(len(bases), round(len(land) * _HELD_SHARE))]
    for faction in factions:
        faction.hexes = sorted(hex for hex in held if nearest[hex] == faction.base.site.hex)
    gazetteer.world.facts |= {"foe": factions[0].leader, "seat": bases[0].link}
    return factions


def tell_tales(gazetteer: Gazetteer, drafts: list[PlaceDraft]) -> dict[str, dict[str, Any]]:
    """Of the dungeons and the other places nearest to home. A false tale, too, has something at its end."""
    landmarks = [draft for draft in drafts if draft.site.kind != "settlement"]
    prized = [draft for draft in landmarks if "prize" in draft.kept] or landmarks
    dungeons = [draft for draft in prized if draft.site.kind == "dungeon"][:3]
    goals = dungeons + [draft for draft in prized if draft not in dungeons]
    lore = {}
    for number in range(_TALES):
        goal = goals[number % len(goals)]
        other = gazetteer.world.dealer.rolls.choice([each for each in landmarks[:20] if each is not goal])
        scope = gazetteer.scope(goal.site.hex).child(goal=goal.link, other=other.link)
        card = scope.deal("lore")
        points = other if card.prose("points") == "other" else goal
        keys = {"players": card.sentences(), "hexes": str(points.site.hex), "gm": card.sentences("gm")}
        lore[scope.deal("tale").name()] = keys
    return lore


def scheming(factions: list[Faction]) -> Entries:
    entries: Entries = {}
    for faction, days in zip(factions, _DAYS_A_STEP, strict=False):
        for kind, named in faction.entries(days).items():
            entries.setdefault(kind, {}).update(named)
    return entries
