"""A miss becomes a hit, and a hit a miss, in every game."""

from operator import methodcaller

import pytest

from rollbook.domain.audit.overturning import reversals
from rollbook.domain.errors import Forbidden, Invalid, Refused
from rollbook.domain.games import PRESETS
from rollbook.projections.recheck import recheck
from support.auditing import archive_of, meddle
from support.delve import Delve
from support.games import WHOLE_GAMES


def fight(preset="stonehell", foe=None, **options):
    delve = Delve(PRESETS[preset], **options)
    delve.sheet("Ash", "dagger")
    delve.play("spawn", [], monster="Ogre", **(foe or {"hp": 30}))
    return delve


def entry(delve, move, faces, **args):
    """Make a move out of turn, and give its entry."""
    seq = len(delve.log) + 1
    delve.play(move, faces, override="For the test", roll_rest=True, **args)
    return seq


def labels(delve, seq):
    return [each.label for each in reversals(delve.state, delve.memory, seq)[1]]


@pytest.mark.parametrize(
    ("preset", "options", "faces"),
    [
        ("stonehell", {}, [2]),
        ("hexagram", {}, [2]),
        ("hexagram", {"graded_attack": "outcome"}, [2]),
        ("pool", {}, [1, 1, 1]),
    ],
)
def test_a_miss_becomes_a_hit_once_and_its_damage_is_rolled(preset, options, faces):
    delve = fight(preset, **options)
    seq = entry(delve, "attack", faces)
    delve.play("challenge", by="p1", seq=seq, reason="It was asleep")
    assert labels(delve, seq + 1) == ["Make it a hit: roll damage from Ash to Ogre"]
    with pytest.raises(Forbidden):
        delve.play("overturn", by="p1", seq=seq)
    told = map(methodcaller("sentence"), delve.play("overturn", [4], seq=seq))
    assert f"REF rules that the blow at Ogre in entry {seq} is a hit." in told
    assert (delve["Ogre"].hp, delve.state.prompts, delve.state.docket.challenges) == (26, {}, {})
    with pytest.raises(Refused, match="no such blow"):
        delve.play("overturn", [4], seq=seq)
    delve.play("undo", seq=len(delve.log))
    assert (delve["Ogre"].hp, len(labels(delve, seq))) == (30, 1)


@pytest.mark.parametrize("preset", WHOLE_GAMES)
@pytest.mark.parametrize("target", ["Ash", "Ogre"])
def test_a_blow_that_felled_someone_becomes_a_miss(preset, target):
    delve = fight(preset)
    before, seen = delve[target], delve.view("p1").combat.foes
    seq = entry(delve, "harm", None, target=target, amount=60)
    assert delve[target] != before
    delve.play("overturn", seq=seq)
    assert (delve[target], delve.view("p1").combat.foes) == (before, seen)


def test_later_blows_stand_when_a_hit_becomes_a_miss():
    delve = fight()
    first = entry(delve, "attack", [15, 4])
    second = entry(delve, "attack", [15, 3])
    delve.play("overturn", seq=first)
    assert (delve["Ogre"].hp, delve["Ogre"].hurt) == (27, True)
    delve.play("undo", seq=second, rewind=True)
    assert labels(delve, second) == []


def test_a_row_gets_its_dice_back_unless_it_has_lost_more():
    delve = fight(foe={"row": [[3, 5], [4, 1], [6, 2]]})
    first = entry(delve, "attack", [15, 3])
    second = entry(delve, "attack", [15, 4])
    with pytest.raises(Refused, match="lost more dice after"):
        delve.play("overturn", seq=first)
    for seq in (second, first):
        delve.play("overturn", seq=seq)
    assert delve["Ogre"].row == ((3, 5), (4, 1), (6, 2))


@pytest.mark.parametrize(
    ("mode", "defence", "face"), [("active", "dodge", 1), ("classic", "none", 2)]
)
def test_a_foe_s_miss_becomes_a_hit(mode, defence, face):
    delve = fight(defence_mode=mode)
    entry(delve, "foes_attack", None, target="Ash")
    seq = entry(delve, "answer", [face], prompt=delve.prompt.id, option=defence)
    delve.play("overturn", [5], seq=seq)
    assert delve["Ash"].hp == 15


def test_where_one_blow_hit_and_one_missed_the_referee_says_which():
    delve = Delve()
    delve.sheet("Ash", "dagger", "club")
    for item in ("dagger", "club"):
        if not delve["Ash"].items[item].held:
            delve.play("equip", item=item)
    delve.foe()
    seq = entry(delve, "attack", [2, 15, 3], style="dual")
    with pytest.raises(Invalid, match="a hit on Ogre or a miss on Ogre"):
        delve.play("overturn", seq=seq)
    delve.play("overturn", seq=seq, outcome="miss", target="ogre")
    assert delve["Ogre"].hp == 30


@pytest.mark.parametrize("preset", WHOLE_GAMES)
def test_every_way_that_is_offered_in_a_random_game_works_and_the_log_verifies(preset):
    delve, made = Delve(PRESETS[preset]), 0
    for events, _ in meddle(delve, seed=3, moves=300):
        seq = len(delve.log) - len(events) + 1
        for outcome, target, _ in reversals(delve.state, delve.memory, seq)[1][:1]:
            delve.play("overturn", seq=seq, outcome=outcome, target=target.id)
            made += 1
    assert made
    assert recheck(archive_of(delve)).differences == []
