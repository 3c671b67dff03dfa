"""What the kernel guarantees whatever a rule does, shown with rules that exist only here."""

import pytest

from rollbook.domain.core.prompts.narration import Narration
from rollbook.domain.errors import Forbidden
from rollbook.domain.games import PRESETS
from rollbook.domain.kernel.changes import path_of, pointer
from rollbook.domain.kernel.command_events import DiceEntered, DiceRolled, Overruled
from rollbook.domain.kernel.moves import Command, decides
from rollbook.domain.log.draw import face
from rollbook.domain.state import REFEREE_ONLY
from support.delve import SECRETS, Delve, stonehell_with, the


class Secretly(Command):
    def audience(self, state, seat):
        return REFEREE_ONLY


def table_with(rule, command=Command):
    move = decides("try", command, "core.table")(lambda play, command: rule(play))
    return Delve(stonehell_with(move))


def hidden_then_open(play):
    play.roll_die(1000, "hidden", hidden=True)
    play.roll_die(6, "open")


def test_a_players_spare_face_passes_over_a_hidden_die():
    events = table_with(hidden_then_open).decide("try", {}, by="p1", id="x", faces=[5])
    drawn, typed = the(DiceRolled, events), the(DiceEntered, events)
    assert (drawn.audience, drawn.faces) == ((), (face(SECRETS.hidden, "p1", "x", 0, 1000),))
    assert (typed.audience, typed.sides, typed.faces) == (None, (6,), (5,))


def test_one_hidden_die_among_a_whispers_dice_keeps_them_from_its_sender():
    class Whispered(Command):
        def audience(self, state, seat):
            return (seat.id,)

    events = table_with(hidden_then_open, Whispered).play("try", by="p1")
    assert (events[0].audience, the(DiceRolled, events).audience) == (("p1",), ())


@pytest.mark.parametrize("reason", ["", "Because"])
def test_a_player_cannot_override_with_any_reason_or_none(reason):
    delve = table_with(lambda play: play.require(False, "core.table", "No"))
    with pytest.raises(Forbidden):
        delve.play("try", by="p1", override=reason)


def test_a_rule_that_is_set_aside_in_a_secret_move_is_set_aside_in_secret():
    delve = table_with(lambda play: play.require(False, "core.table", "It is trapped"), Secretly)
    assert the(Overruled, delve.play("try", override="Because")).audience == REFEREE_ONLY


def test_a_public_id_does_not_show_how_many_secret_things_came_before_it():
    def last_id(secrets):
        ids = []
        audiences = [REFEREE_ONLY] * secrets + [None]
        delve = table_with(lambda play: ids.extend(play.new_id("foe", each) for each in audiences))
        delve.decide("try", {}, id="x")
        assert len(set(ids)) == secrets + 1
        return ids[-1]

    assert last_id(0) == last_id(2)


@pytest.mark.parametrize("naming", [{"about": "gone"}, {"holds": ("gone",)}])
def test_a_prompt_is_withdrawn_with_whatever_it_is_about_or_holds_up(naming):
    def rule(play):
        play.ask(None, "Stays?", Narration(), {"yes": "Yes"}, rule="core.ruling")
        play.ask(None, "Goes?", Narration(), {"yes": "Yes"}, rule="core.ruling", **naming)
        play.withdraw_prompts_naming("gone")

    delve = table_with(rule)
    delve.play("try")
    assert delve.prompt.question == "Stays?"


def test_a_path_survives_keys_that_look_like_its_escapes():
    path = ("items", "~1", "a/b", "~0~")
    assert pointer(path) == "/items/~01/a~1b/~00~0"
    assert path_of(pointer(path)) == path


def test_a_players_odds_stop_at_a_hidden_die(monkeypatch):
    def rule(play):
        if play.roll_die(2, "hidden", hidden=True) == 1:
            play.befalls("a trap")

    move = decides("try", Command, "core.table", rolls=True)(lambda play, command: rule(play))
    delve = Delve(stonehell_with(move))
    monkeypatch.setitem(PRESETS, "stonehell", delve.preset)
    assert (delve.odds("try", by="p1"), delve.odds("try")) == ({}, {"a trap": 0.5})
