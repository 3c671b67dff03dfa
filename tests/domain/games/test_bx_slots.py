"""Spell books, slots and rest in B/X."""

import pytest

from rollbook.domain.errors import Invalid, Refused
from support.bx_magic_figures import SLOTS, SPELLS
from support.casters import bring, bx_table, caster, next_round


def slots(delve):
    return [(each.name, each.cast) for each in (delve["Ash"].memorised or {}).values()]


def offered(delve, move):
    return [each for each in delve.offers("p1")["moves"] if each["move"] == move]


@pytest.mark.rules("bx.memorise")
@pytest.mark.parametrize("playbook", SLOTS)
def test_every_level_has_its_slots_and_no_more(playbook):
    spell_list = "cleric" if playbook == "cleric" else "magic-user"
    for level, row in enumerate(SLOTS[playbook].split(), 1):
        delve = bx_table()
        delve.sheet("Ash", playbook=playbook, level=level)
        for spell_level in range(1, 6 if playbook == "cleric" else 7):
            spell = SPELLS[spell_list, spell_level].split("; ")[0]
            count = int(row.ljust(6, "0")[spell_level - 1])
            for number in range(count):
                move = "memorise" if number or playbook == "cleric" else "choose_spell"
                delve.play(move, by="p1", spell=spell)
            assert slots(delve).count((spell, False)) == count
            with pytest.raises(Refused):
                delve.play("memorise", by="p1", spell=spell)


@pytest.mark.parametrize(("spell_list", "level"), SPELLS)
def test_every_listed_spell_is_offered_at_its_level_and_can_be_cast(spell_list, level):
    names = [name.replace("’", "'") for name in SPELLS[spell_list, level].split("; ")]
    move = "memorise" if spell_list == "cleric" else "choose_spell"
    [offer] = [o for o in offered(caster(spell_list, 14), move) if f"level {level} " in o["label"]]
    choices = offer["schema"]["properties"]["spell"]["oneOf"]
    assert [each["const"] for each in choices] == names
    for name in SPELLS[spell_list, level].split("; "):
        delve = caster(spell_list, 14)
        delve.play(move, by="p1", spell=name)
        bring(delve, "Goblin")
        next_round(delve)
        offer = offered(delve, "cast")[0]
        targets = {"targets": ["Bo"]} if "targets" in offer["schema"].get("required", ()) else {}
        events = delve.play("cast", by="p1", spell=name, **targets)
        assert [each.level for each in delve["Ash"].memorised.values() if each.cast] == [level]
        tags = [each.tag() for each in events]
        assert tags[tags.index("bx_spell_cast") + 1 :], f"{name} did nothing"


@pytest.mark.rules("bx.spell_book")
def test_a_new_magic_user_chooses_one_spell_and_the_referee_teaches_more():
    delve = bx_table()
    delve.play("create_character", by="p1", name="Ash", playbook="magic-user")
    assert [each["main"] for each in offered(delve, "choose_spell")] == [True]
    delve.play("choose_spell", by="p1", spell="sleep")
    assert slots(delve) == [("Sleep", False)]
    with pytest.raises(Refused, match="no room"):
        delve.play("choose_spell", by="p1", spell="Shield")
    delve.play("forget_spell", by="p1", spell="Sleep")
    with pytest.raises(Refused, match="no Shield in their spell book"):
        delve.play("memorise", by="p1", spell="Shield")
    delve.play("learn_spell", student="Ash", spell="shield")
    delve.play("memorise", by="p1", spell="Shield")
    assert slots(delve) == [("Shield", False)]


def test_a_spell_is_gone_until_a_night_of_rest_and_can_then_be_changed():
    delve = caster("magic-user", 1, "Shield", "Light")
    delve.play("cast", by="p1", spell="Shield")
    for move in ("cast", "memorise", "forget_spell"):
        with pytest.raises(Refused):
            delve.play(move, by="p1", spell="Shield")
    delve.play("rest", span="meal")
    assert slots(delve) == [("Shield", True)]
    delve.play("rest", span="night")
    assert slots(delve) == [("Shield", False)]
    delve.answer("anew", by="p1")
    delve.play("memorise", by="p1", spell="Darkness")
    assert slots(delve) == [("Darkness", False)]


def test_the_chance_to_change_spells_goes_when_the_party_moves_on():
    delve = caster("cleric", 2, "Light")
    delve.play("take_turn", kind="haven")
    delve.play("cast", by="p1", spell="Light")
    delve.play("recover", by="p1")
    assert (slots(delve), delve.options()) == ([("Light", False)], ["same", "anew"])
    delve.play("take_turn", kind="dungeon")
    assert not delve.state.prompts
    with pytest.raises(Refused, match="after a night's rest"):
        delve.play("forget_spell", by="p1", spell="Light")


def test_no_slot_is_filled_in_a_fight_or_after_a_casting():
    delve = caster("cleric", 4, "Light")
    bring(delve, "Goblin")
    with pytest.raises(Refused, match="in a fight"):
        delve.play("memorise", by="p1", spell="Bless")
    delve.play("end_fight")
    delve.play("cast", by="p1", spell="Light")
    with pytest.raises(Refused, match="must sleep"):
        delve.play("memorise", by="p1", spell="Bless")


def test_only_those_who_pray_reverse_a_spell_as_they_cast_it():
    caster("cleric", 2, "Light").play("cast", by="p1", spell="Darkness")
    with pytest.raises(Refused, match="no Darkness memorised"):
        caster("elf", 1, "Light").play("cast", by="p1", spell="Darkness")


def test_house_rules_change_a_spell_and_add_one():
    rules = """
[spells."Magic Missile"]
dice = "2d4"
[spells.Sleep]
lists = { magic-user = 0 }
[spells.Spark]
lists = { Magic-User = 1 }
effect = "condition"
condition = "keen"
personal = true
rounds = 3
[conditions.keen]
bonus = { ac = 4 }
"""
    delve = caster("magic-user", 2, "magic missile", rules=rules)
    with pytest.raises(Refused, match="no Sleep on Ash's spell list"):
        delve.play("choose_spell", by="p1", spell="Sleep")
    delve.play("choose_spell", by="p1", spell="Spark")
    delve.play("cast", by="p1", spell="Spark")
    assert delve.line("Ash", "AC").value == "14"
    bring(delve, "Goblin")
    next_round(delve)
    delve.play("cast", [4, 3], by="p1", spell="Magic Missile")
    assert delve["Goblin"].hp == 23
    with pytest.raises(Invalid, match="there is no spell 'nap'"):
        delve.play("house_rules", toml='[spells.Wake]\nreverses = "Nap"')


def test_a_spell_from_paper_that_the_content_lacks_is_told_by_the_referee():
    delve = caster("magic-user", 1, "Grease")
    delve.play("cast", by="p1", spell="grease")
    assert delve.prompt.question == "Ash has cast Grease. What comes of it?"
