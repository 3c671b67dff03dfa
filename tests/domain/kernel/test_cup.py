"""Where a command's faces come from, and who may see them."""

import pytest

from rollbook.domain.errors import FacesNeeded, Forbidden, Invalid, Refused
from rollbook.domain.kernel.command_events import DiceEntered, DiceRolled
from rollbook.domain.log.draw import face
from support.delve import SECRETS, Delve, the


def faces_of(secret, actor, id, sides):
    return tuple(face(secret, actor, id, *die) for die in enumerate(sides))


@pytest.fixture
def fight(delve):
    delve.knight()
    delve.play("spawn", monster="Ogre", hp=30, damage="3d100")
    delve.combat_turn()
    return delve


def test_faces_depend_on_the_command_alone_and_not_on_its_place_in_the_log(delve):
    first = the(DiceRolled, delve.decide("roll", {"dice": "9d20"}, by="p1", id="x"))
    delve.play("say", text="Meanwhile")
    assert the(DiceRolled, delve.decide("roll", {"dice": "9d20"}, by="p1", id="x")) == first
    assert first.faces == faces_of(SECRETS.open, "p1", "x", [20] * 9)


def test_a_hidden_roll_is_wholly_restricted_and_uses_the_other_secret(delve):
    events = delve.decide("roll", {"dice": "9d20", "hidden": True}, by="p1", id="x")
    assert [event.audience for event in events] == [("p1",)] * 3
    assert events[1].faces == faces_of(SECRETS.hidden, "p1", "x", [20] * 9)


def test_typed_dice_come_first_and_are_not_counted_among_the_drawn(delve):
    events = delve.decide("roll", {"dice": "9d20"}, id="x", faces=[4], roll_rest=True)
    assert the(DiceEntered, events).faces == (4,)
    assert the(DiceRolled, events).faces == faces_of(SECRETS.open, "ref", "x", [20] * 8)


def test_too_few_faces_names_the_next_die(fight):
    with pytest.raises(FacesNeeded) as needed:
        fight.play("attack", [], by="p1")
    assert needed.value.details == {"sides": 20, "purpose": "Mira's attack"}


@pytest.mark.parametrize(
    ("faces", "message"), [([1, 2, 3], "Too many"), ([7, 1], "cannot show 7"), ([1, 0], "show 0")]
)
def test_spare_or_impossible_faces_are_invalid(delve, faces, message):
    with pytest.raises(Invalid, match=message):
        delve.play("roll", faces, dice="2d6")


@pytest.mark.parametrize(
    ("faces", "entered", "drawn"),
    [
        ([19], (19,), [(10,)]),
        ([19, 11], (19,), [(10,)]),
        ([2, 5], (2,), []),
        ([19, 5], (19, 5), []),
    ],
)
def test_a_player_cannot_probe_a_hidden_ac_with_faces(fight, faces, entered, drawn):
    events = fight.play("attack", faces, by="p1")
    assert the(DiceEntered, events).faces == entered
    assert [event.sides for event in events if isinstance(event, DiceRolled)] == drawn


def test_a_players_faces_never_stand_in_for_a_foes_hidden_dice(fight):
    fight.play("foes_attack", target="Mira")
    args = {"prompt": fight.prompt.id, "option": "fight_off"}
    events = fight.decide("answer", args, by="p1", id="x", faces=[4])
    [hidden] = [e for e in events if isinstance(e, DiceRolled) and not e.public]
    assert (hidden.audience, hidden.faces) == ((), faces_of(SECRETS.hidden, "p1", "x", [100] * 3))
    assert events[0].public


def test_the_referees_typed_faces_for_hidden_dice_restrict_the_declaration(fight):
    fight.play("foes_attack", target="Mira")
    declared, *dice = fight.answer("fight_off", [4, 1], roll_rest=True)[:3]
    assert [event.audience for event in (declared, *dice)] == [(), (), ()]


@pytest.mark.parametrize(
    ("option", "seat", "error"), [("referee", "p1", Forbidden), ("nobody", "ref", Refused)]
)
def test_a_table_may_limit_typed_dice(option, seat, error):
    with pytest.raises(error, match=r"type in dice|typed-in dice"):
        Delve(physical_dice=option).play("roll", [3], by=seat, dice="d6")
