"""What the spells of B/X do, and what their conditions do in a fight."""

import pytest

from rollbook.domain.errors import Invalid, Refused
from support.casters import bring, caster, lasting, next_round, told


def fight(playbook, level, spell, *foes, **more):
    """Round 1, against these foes or a goblin. A foe is a name, or a name and its hit dice."""
    delve = caster(playbook, level, spell, **more)
    for foe in foes or ["Goblin"]:
        bring(delve, *([foe] if isinstance(foe, str) else foe), ac=10)
    next_round(delve)
    return delve


def cast(delve, spell, faces=(), *targets):
    aimed = {"targets": list(targets)} if targets else {}
    return delve.play("cast", faces, character="Ash", spell=spell, **aimed)


def bo_attacks(delve, faces, target="Goblin"):
    delve.play("attack", faces, character="Bo", target=target)
    return 30 - delve[target].hp


def goblin_attacks(delve, faces, target="Ash", **more):
    before = delve[target].hp
    delve.play("foes_attack", faces, target=target, **more)
    return before - delve[target].hp


@pytest.mark.rules("bx.cast")
@pytest.mark.parametrize(("level", "missiles"), [(1, 1), (5, 1), (6, 3), (10, 3), (11, 5)])
def test_magic_missiles_never_miss(level, missiles):
    delve = fight("magic-user", level, "Magic Missile")
    cast(delve, "Magic Missile", [3] * missiles)
    assert delve["Goblin"].hp == 30 - 4 * missiles


def test_a_fire_ball_has_a_die_a_level_and_a_save_halves_it():
    delve = fight("magic-user", 5, "Fireball", "Goblin", "Orc")
    delve.play("add_condition", target="Bo", name="proof against fire")
    cast(delve, "Fire Ball", [1, 2, 3, 4, 5, 16, 15, 14], "Goblin", "Orc", "Bo")
    assert [delve[name].hp for name in ("Goblin", "Orc", "Bo")] == [23, 15, 35]


def test_a_cure_heals_or_frees_and_its_reverse_must_hit():
    delve = caster("cleric", 9, "Cure Light Wounds")
    for _ in range(2):
        delve.play("memorise", by="p1", spell="Cure Light Wounds")
    delve.play("harm", target="Bo", amount=10)
    delve.play("add_condition", target="Bo", name="paralysed")
    cast(delve, "Cure Light Wounds", [], "Bo")
    assert (delve["Bo"].hp, lasting(delve["Bo"])) == (30, {})
    cast(delve, "Cure Light Wounds", [4], "Bo")
    assert delve["Bo"].hp == 35
    bring(delve, "Goblin", ac=15)
    next_round(delve)
    cast(delve, "Cause Light Wounds", [10, 6])
    assert delve["Goblin"].hp == 23
    missed = fight("cleric", 2, "Cure Light Wounds")
    cast(missed, "Cause Light Wounds", [9])
    assert missed["Goblin"].hp == 30


@pytest.mark.rules("bx.conditions")
def test_sleep_takes_the_weakest_of_the_living_and_a_blade_kills_them():
    foes = ("Gnoll", 2), "Goblin", "Skeleton", ("Troll", 5), ("Bugbear", 3)
    delve = fight("magic-user", 1, "Sleep", *foes)
    events = cast(delve, "Sleep", [2, 3, 1, 1, 1, 2])
    assert "Sleep has no effect on Skeleton, Troll and Bugbear." in told(events)
    assert lasting(delve["Gnoll"]) == lasting(delve["Goblin"]) == {"asleep": "5 dungeon turns"}
    with pytest.raises(Refused, match="while asleep"):
        delve.play("foes_attack", target="Ash", foes=["Gnoll"])
    delve.play("attack", [], character="Bo", target="Goblin")
    assert delve["Goblin"].dead


def test_hold_person_is_harder_to_resist_alone_and_no_blow_misses_the_held():
    delve = fight("cleric", 4, "Hold Person")
    cast(delve, "Hold Person", [17])
    assert lasting(delve["Goblin"]) == {"held": "9 dungeon turns"}
    assert bo_attacks(delve, [5]) == 5
    delve = fight("magic-user", 5, "Hold Person", "Goblin", "Orc", "Kobold", "Wolf")
    cast(delve, "Hold Person", [2, 16, 15])
    held = [lasting(delve[name]) for name in ("Goblin", "Orc", "Kobold", "Wolf")]
    assert held == [{}, {"held": "5 dungeon turns"}, {}, {}]


def test_a_charmed_person_is_a_friend_until_it_is_dispelled():
    delve = fight("magic-user", 5, "Charm Person")
    cast(delve, "Charm Person", [15])
    assert delve["Goblin"].attitude == "friendly"
    next_round(delve)
    delve.play("cast", [], character="Ash", spell="Dispel Magic", override="From a scroll")
    assert (delve["Goblin"].attitude, lasting(delve["Goblin"])) == ("hostile", {})


