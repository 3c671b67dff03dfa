import pytest

from rollbook.domain.core.creatures.foes import FoeStatted
from support.delve import Delve
from support.games import WHOLE_GAMES


def test_the_chronicle_of_a_failed_block_shows_all_of_its_arithmetic(delve):
    delve.knight()
    delve.play("spawn", monster="Ghoul", hp=9, damage="2d6")
    delve.combat_turn()
    delve.play("foes_attack", target="Mira")
    assert [event.sentence() for event in delve.answer("block", [15, 3, 3, 4])][2:] == [
        "How does Mira defend against Ghoul? — Block",
        "Mira fails the STR check to block: 15 against 14.",
        "Mira blocks only in part.",
        "Mira passes the CON check for stamina: 3 against 14.",
        "The attack on Mira comes to 7, halved to 4.",
        "Mira takes 2 damage (4, less 2 for armour) and goes from 12 HP to 10.",
    ]


def test_the_referee_reads_every_number_that_a_foe_was_given(delve):
    statted = delve.play("spawn", monster="Dragon (9)", hp=50, ac=15)[-1]
    assert statted.sentence() == "The numbers for Dragon: level 9, AC 15, 50 HP, 1d6 damage."


@pytest.mark.parametrize("preset", WHOLE_GAMES.values(), ids=WHOLE_GAMES)
def test_a_foe_has_an_ac_only_where_there_is_a_roll_to_hit(preset):
    delve = Delve(preset)
    delve.foe(ac=12)
    delve.play("reveal_foe", foe="Ogre")
    told = [each.sentence() for each in delve.log if isinstance(each, FoeStatted)]
    shown = "AC 4," if preset.name == "pool" else "AC 12,"
    assert [shown in each for each in told] == [preset.name != "odd"] * 2
