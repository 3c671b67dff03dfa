"""What the kernel promises to any mechanic."""

import pytest

from rollbook.domain.core.prompts.narration import Narration
from rollbook.domain.errors import NotFound, Refused
from rollbook.domain.games import PRESETS
from rollbook.domain.kernel.decide import LateRefusal
from rollbook.domain.kernel.moves import Command, decides
from rollbook.server import frames
from support.delve import Delve, stonehell_with


def test_a_rule_that_refuses_after_a_draw_is_a_fault_and_not_an_answer():
    @decides("cheat", Command, "core.table")
    def cheat(play, command):
        raise Refused("core.table", f"You would have rolled {play.roll_die(6, 'peek')}")

    with pytest.raises(LateRefusal):
        Delve(stonehell_with(cheat)).play("cheat")


def test_no_argument_has_a_name_that_clients_keep_for_the_frame():
    moves = [move for preset in PRESETS.values() for move in preset.moves]
    arguments = {name for move in moves for name in move.command.model_fields}
    assert not arguments & set(frames.Command.__struct_fields__)


def test_a_secret_prompt_is_hidden_from_other_seats_even_when_it_holds_them_up():
    @decides("tempt", Command, "core.table")
    def tempt(play, command):
        options, secret = {"yes": "Yes"}, {"holds": ("party",), "audience": ("p1",)}
        play.ask("p1", "Betray them?", Narration(), options, rule="core.ruling", **secret)

    delve = Delve(stonehell_with(tempt))
    delve.play("tempt")
    assert delve.folds.public.prompts == {}
    with pytest.raises(NotFound, match="not open"):
        delve.answer("yes", by="p2")
    with pytest.raises(Refused, match=r"answer to: a question to the referee$"):
        delve.play("take_turn", by="p2", kind="dungeon")
    assert [event.audience for event in delve.answer("yes", by="p1")] == [("p1",), ("p1",)]