def test_snake_charm_takes_only_snakes_and_wears_off_in_rounds():
    delve = fight("cleric", 4, "Snake Charm", ("Pit Viper", 2), ("Cobra", 3), "Goblin")
    cast(delve, "Snake Charm", [1])
    assert [lasting(delve[name]) for name in ("Cobra", "Goblin")] == [{}, {}]
    next_round(delve)
    assert lasting(delve["Pit Viper"]) == {"entranced": "1 round"}
    next_round(delve)
    assert lasting(delve["Pit Viper"]) == {}


def test_a_spell_takes_no_more_targets_than_it_can_reach():
    delve = fight("magic-user", 1, "Magic Missile", "Goblin", "Orc")
    with pytest.raises(Invalid, match="Say whom"):
        cast(delve, "Magic Missile")
    with pytest.raises(Invalid, match="has one target"):
        cast(delve, "Magic Missile", [], "Goblin", "Orc")


def test_bless_helps_those_not_yet_in_melee_and_blight_hinders_foes():
    delve = fight("cleric", 4, "Bless")
    goblin_attacks(delve, [2])
    cast(delve, "Bless")
    assert (lasting(delve["Ash"]), bo_attacks(delve, [9, 3])) == ({}, 4)
    delve = fight("cleric", 4, "Bless")
    cast(delve, "Blight", [15])
    assert goblin_attacks(delve, [10]) == 0
    next_round(delve)
    assert goblin_attacks(delve, [11, 4]) == 3


def test_shield_gives_ac_15_and_17_against_missiles():
    delve = fight("magic-user", 1, "Shield")
    cast(delve, "Shield")
    assert delve.line("Ash", "AC").value == "15"
    assert goblin_attacks(delve, [16], ranged=True) == 0
    next_round(delve)
    assert goblin_attacks(delve, [15, 2]) == 2


def test_protection_from_evil_helps_ac_and_saves():
    delve = fight("magic-user", 1, "Protection from Evil")
    cast(delve, "Protection from Evil")
    assert goblin_attacks(delve, [10]) == 0
    assert delve.play("save", [12], character="Ash", against="death")[-1].saved


def test_each_attack_bursts_a_mirror_image():
    delve = fight("magic-user", 3, "Mirror Image")
    cast(delve, "Mirror Image", [2])
    for _ in range(2):
        assert goblin_attacks(delve, []) == 0
        next_round(delve)
    assert (lasting(delve["Ash"]), goblin_attacks(delve, [15, 2])) == ({}, 2)


def test_missiles_alone_are_turned_away():
    delve = fight("magic-user", 5, "Protection from Normal Missiles")
    cast(delve, "Protection from Normal Missiles", [], "Ash")
    assert goblin_attacks(delve, [], ranged=True) == 0
    next_round(delve)
    assert goblin_attacks(delve, [15, 2]) == 2


def test_haste_doubles_attacks_and_striking_adds_a_die():
    delve = fight("magic-user", 5, "Haste")
    cast(delve, "Haste")
    assert bo_attacks(delve, [15, 3, 15, 4]) == 7
    delve = fight("cleric", 6, "Striking")
    cast(delve, "Striking", [], "Bo")
    assert bo_attacks(delve, [15, 3, 6]) == 9


def test_the_invisible_are_safe_until_they_attack():
    delve = fight("magic-user", 3, "Invisibility")
    cast(delve, "Invisibility", [], "Bo")
    with pytest.raises(Refused, match="Nobody can see Bo"):
        goblin_attacks(delve, [], "Bo")
    bo_attacks(delve, [2])
    assert goblin_attacks(delve, [15, 2], "Bo") == 2


def test_no_spell_is_cast_in_silence():
    delve = caster("cleric", 4, "Silence 15’ Radius", "Light")
    cast(delve, "Silence 15' radius")
    with pytest.raises(Refused, match="silence"):
        cast(delve, "Light")


def test_light_ends_the_dark_for_its_turns_or_blinds_a_foe():
    delve = caster("magic-user", 2, "Light")
    delve.play("end_condition", target="party", name="lit")
    delve.play("take_turn", kind="dungeon")
    delve.play("cast", by="p1", spell="Light")
    dark = []
    for _ in range(8):
        delve.play("take_turn", kind="dungeon")
        dark.append(bool(delve.party.darkness))
    assert dark == [False] * 7 + [True]
    delve = fight("cleric", 2, "Light")
    cast(delve, "Light", [15], "Goblin")
    assert lasting(delve["Goblin"]) == {"blinded": "12 dungeon turns"}


def test_light_and_darkness_cancel():
    delve = caster("cleric", 3, "Light")
    delve.play("memorise", by="p1", spell="Light")
    cast(delve, "Darkness")
    assert "-4 to hit" in delve.line("Bo", "sword").note
    cast(delve, "Light")
    assert (lasting(delve.party), lasting(delve["Ash"])) == ({"lit": ""}, {})


def test_a_players_odds_and_log_hold_none_of_a_foes_numbers():
    delve = fight("cleric", 4, "Hold Person")
    assert delve.odds("cast", by="p1", spell="Hold Person") == {}
    events = delve.play("cast", by="p1", spell="Hold Person")
    assert [each.public for each in events if each.tag() == "bx_save_rolled"] == [False]
