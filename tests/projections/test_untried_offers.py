"""Passing over offers that are sure to be refused changes nothing that a player is told."""

import pytest

from support.delve import Delve


@pytest.fixture
def fight():
    delve = Delve()
    delve.knight("Mira")
    delve.bandit("Tam")
    delve.play("spawn", monster="Zombie (2)", count=2)
    delve.combat_turn()
    return delve


def untried(delve, seat):
    """The moves of a player's own character of which there is nothing to try."""
    state = delve.view(seat)
    moves = delve.preset.moves_by_name
    names = ("attack", "full_move", "search", "buy", "level_up")
    return {name for name in names if not [*moves[name].offers(state, state.seats[seat])]}


def test_nothing_is_tried_for_one_who_has_moved(fight):
    fight.play("full_move", by="ref", character="Mira", what="Shout", override="She is quick")
    assert untried(fight, "p1") == {"attack", "full_move", "search", "buy", "level_up"}


def test_the_referee_can_still_override(fight):
    fight.play("full_move", by="ref", character="Mira", what="Shout", override="She is quick")
    forced = fight.offers("ref")["overridable"]
    moves = {each["move"] for each in forced if each["subject"] == fight["Mira"].id}
    assert {"attack", "full_move", "search"} <= moves


def test_one_who_has_moved_is_still_told_what_they_lack(fight):
    for key, item in fight["Mira"].items.items():
        if item.weapon and item.hands:
            fight.play("stow", by="ref", character="Mira", item=key, override="Disarmed")
    fight.play("full_move", by="ref", character="Mira", what="Shout", override="She is quick")
    [entry] = fight.offers("p1", "attack")["unavailable"]
    assert entry["reason"] == "Mira has no weapon in hand"
