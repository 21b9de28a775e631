"""A landmark's rooms, as the GM sees them."""

from hexkit.campaign.places import Landmark
from hexkit.core.ways import OUTSIDE, Exit
from hexkit.knowledge import Knowledge
from hexkit.views.gm.refs import GmRefs
from hexkit.views.plan_view import Inside, PlanView, PlanWay, RoomView

_LOCKED = ("locked", "barred", "stuck", "sealed")


def inside(landmark: Landmark, refs: GmRefs, knowledge: Knowledge) -> Inside | None:
    if not landmark.rooms:
        return None
    ref, entered = refs.places[landmark.id], knowledge.rooms_entered(landmark.id)
    rooms = tuple(
        RoomView(
            number=number,
            name=room.name,
            players=refs.text.prose(room.players, room.where, ref),
            gm=refs.text.prose(room.gm, room.where, ref),
            exits=tuple((exit.to, _described(exit)) for exit in room.exits),
            entered_as=entered.get(number, 0),
        )
        for number, room in enumerate(landmark.rooms, 1)
    )
    ways = tuple(
        PlanWay(number, e.to, e.shape, e.bearing, e.secret, e.one_way, any(w in _LOCKED for w in e.words))
        for number, room in enumerate(landmark.rooms, 1)
        for e in room.exits
        if (not e.inward if e.one_way else e.to == OUTSIDE or number < e.to)
    )
    return Inside(PlanView(tuple(room.name for room in rooms), ways, landmark.icon), rooms)


def _described(exit: Exit) -> str:
    words = (word for word in exit.words if not (word == "one-way" and exit.inward))
    return " ".join(filter(None, [*words, exit.bearing, "(only from there)" if exit.inward else ""]))
