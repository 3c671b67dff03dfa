"""Real dice are asked for by name and ahead of time, and the asking tells no secret."""

import random

import msgspec
import pytest

from rollbook.domain.dice.expression import DiceLimits
from rollbook.domain.errors import FacesNeeded, Invalid
from rollbook.domain.games import PRESETS
from rollbook.domain.kernel.command_events import DiceEntered, DiceRolled
from rollbook.domain.kernel.decide import repeats
from rollbook.domain.kernel.declaration import Declaration, NamedFaces
from rollbook.projections.throws import dice_for
from support.bot import Bot
from support.delve import Delve, the

D20 = NamedFaces("Ash's attack", 20, (12,))


def fight(*weapons, preset="stonehell", ac=10, **options):
    delve = Delve(PRESETS[preset], **options)
    delve.sheet("Ash", *weapons or ["short sword"])
    delve.foe(ac=ac, damage="1d2")
    delve.play("take_turn", [3], roll_rest=True, kind="combat")
    if delve.state.combat.fights["party"].after_foes:
        delve.play("foes_attack", target="Ash")
    return delve


def wanted(delve, move, faces=(), by="p1", override=None, **args):
    return dice_for(delve.view(by), by, len(delve.log), DiceLimits(), move, args, faces, override)


def asked(delve, move, faces=(), **args):
    return [
        f"{each['count']}d{each['sides']} {each['purpose']}{'?' * each['if_needed']}"
        for each in wanted(delve, move, faces, **args)["throws"]
    ]


@pytest.mark.parametrize(
    ("preset", "dice"),
    [
        ("stonehell", ["1d20 Ash's attack", "1d6 Ash's damage?"]),
        ("hexagram", ["1d20 Ash's attack", "1d6 Ash's damage"]),
        ("pool", ["3d6 Ash's attack", "1d6 Ash's damage?"]),
        ("odd", ["1d6 Ash's short sword on Ogre"]),
    ],
)
def test_an_attack_asks_for_its_damage_whatever_the_foes_armour(preset, dice):
    for ac in (5, 25):
        assert asked(fight(preset=preset, ac=ac), "attack") == dice


def test_a_natural_20_adds_a_die_and_a_natural_1_needs_none():
    delve = fight()
    assert asked(delve, "attack", [20]) == ["1d20 Ash's attack", "2d6 Ash's damage"]
    assert asked(delve, "attack", [1]) == ["1d20 Ash's attack"]


def test_only_the_referee_is_asked_for_a_foes_hidden_dice():
    delve = fight()
    delve.play("foes_attack", target="Ash")
    args = {"prompt": delve.prompt.id, "option": "fight_off"}
    own = ["1d6 Ash's roll to fight off"]
    assert asked(delve, "answer", **args) == own
    assert asked(delve, "answer", by="ref", **args) == [*own, "1d2 Ogre's damage"]
    throws = (NamedFaces("Ash's roll to fight off", 6, (4,)), NamedFaces("Ogre's damage", 2, (1,)))
    events = delve.decide("answer", args, by="p1", throws=throws)
    assert (the(DiceEntered, events).faces, the(DiceRolled, events).sides) == ((4,), (2,))


@pytest.mark.parametrize("ac", [5, 25])
def test_an_impossible_face_is_refused_alike_on_a_hit_and_a_miss(ac):
    delve, message = fight(ac=ac), r"A d6 \(Ash's damage\) cannot show 8"
    with pytest.raises(Invalid, match=message):
        wanted(delve, "attack", [12, 8])
    with pytest.raises(Invalid, match=message):
        delve.decide("attack", {}, by="p1", throws=(D20, NamedFaces("Ash's damage", 6, (8,))))


def test_a_miss_does_not_pass_its_damage_on_to_the_next_die():
    delve = fight("dagger", ac=25)
    delve.play("add_condition", target="Ash", name="concealed")
    throws = (
        NamedFaces("Ash's attack", 20, (2, 3)),
        NamedFaces("Ash's damage", 4, (4, 4)),
        NamedFaces("Ash's DEX check to stay hidden", 20, (17,)),
    )
    events = delve.decide("attack", {"style": "sneak"}, by="p1", throws=throws)
    assert events[0].faces == the(DiceEntered, events).faces == (2, 3, 17)


def test_a_die_left_to_the_server_is_logged_so_that_the_command_goes_the_same_way_again():
    delve = fight("dagger", ac=5)
    delve.play("add_condition", target="Ash", name="concealed")
    throws = (
        NamedFaces("Ash's attack", 20, (12, 13)),
        NamedFaces("Ash's DEX check to stay hidden", 20, (17,)),
    )
    args = {"style": "sneak"}
    events = delve.decide("attack", args, by="p1", id="x", throws=throws)
    assert events[0].faces == (12, 13, 0, 0, 17)
    assert delve.decide("attack", args, by="p1", id="x", faces=events[0].faces) == events
    for given, same in ((throws, True), (throws[:1], False), (None, False)):
        again = Declaration(actor="p1", id="x", move="attack", args=args, throws=given)
        assert repeats(delve.preset, again, events[0]) == same


def test_a_die_that_comes_before_any_secret_must_be_given_or_left_with_all_after_it():
    delve, throws = fight(ac=-20), (NamedFaces("Ash's damage", 6, (6,)),)
    with pytest.raises(FacesNeeded):
        delve.decide("attack", {}, by="p1", throws=throws)
    declared, *events = delve.decide("attack", {}, by="p1", throws=throws, roll_rest=True)
    assert (declared.faces, the(DiceRolled, events).sides) == ((), (20, 6))


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_in_random_play_the_server_rolls_no_open_die_unasked(preset):
    rng = random.Random(preset.name)
    delve, bot, past_a_secret = Delve(preset), Bot(rng), 0
    for step in range(300):
        by = rng.choice(["ref", "p1", "p2"])
        offer, args, override = bot.choose_by_asking(
            preset.moves_by_name,
            lambda name, by=by: delve.offers(by, name),
            msgspec.to_builtins(delve.view(by)),
            by,
        )
        move, faces = offer["move"], []
        now = (delve.view(by), by, len(delve.log), DiceLimits(), move, args)
        while True:
            told = dice_for(*now, faces, override)
            short = [each for each in told["throws"] if len(each["faces"]) < each["count"]]
            if not short:
                break
            faces.append(rng.randint(1, short[0]["sides"]))
        throws = tuple(NamedFaces(t["purpose"], t["sides"], t["faces"]) for t in told["throws"])
        command = {"by": by, "id": f"step {step}", "override": override}
        command["roll_rest"] = not offer["rolls"]  # Such a move may still have hidden dice.
        events = delve.decide(move, args, throws=throws, **command)
        assert not [each for each in events if isinstance(each, DiceRolled) and each.public]
        assert delve.decide(move, args, faces=events[0].faces, **command) == events
        past_a_secret += told["secrets"] and bool(faces)
        for event in events:
            delve.append(event)
    assert past_a_secret


@pytest.mark.parametrize(
    ("preset", "move", "args", "better"),
    [
        ("stonehell", "attack", {}, ["high", None]),
        ("stonehell", "check", {"ability": "str"}, ["low"]),
        ("odd", "check", {"ability": "str"}, ["low"]),
        ("pool", "check", {"ability": "str"}, ["high"]),
    ],
)
def test_a_throw_says_whether_low_or_high_is_good(preset, move, args, better):
    throws = wanted(fight(preset=preset), move, **args)["throws"]
    assert [each["better"] for each in throws] == better
