import msgspec
import pytest

from rollbook.domain.errors import NotFound
from rollbook.domain.games import PRESETS
from rollbook.server.importers.formats import read
from support.delve import Delve
from support.games import WHOLE_GAMES

BOOK = """## Fen Cat
_It hunts by night._

AC 5 [14], HD 2*, Att 2 × claw (1d3), 1 × gaze (fear), SV D12 W13 P14 B15 S16, ML 9, NA 1d2

**Pounce:** It strikes first from cover.

## Bog Imp
4 HP, 1 Armor, 8 STR, 12 DEX, 11 WIL, fork (d6)
"""


def load(delve, text=BOOK, **more):
    material = read(text).material.model_dump(mode="json")
    return delve.play("load_material", material={**material, **more})


def names(delve):
    return [beast.name for beast in delve.state.combat.bestiary.values()]


@pytest.mark.parametrize("preset", WHOLE_GAMES)
def test_a_loaded_monster_is_brought_on_by_name_in_every_game(preset):
    delve = Delve(PRESETS[preset])
    load(delve)
    delve.play("spawn", [2, 3, 4, 8, 8], monster="fen cats")
    delve.play("spawn", [], monster="Bog Imp")
    cat, second, imp = delve.state.combat.foes.values()
    assert (cat.hp, second.hp, cat.ac, cat.morale) == (7, 16, 14, 9)
    assert list(map(str, cat.attacks)) == ["1d3", "1d3"]
    assert (imp.hp, imp.ac, imp.save_under) == (4, 12, 11)
    assert (cat.protection, imp.protection) == ((2, 1) if preset == "odd" else (0, 0))
    if preset == "bx":
        assert (cat.attack_bonus, cat.xp, cat.saves["death"]) == (1, 25, 12)


@pytest.mark.parametrize("monster", ["Fen Cat", BOOK.partition("## Bog")[0]])
def test_powers_and_description_stay_the_referees_when_the_numbers_are_revealed(delve, monster):
    load(delve)
    delve.play("spawn", monster=monster, count=1)
    delve.play("reveal_foe", foe="Fen Cat")
    notes = delve["Fen Cat"].notes
    assert (notes.description, notes.powers[0].name) == ("It hunts by night.", "Pounce")
    seen = msgspec.json.encode([delve.view("p1"), [each for each in delve.log if each.public]])
    assert [word for word in (b"Fen Cat", b"Pounce", b"night", b"Imp") if word in seen] == [
        b"Fen Cat"
    ]


def test_house_rules_can_give_a_monster_powers(delve):
    delve.play("house_rules", toml='[monsters.Gnat]\npowers = { Whine = "No one sleeps." }')
    delve.play("spawn", monster="Gnat")
    assert delve["Gnat"].notes.powers[0].text == "No one sleeps."


def test_loading_again_adds_only_what_differs_and_its_areas_get_their_own(delve):
    load(delve)
    den = {"id": "1", "name": "Den", "foes": [{"monster": "Bog Imp"}]}
    load(delve, BOOK.replace("4 HP", "9 HP"), areas=[den])
    assert names(delve) == ["Fen Cat", "Bog Imp", "Bog Imp, version 2"]
    assert delve["Den"].foes[0].monster == "Bog Imp, version 2"
    delve.play("spawn", [], monster="Bog Imp, version 2")
    assert delve["Bog Imp"].hp == 9


def test_a_monster_can_be_taken_out_and_a_load_undone(delve):
    load(delve)
    second = len(delve.log) + 1
    load(delve, "Gnat: AC 9, HD 1")
    delve.play("remove_monster", monster="fen cat")
    delve.play("undo", seq=second, reason="The wrong file")
    assert names(delve) == ["Bog Imp"]
    with pytest.raises(NotFound):
        delve.play("remove_monster", monster="Fen Cat")
