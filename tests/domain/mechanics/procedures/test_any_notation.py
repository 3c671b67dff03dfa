"""Any dice notation serves wherever dice are asked for."""

import pytest

from rollbook.domain.content.fields import read_damage
from rollbook.domain.kernel.amounts import best_throw
from support.procedures import table_with, told
from support.random_play import check_export


@pytest.mark.parametrize(
    ("typed", "best"),
    [
        *(("d6!", 6), ("2d6kh1+1", 6), ("1d6+1d4", 10), ("3d6 x 10", 180), ("d66", 66)),
        *(("5d6>=4", 5), ("2d6ro1", 12), ("1d6/2", 3), ("2d6!>=5", 12), ("4dF+4", 4)),
        *(("1d6xo", 6), ("2d6max4", 8), ("2-in-6", 1), ("4d6 drop lowest", 18)),
    ],
)
def test_damage_is_stored_in_words_that_read_back_the_same(typed, best):
    damage = read_damage(typed)
    assert read_damage(str(damage)) == damage
    assert best_throw(damage) == (best,)


@pytest.mark.parametrize(
    ("preset", "to_hit"),
    [("stonehell", [15]), ("hexagram", [15]), ("bx", [15]), ("odd", []), ("pool", [5, 5, 5])],
)
def test_a_weapons_die_can_explode(preset, to_hit):
    delve = table_with('weapons.dagger.damage = "d6!"', preset, "dagger")
    delve.foe(hp=50, **({"successes": 1} if preset == "pool" else {}))
    delve.play("take_turn", kind="combat")
    faces = [*to_hit, 6, 6, 2]
    events = delve.play("attack", faces, character="Ash", target="Ogre", override="At once")
    assert "6 + 6 + 2 = 14" in told(events)
    assert delve["Ogre"].hp == 36
    check_export(delve)


def test_a_monsters_hit_points_and_blows_and_a_draught_take_it_too():
    rules = """
        monsters.Grub = {hp = "3d8kh2", attacks = "1d4!"}
        gear.tonic.heals = "1d4 x 2"
    """
    delve = table_with(rules, "odd", "tonic")
    delve.play("spawn", [1, 5, 7], monster="Grub")
    assert delve["Grub"].hp == 12
    delve.play("take_turn", kind="combat")
    delve.play("foes_attack", [4, 4, 1], target="Ash", override="At once")
    assert delve["Ash"].hp == 11
    delve.play("use", [3], character="Ash", item="tonic", override="At once")
    assert delve["Ash"].hp == 17


def test_a_spells_dice_for_each_level_are_like_its_first():
    rules = 'spells.Mend = {effect = "heal", dice = "1d4!", per_level = 1}'
    delve = table_with(rules, "stonehell", spells=["Mend"], hp=20)
    delve.play("harm", [], target="Ash", amount=15)
    delve.play("cast", [1, 4, 2], character="Ash", spell="Mend", targets=["Ash"], roll_rest=True)
    assert delve["Ash"].hp == 12
