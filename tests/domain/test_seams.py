"""Other checks, harm and initiative, and a second group, need no change to shared rules."""

from dataclasses import replace

import pytest
from msgspec.structs import replace as with_fields

from rollbook.domain.core.fights import OrderSet
from rollbook.domain.core.lookup import members
from rollbook.domain.core.narration import Narration
from rollbook.domain.errors import Forbidden, NotFound, Refused
from rollbook.domain.kernel.changes import apply, put
from rollbook.domain.kernel.decide import LateRefusal
from rollbook.domain.kernel.moves import Command, decides
from rollbook.domain.kernel.preset import Check, Grade
from rollbook.domain.presets import PRESETS, STONEHELL
from rollbook.domain.state import Group
from rollbook.server import frames
from support.delve import Delve


def coin_check(play, character, check):
    return Grade.B if play.roll_die(2, check.purpose) == 2 else Grade.D


def initiative_by_check(play, group):
    party = members(play.state, group.id)
    slow = [
        each.ref for each in party if not play.preset.check(play, each, Check("dex", "")).passed
    ]
    play.emit(OrderSet(group.id, tuple(slow), rule="hazard.initiative"))


def change(delve, entity):
    for fold in ("referee", "public"):
        setattr(delve.folds, fold, apply(getattr(delve.folds, fold), put(entity)))


def test_a_preset_brings_its_own_checks_initiative_and_harm():
    blows = []
    models = {**STONEHELL.harm_models, "boxes": lambda play, body, blow: blows.append(blow)}
    turns = {"combat": initiative_by_check}
    delve = Delve(replace(STONEHELL, check=coin_check, turns=turns, harm_models=models))
    delve.knight()
    delve.bandit()
    change(delve, with_fields(delve["Mira"], harm_model="boxes"))
    delve.play("spawn", monster="Zombie", row=[[3, 5]])

    delve.play("take_turn", [1, 2], kind="combat")
    delve.play("attack", [2], by="p2")
    with pytest.raises(Refused, match="foes act before Mira"):
        delve.play("attack", by="p1")
    delve.play("foes_attack", target="Mira")
    delve.answer("block", [1, 2])
    assert [(blow.amount, blow.armoured) for blow in blows] == [(3, True)]


def test_each_group_has_its_own_turns_light_and_fight(delve):
    delve.knight()
    delve.bandit()
    change(delve, Group(id="scouts", name="The scouts"))
    change(delve, with_fields(delve["Tam"], group="scouts"))

    delve.play("light_torch", by="p1")
    delve.play("spawn", monster="Rat", group="scouts")
    delve.play("take_turn", [3], by="p2", kind="combat")
    delve.play("take_turn", [2], by="p1", kind="dungeon")
    delve.answer("press_on")
    delve.play("attack", [1], by="p2")

    groups = delve.state.dungeon.groups
    assert [group.turns for group in groups.values()] == [{"dungeon": 1}, {"combat": 1}]
    assert list(groups["party"].conditions) == ["torchlight"]
    assert (delve["Mira"].hp, delve["Tam"].hp) == (11, 10)
    with pytest.raises(Refused, match="No fight is on"):
        delve.play("attack", by="p1")
    with pytest.raises(Forbidden, match="no character in The scouts"):
        delve.play("take_turn", by="p1", kind="combat", group="scouts")


def test_a_rule_that_refuses_after_a_draw_is_a_fault_and_not_an_answer():
    @decides("cheat", Command, "core.table")
    def cheat(play, command):
        raise Refused("core.table", f"You would have rolled {play.roll_die(6, 'peek')}")

    with pytest.raises(LateRefusal):
        Delve(replace(STONEHELL, moves=(cheat,))).play("cheat")


def test_no_argument_has_a_name_that_clients_keep_for_the_frame():
    moves = [move for preset in PRESETS.values() for move in preset.moves]
    arguments = {name for move in moves for name in move.command.model_fields}
    assert not arguments & set(frames.Command.__struct_fields__)


def test_a_secret_prompt_is_hidden_from_other_seats_even_when_it_holds_them_up():
    @decides("tempt", Command, "core.table")
    def tempt(play, command):
        options, secret = {"yes": "Yes"}, {"holds": ("party",), "audience": ("p1",)}
        play.ask("p1", "Betray them?", Narration(), options, rule="core.ruling", **secret)

    delve = Delve(replace(STONEHELL, moves=(*STONEHELL.moves, tempt)))
    delve.play("tempt")
    assert delve.folds.public.prompts == {}
    with pytest.raises(NotFound, match="not open"):
        delve.answer("yes", by="p2")
    with pytest.raises(Refused, match=r"answer to: a question to the referee$"):
        delve.play("take_turn", by="p2", kind="dungeon")
    assert [event.audience for event in delve.answer("yes", by="p1")] == [("p1",), ("p1",)]
