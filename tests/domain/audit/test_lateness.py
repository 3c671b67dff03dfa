"""A move that was chosen in one turn is not made in another."""

import random

import msgspec
import pytest

from rollbook.domain.audit import lateness
from rollbook.domain.dice.expression import DiceLimits
from rollbook.domain.errors import Forbidden, Invalid, Refused
from rollbook.domain.kernel.decide import Moment
from rollbook.domain.kernel.declaration import Declaration
from rollbook.domain.kernel.play import CommandContext
from support.bot import Bot
from support.delve import Delve
from support.dungeons import Expedition, dungeon
from support.games import WHOLE_GAMES


def late(delve, as_of, move, by="p1", **args):
    """Why the move is too late, if it is. There are no secrets here to draw a die from."""
    declaration = Declaration(actor=by, id="tap", move=move, args=args)
    moment = Moment(len(delve.log), 0, None, DiceLimits(), delve.memory)
    try:
        lateness.refuse_if_late(delve.state, delve.preset, declaration, moment, as_of)
    except Refused as refusal:
        return refusal.message
    return None


CHANGED = "The turn has changed since you chose that, so it was not done. Look again."


@pytest.fixture
def party():
    delve = Delve()
    delve.knight()
    delve.bandit()
    return delve


@pytest.fixture
def fight(party):
    party.foe()
    party.combat_turn()
    return party


def turn(delve, **args):
    return delve.play("take_turn", [3], kind="dungeon", **args)


def test_only_what_belongs_to_a_turn_comes_too_late(party):
    seen = len(party.log)
    turn(party)
    assert late(party, seen, "take_turn", kind="dungeon") == CHANGED
    assert late(party, 0, "take_turn", kind="dungeon") == CHANGED
    assert late(party, seen, "full_move", what="dig") == CHANGED
    assert late(party, seen, "end_turn", by="ref") == CHANGED
    assert not late(party, len(party.log), "take_turn", kind="dungeon")
    assert not late(party, seen, "say", text="Wait!")
    assert not late(party, seen, "roll", dice="d6")
    assert not late(party, seen, "drop", item=next(iter(party["Mira"].items)))
    assert not late(party, seen, "spawn", by="ref", monster="Ogre", hp=9)
    assert not late(party, seen, "undo", by="ref")
    with pytest.raises(Invalid, match="log ends at row"):
        late(party, len(party.log) + 1, "say", text="Soon")


def test_a_comrades_move_and_its_undoing_leave_the_turn_as_it_was(fight):
    seen = len(fight.log)
    fight.play("attack", [1], by="p2", target="Ogre", roll_rest=True)
    assert not late(fight, seen, "attack", target="Ogre")
    fight.play("undo")
    assert not late(fight, seen, "attack", target="Ogre")


@pytest.mark.parametrize("move", ["take_turn", "end_round", "end_fight", "undo"])
def test_an_attack_does_not_outlive_its_round(fight, move):
    seen, ogre = len(fight.log), fight["Ogre"].id
    fight.combat_turn() if move == "take_turn" else fight.play(move)
    assert late(fight, seen, "attack", target=ogre) == CHANGED


def test_a_turn_that_is_rewound_and_taken_again_is_another_turn(party):
    first = len(party.log) + 1
    turn(party)
    seen = len(party.log)
    party.play("undo", seq=first, rewind=True)
    turn(party)
    assert late(party, seen, "full_move", what="dig") == CHANGED


def test_each_group_has_its_own_turn_and_a_change_of_group_is_a_change_of_turn(party):
    turn(party)
    together = len(party.log)
    party.play("split_party", characters=["Tam"], name="Scouts")
    assert late(party, together, "take_turn", by="p2", kind="dungeon") == CHANGED
    turn(party, group="Scouts")
    apart = len(party.log)
    party.play("merge_party", group="Scouts", into="party")
    assert late(party, apart, "full_move", by="p2", what="dig") == CHANGED
    assert not late(party, together, "full_move", what="dig")


def test_two_taps_on_one_door_do_not_lead_there_and_back():
    walk = Expedition(dungeon(("Hall", "Passage"), Passage={"kind": "corridor"}))
    walk.turn()
    seen, [door] = len(walk.log), walk.here.exits
    walk.play("go", by="p1", passage=door)
    assert not walk.party.moved, "the step was free, so the second would be allowed"
    assert late(walk, seen, "go", passage=door).startswith("The party has moved on")


def test_a_very_old_tap_is_late_without_the_log_being_read(party, monkeypatch):
    monkeypatch.setattr(lateness, "LONGEST_LOOK", 2)
    party.memory = None
    assert late(party, 0, "take_turn", kind="dungeon") == CHANGED
    assert not late(party, 0, "say", text="Still here")


def test_a_move_that_is_not_the_senders_is_still_forbidden(party):
    turn(party)
    assert not late(party, 0, "end_turn")
    with pytest.raises(Forbidden):
        party.play("end_turn", by="p1")


@pytest.mark.parametrize("preset", WHOLE_GAMES.values(), ids=list(WHOLE_GAMES))
def test_every_move_that_begins_or_spends_a_turn_is_known_to_before_its_dice(preset):
    rng, delve, found = random.Random(preset.name), Delve(preset), set()
    bot = Bot(rng)
    for _ in range(300):
        seat, before = rng.choice(["ref", "p1", "p2"]), delve.state
        preset = delve.game  # The bot may have fitted another system.
        offer, args, override = bot.choose_by_asking(
            preset.moves_by_name,
            lambda name, seat=seat: delve.offers(seat, name),
            msgspec.to_builtins(delve.view(seat)),
            seat,
        )
        move = preset.moves_by_name[offer["move"]]
        events = delve.play(move.name, by=seat, override=override, **args)
        tags = {type(event).__struct_config__.tag for event in events}
        if move.section != "answer" and tags & {"turn_began", "round_ended", "move_spent"}:
            hand = CommandContext(before.seats[seat], "tap", 0, DiceLimits(), override)
            assert lateness.reliances(before, preset, hand, move, move.read(args)), move.name
            found.add(move.name)
    assert len(found) > 2
