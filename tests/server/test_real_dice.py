"""Real dice on the wire: named throws, and bare lists of faces."""

import pytest

import rollbook
from rollbook import RollbookError


@pytest.fixture
async def tables(game):
    async with (
        rollbook.connect(game.link(game.referee.token)) as referee,
        rollbook.connect(game.link(game.mira.token)) as mira,
    ):
        scores = dict.fromkeys(["str", "dex", "con", "int", "wis", "cha"], 10)
        await mira.play("enter_character", name="Ash", scores=scores, items=["dagger"], max_hp=9)
        yield referee, mira


async def begin_fight(referee, ac):
    await referee.play("spawn", monster="Ogre", hp=90, ac=ac)
    await referee.play("take_turn", kind="combat", faces=[3])


def entered(outcome):
    events = [row.get("event", {}) for row in outcome.rows]
    return [face for each in events if each.get("type") == "dice_entered" for face in each["faces"]]


@pytest.mark.parametrize(("ac", "used"), [(5, [12, 3]), (25, [12])])
async def test_a_face_that_no_die_could_show_is_refused_whatever_the_armour(tables, ac, used):
    referee, mira = tables
    await begin_fight(referee, ac)
    for face in (8, 0):
        with pytest.raises(RollbookError, match=rf"A d4 \(Ash's damage\) cannot show {face}"):
            await mira.play("attack", faces=[12, face])
    told = await mira.query("throws", move="attack", faces=[12, 3])
    with pytest.raises(RollbookError, match="not both"):
        await mira.play("attack", faces=[12], throws=told["throws"])
    assert entered(await mira.play("attack", throws=told["throws"])) == used


async def test_a_bare_list_may_skip_the_damage_of_an_attack_that_misses(tables):
    referee, mira = tables
    await begin_fight(referee, 25)
    await referee.play("add_condition", target="Ash", name="concealed")
    assert entered(await mira.play("attack", style="sneak", faces=[2, 3, 17])) == [2, 3, 17]
