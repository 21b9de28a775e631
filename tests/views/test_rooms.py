"""What the players get of a place's inside."""

import pytest

from hexkit.views.audience import player_view
from hexkit.views.plan_view import PlanWay
from tests.games import game, landmark, party, problems


def barrow(*exits):
    room = '[[hex.0303.landmarks.rooms]]\nname = "{0}"\nplayers = "In {0}"\ngm = "Wight"\nexits = "{1}"\n'
    return party() + landmark("0303", "Owl Barrow") + "".join(room.format(*each) for each in exits)


BARROW = barrow(
    ("Beak", "2 locked door, 4 secret, out"), ("Hall", "3, 4 stairs"), ("Well", ""), ("Crypt", "")
)


def inside(*logs, body=BARROW):
    return player_view(game(body, *logs)).places[0].inside


@pytest.mark.parametrize("log", ['enter "Owl Barrow" 1 2 4', "enter Owl Barrow 1, 2, 4 0304"])
def test_they_get_the_rooms_entered_numbered_afresh_and_no_secret_way(log):
    known = inside(log)
    assert [(room.number, room.name, room.players.markdown) for room in known.rooms] == [
        (1, "Beak", "In Beak"),
        (2, "Hall", "In Hall"),
        (3, "Crypt", "In Crypt"),
    ]
    assert known.plan.ways == (PlanWay(1, 0), PlanWay(1, 2, "door"), PlanWay(2, 3, "stairs"))
    assert "Wight" not in repr(known) and "Well" not in repr(known)


def test_finding_a_place_shows_none_of_its_rooms():
    assert inside('found "Owl Barrow"') is None


def test_a_secret_way_shows_once_it_is_unveiled_and_both_its_ends_are_entered():
    assert inside('enter "Owl Barrow" 1 unveil "Owl Barrow" 1 4').plan.ways == (PlanWay(1, 0),)
    assert PlanWay(1, 2, secret=True) in inside('enter "Owl Barrow" 1 4 unveil "Owl Barrow" 1 4').plan.ways


def test_a_way_unveiled_while_astray_stands_beside_one_that_others_have_unveiled_since():
    body = barrow(("Beak", "2 secret, 3 secret, out"), ("Hall", ""), ("Well", ""))
    apart = 'split "Ada" astray unveil "Owl Barrow" 1 2 with "Bok" unveil "Owl Barrow" 1 3'
    ways = inside(f'enter "Owl Barrow" 1 2 3 {apart} with "Ada" bearings', body=body).plan.ways
    assert {PlanWay(1, 2, secret=True), PlanWay(1, 3, secret=True)} <= set(ways)


def test_the_gms_numbers_do_not_show():
    renumbered = barrow(("Crypt", "4 stairs"), ("Well", ""), ("Beak", "4 door, out"), ("Hall", ""))
    assert inside('enter "Owl Barrow" 3 4 1', body=renumbered) == inside('enter "Owl Barrow" 1 2 4')


def test_a_changed_room_is_as_they_last_saw_it():
    body = BARROW + '[change.Flood]\nlandmark."Owl Barrow".rooms = [{ name = "Pool" }]'
    logs = 'enter "Owl Barrow" 1', 'happen "Flood"'
    assert inside(*logs, body=body).plan.names == ("Beak",)
    assert inside(*logs, 'enter "Owl Barrow" 1', body=body).plan.names == ("Pool",)


@pytest.mark.parametrize(
    ("log", "message"),
    [
        ('enter "Owl Barrow" 5', "has no room 5 (its rooms are 1 to 4)"),
        ('enter "Owl Barrow"', 'write it like enter "Owl Barrow" 1 2'),
        ('unveil "Owl Barrow" 1 3', "has no way to 3 (its exits are out, 2 or 4)"),
    ],
)
def test_a_room_that_is_not_there_is_an_error(log, message):
    [(line, severity, said)] = problems(BARROW, log)
    assert (line, severity) == (log, "error") and message in said
