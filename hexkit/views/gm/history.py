"""What play has done to each hex, and where the players' picture of it is out of date."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from hexkit.campaign.places import Cell
from hexkit.core.calendar import Calendar, day_text
from hexkit.core.hexes import Hex
from hexkit.core.names import capital, fold, listing
from hexkit.knowledge import Knowledge, Place, Text
from hexkit.play.words.moving import Arrived
from hexkit.views.gm.entry_views import HistoryLine
from hexkit.views.refs import session_ref
from hexkit.world import World
from hexkit.world.learning import place


def histories(world: World) -> dict[Hex, list[HistoryLine]]:
    """All that changed each hex, and the party's first arrival there in each session."""
    lines, arrivals = defaultdict(list), set()
    for happening in world.history():
        event, hexes = happening.event, happening.event.hexes
        text = capital(event.told()) if hexes else ""
        if isinstance(event, Arrived) and event.moved and (event.hex, happening.session) not in arrivals:
            arrivals.add((event.hex, happening.session))
            text, hexes = f"{happening.party or 'The party'} came here", (event.hex,)
        for hex in hexes:
            lines[hex].append(
                HistoryLine(session_ref(happening.session), happening.day, text, happening.cause)
            )
    return lines


def audiences(world: World) -> dict[str, Knowledge]:
    """By the names of their parties."""
    return {listing(world.parties_of(name)): knowledge for name, knowledge in world.audiences.items()}


def out_of_date(
    world: World, audiences: Mapping[str, Knowledge], cell: Cell, calendar: Calendar | None
) -> Iterator[str]:
    for who, knowledge in audiences.items():
        for sentence in _behind(world, knowledge, cell, calendar):
            yield f"{who}: {sentence}" if len(audiences) > 1 else sentence


def _behind(world: World, knowledge: Knowledge, cell: Cell, calendar: Calendar | None) -> Iterator[str]:
    """A sentence for each thing in the hex that has changed since they learned of it."""
    hex, geography = cell.hex, world.geography
    if hex not in world.former:
        return
    if hex in knowledge.seen:
        if knowledge.seen[hex].name != cell.terrain.name:
            seen = day_text(calendar, knowledge.seen.last(hex).day)
            yield f"They have it as {knowledge.seen[hex].name}, from {seen}."
        edges = geography.edges_at.get(hex, ())
        if kinds := {edge.kind for edge in edges if edge in world.laid and edge not in knowledge.paths}:
            yield f"Their map lacks the new {listing(sorted(kinds))}."
    if hex in knowledge.visited:
        day = knowledge.visited.last(hex).day
        if knowledge.visited[hex].text != Text.at(cell.players, cell.where):
            yield f"They have the hex’s text of {day_text(calendar, day)}."
        for region in (geography.regions[fold(name)] for name in cell.regions):
            known = knowledge.regions[region.id].text if region.id in knowledge.regions else Text()
            if known != Text.at(region.players, region.where):
                yield f"They have not seen what has become of {region.name}."
    for landmark in cell.landmarks:
        if landmark.id in knowledge.found:
            if stale := _stale(knowledge.found[landmark.id], place(landmark, knowledge)):
                day = knowledge.found.last(landmark.id).day
                when = f"on {day_text(calendar, day)}" if day else "at the start"
                yield f"They have {landmark.name} as it was {when}: {stale}."
        elif hex in knowledge.visited and landmark.visibility in ("obvious", "known"):
            yield f"They have not seen {landmark.name}."


def _stale(known: Place, now: Place) -> str:
    differences = {
        "a ruin" if known.ruined else "still standing": known.ruined != now.ruined,
        f"called {known.name}": known.name != now.name,
        f"drawn as {known.icon}": known.icon != now.icon,
        "with its old text": known.text != now.text,
    }
    return ", ".join(words for words, differs in differences.items() if differs)
