"""A button for each word of the log that these rules use, and what each of its slots may be filled with."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec import Struct

from hexkit.core.hexes import Hex
from hexkit.core.icons import LANDMARK_ICONS
from hexkit.core.names import alphabetical, fold
from hexkit.core.problems import Where
from hexkit.play.game import Game
from hexkit.play.log import ENTER, Action, print_action
from hexkit.play.prerolls import bank
from hexkit.play.words.subjects import SLOTS
from hexkit.serve.play.current import Current, current
from hexkit.serve.workbench.state import Workbench
from hexkit.views.shared_parts import party_strip

# A value, and whether it is at hand.
_Choice = tuple[str, bool]


def _weathers(game: Game) -> Iterable[str]:
    return game.rules.strips[strip].weathers if (strip := party_strip(game)) else ()


_BY_SLOT: dict[str, Callable[[Game], Iterable[str]]] = {
    "terrain": lambda game: (each.name for each in game.geography.all_terrains),
    "icon": lambda game: LANDMARK_ICONS,
    "die": lambda game: (f"d{each}" for each in (game.rules.threat.ladder if game.rules.threat else ())),
    "change": lambda game: (
        each.name for key, each in game.campaign.changes.items() if key not in game.world.happened
    ),
    "member": lambda game: (each.name for each in game.world.members),
    "weather": _weathers,
    "pace": lambda game: game.rules.travel.paces.values() if game.rules.travel else (),
    "creature": lambda game: (each.name for each in game.campaign.creatures.values()),
    "special": lambda game: (each.name for each in bank(game)),
    "clock": lambda game: (each.name for each in game.campaign.clocks.values()),
}


class Asked(Struct, frozen=True):
    word: str


def said(now: Current, word: str, *arguments: str) -> str:
    return print_action(Action(word, arguments, Where("")), now.words)


def word_buttons(now: Current) -> list[dict[str, Any]]:
    return [
        {"name": name, "meaning": word.meaning, "example": word.example, "takes": word.takes}
        for name, word in now.words.items()
        if word.meaning and name != ENTER
    ]


def choices(bench: Workbench, asked: Asked) -> list[list[_Choice]]:
    """For each slot, with those at hand first."""
    now = current(bench)
    slots = now.words[asked.word].takes if asked.word in now.words else ()
    here, lists = now.group.at if now.group else None, []
    for slot in (each.rstrip("?+") for each in slots):
        source = _BY_SLOT.get(slot)
        named = sorted(_named(now.game, slot, here), key=lambda each: (not each[1], alphabetical(each[0])))
        lists.append([(name, True) for name in dict.fromkeys(source(now.game))] if source else named)
    return lists


def _named(game: Game, slot: str, here: Hex | None) -> Iterator[_Choice]:
    if slot.startswith("landmark") or slot == "place":
        landmarks = game.geography.landmarks()
        namesakes = Counter(fold(each.name) for each in landmarks)
        for each in landmarks:
            is_plain = namesakes[fold(each.name)] == 1 or each.hex == here
            yield each.name if is_plain else f"{each.hex.with_map} {each.name}", each.hex == here
    for subject in game.geography.subjects:
        if subject.kind in SLOTS.get(slot, ()):
            yield subject.name, here in (subject.at, *subject.hexes)
