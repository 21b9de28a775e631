"""People, factions and lore, as the GM sees them."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from hexkit.campaign.subjects import Subject
from hexkit.core.hexes import Hex, runs_text
from hexkit.core.names import alphabetical, capital
from hexkit.knowledge import Account, Text
from hexkit.play.game import Game
from hexkit.play.words.subjects import OfSubject, SubjectChanged
from hexkit.views.common import Ref
from hexkit.views.gm.entry_views import HistoryLine, SubjectView
from hexkit.views.gm.refs import GmRefs
from hexkit.views.refs import hex_ref, session_ref
from hexkit.world import World

_STATES = {"open": "heard", "true": "known true", "false": "known false"}


def subject_entries(game: Game, refs: GmRefs) -> Iterator[SubjectView]:
    world, subjects = game.world, _by_name(game.world)
    members: dict[str, list[Ref]] = defaultdict(list)
    for each in subjects:
        members[each.faction].append(_listed(each, refs))
    history: dict[str, list[HistoryLine]] = defaultdict(list)
    for happening in world.history():
        if isinstance(event := happening.event, OfSubject):
            who = "" if isinstance(event, SubjectChanged) or len(world.parties) == 1 else happening.party
            session, text = session_ref(happening.session), capital(f"{who} {event.told()}".strip())
            history[event.subject.id].append(HistoryLine(session, happening.day, text, happening.cause))
    for each in subjects:
        ref, known = refs.subjects[each.id], world.knowledge.subjects.get(each.id)
        if each.kind == "lore":
            state = _STATES[known.verdict] if known else "untold"
        else:
            state = "met" if known else "not met"
        yield SubjectView(
            ref=ref,
            alias=each.alias,
            state=state,
            alive=each.alive,
            hex=hex_ref(each.at) if each.at else None,
            place=refs.places.get(each.place),
            faction=refs.subjects.get(each.faction),
            members=tuple(members.get(each.id, ())),
            extent=runs_text(each.hexes),
            stats=each.stats,
            gm=refs.text.prose(each.gm, each.where, ref),
            players=refs.text.prose(each.players, each.where, ref),
            history=tuple(history.get(each.id, ())),
            out_of_date=_out_of_date(known, each) if known else "",
        )


def subjects_by_hex(world: World, refs: GmRefs) -> dict[tuple[Hex, str], list[Ref]]:
    """By hex and kind: who is there, who holds it, and the tales that point to it."""
    found: dict[tuple[Hex, str], list[Ref]] = defaultdict(list)
    for each in _by_name(world):
        for hex in (each.at,) if each.at else each.hexes:
            found[hex, each.kind].append(_listed(each, refs))
    return found


def _by_name(world: World) -> list[Subject]:
    return sorted(world.geography.subjects, key=lambda each: alphabetical(each.name))


def _listed(subject: Subject, refs: GmRefs) -> Ref:
    ref = refs.subjects[subject.id]
    return ref if subject.alive else replace(ref, label=f"{ref.label} (dead)")


def _out_of_date(known: Account, now: Subject) -> str:
    differences = {
        "alive" if known.alive else "dead": known.alive != now.alive,
        f"in {known.at}": known.at not in (None, now.at),
        f"called {known.name}": known.name != now.public_name,
        "as in the old text": known.text != Text.at(now.players, now.where),
    }
    stale = ", ".join(words for words, differs in differences.items() if differs)
    return stale and f"They think that {now.name} is {stale}."
