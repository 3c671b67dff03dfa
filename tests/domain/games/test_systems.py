"""The sources' systems, dropped into the games that lack them."""

from fractions import Fraction

import pytest
from msgspec import UNSET

from rollbook.domain.core.conditions import has
from rollbook.domain.errors import Invalid, Refused
from rollbook.domain.games import HEXAGRAM, ODD, POOL, PRESETS, STONEHELL, create_table
from rollbook.domain.kernel.preset import Grade
from rollbook.domain.mechanics.checks.graded import RollGraded
from rollbook.projections.catalogue import presets
from rollbook.projections.sheets import sheet_of
from support.delve import Delve, the
from support.games import WHOLE_GAMES

WITH_HIT_POINTS = [each for each in WHOLE_GAMES.values() if each is not HEXAGRAM]
with_hit_points = pytest.mark.parametrize("preset", WITH_HIT_POINTS, ids=lambda each: each.name)
BODY = 5


def fight(preset, *items, foe=None, scores=None, **options):
    """Ash against an ogre, in a round that the hazard die has opened."""
    delve = Delve(preset, combat_order="hazard", **options)
    delve.sheet("Ash", *items, **scores or {})
    delve.foe(**{"damage": "1d6", "ac": 12, "attack_bonus": 1, **(foe or {})})
    delve.combat_turn()
    return delve


def labels(delve, name="Ash"):
    return {
        line.label for each in sheet_of(delve.state, delve[name]).sections for line in each.lines
    }


def offered_values(delve, option):
    offers = (each for each in delve.offers("ref", "set_option")["moves"])
    fields = (e["schema"]["properties"]["value"] for e in offers if e["args"]["name"] == option)
    return [choice["const"] for field in fields for choice in field["oneOf"]]


@pytest.mark.parametrize("listed", presets(), ids=lambda each: each["name"])
def test_sending_every_default_makes_the_same_table_as_sending_none(listed):
    defaults = {option["name"]: option["default"] for option in listed["options"]}
    made = create_table("table", "Name", listed["name"], defaults)
    assert made == create_table("table", "Name", listed["name"], {})
    assert not {"harm_model", "weapon_options"} & made.options.keys()


@with_hit_points
def test_a_character_is_made_with_mettle_and_no_roll_for_hit_points(preset):
    delve = Delve(preset, harm_model="mettle")
    offer = delve.offers("p1", "create_character")["moves"][0]
    events = delve.play("create_character", by="p1", **{**offer["args"], "name": "Ash"})
    assert "hit points" not in " ".join(each.sentence() for each in events)
    assert (delve["Ash"].harm_model, delve["Ash"].hp) == ("mettle", UNSET)
    assert "HP" not in labels(delve) and delve.line("Ash", "Body").value == "0 of 2"


@with_hit_points
def test_mettle_is_marked_healed_and_recovered(preset):
    delve = Delve(preset, harm_model="mettle")
    delve.sheet()
    assert delve.odds("harm", target="Ash", amount=2)["peril"] == Fraction(1, 6)
    delve.play("harm", [BODY, 2], target="Ash", amount=3)
    assert (delve["Ash"].marked["body"], delve["Ash"].injuries[0].kind) == (2, "bleeding")
    delve.play("heal", [], target="Ash", amount=1)
    assert delve["Ash"].marked["body"] == 1
    delve.play("add_condition", target="party", name="safe")
    delve.play("recover", [], by="p1")
    ash = delve["Ash"]
    assert (ash.marked["body"], ash.injuries, ash.hp) == (0, (), UNSET)


def test_a_level_adds_no_hit_points_to_mettle():
    stonehell = Delve(STONEHELL, harm_model="mettle")
    stonehell.sheet(con=12, coins=1000)
    stonehell.play("add_condition", target="party", name="merchant")
    stonehell.play("level_up", [], by="p1", ability="con")
    assert (stonehell["Ash"].level, stonehell["Ash"].hit_dice) == (2, ())
    assert stonehell.line("Ash", "Floating").value == "0 of 1"
    pool = Delve(POOL, harm_model="mettle")
    pool.sheet(playbook="Fighter")
    pool.play("level_up", [], character="Ash")
    assert (pool["Ash"].level, pool["Ash"].hp) == (2, UNSET)


def test_in_odd_str_gives_the_floating_boxes_and_a_short_rest_clears_boxes():
    delve = Delve(ODD, harm_model="mettle")
    delve.sheet(str=16)
    delve.play("harm", [BODY], target="Ash", amount=4)
    assert delve["Ash"].marked["floating"] == 2
    delve.play("rest", [], span="turn")
    assert not any(delve["Ash"].marked.values())


@pytest.mark.parametrize(
    ("mode", "faces", "marked"), [("active", [3, BODY], 1), ("classic", [19, 2, BODY], 2)]
)
def test_with_mettle_armour_counts_once(mode, faces, marked):
    delve = fight(STONEHELL, "chain", harm_model="mettle", defence_mode=mode)
    delve.play("foes_attack", [], target="Ash")
    delve.answer("none", faces)
    assert delve["Ash"].marked["body"] == marked


def test_hexagrams_pieces_give_an_ac_by_how_often_each_place_is_hit():
    pieces = [f"chain {each}" for each in ("helm", "cuirass", "skirt", "sleeves", "greaves")]
    assert fight(HEXAGRAM, *pieces, defence_mode="classic").line("Ash", "AC").value == "14"
    delve = fight(HEXAGRAM, "plate cuirass", "shield", defence_mode="classic")
    assert delve.line("Ash", "AC").value == "13"
    delve.play("foes_attack", [], target="Ash")
    assert "fight_off" not in delve.options()
    delve.answer("none", [12, 2, BODY])
    assert delve["Ash"].marked["body"] == 2


def test_where_foes_roll_to_hit_nobody_is_asked_and_there_is_no_stamina():
    delve = fight(STONEHELL, "leather", defence_mode="rolls")
    assert delve.odds("foes_attack", target="Ash")["no damage"] == Fraction(1, 2)
    delve.play("foes_attack", [11, 4], target="Ash")
    assert (delve["Ash"].hp, delve.state.prompts) == (16, {})
    assert delve.line("Ash", "AC").value == "12" and "Stamina" not in labels(delve)


def test_odd_takes_active_defence_with_mettle():
    delve = fight(ODD, "sabre", "breastplate", harm_model="mettle", defence_mode="active")
    delve.play("foes_attack", [], target="Ash")
    delve.answer("fight_off", [3, 6, BODY])
    assert delve["Ash"].marked["body"] == 6 - 3 - 1


def test_a_strong_attack_in_hexagram_is_critical_and_leaves_armour_useless():
    delve = fight(HEXAGRAM, "sword", "leather cuirass", scores={"str": 13}, weapon_options="on")
    delve.play("attack", [15, 3, 4], by="p1", style="strong")
    assert delve["Ogre"].hp == 30 - 7 and has(delve["Ash"], "exposed")
    delve.play("foes_attack", [], target="Ash")
    delve.answer("none", [2, BODY])
    assert delve["Ash"].marked["body"] == 2
    with pytest.raises(Invalid):
        fight(HEXAGRAM, "sword").play("attack", by="p1", style="strong")


def test_odd_can_grade_its_saves():
    delve = Delve(ODD, check_style="graded")
    delve.sheet(wil=16)
    assert the(RollGraded, delve.play("check", [14], by="p1", ability="wil")).grade is Grade.B


@pytest.mark.parametrize("preset", [POOL, ODD], ids=lambda each: each.name)
def test_catastrophe_magic_comes_with_its_spells_and_recovery(preset):
    delve = fight(preset, cast_method="target")
    delve.play("learn_spell", student="Ash", spell="Magic Missile")
    delve.play("cast", [2], by="p1", spell="Magic Missile")
    assert delve["Ash"].spells["magic_missile"].lost and delve["Ogre"].hp == 30
    delve.answer(None, text="A vase")
    delve.play("end_fight")
    delve.play("add_condition", target="party", name="safe")
    delve.play("recover", by="p1")
    assert not delve["Ash"].spells["magic_missile"].lost
    with pytest.raises(Refused, match="Ash with spells and no way to cast them"):
        delve.play("set_option", name="cast_method", value="none")


@pytest.mark.parametrize(
    ("faces", "parts"), [([1, 1, 1, 1], 0), ([6, 1, 1, 1], 1), ([6, 6, 1, 1], 2), ([6] * 4, 3)]
)
def test_the_pool_game_scavenges_by_its_own_dice(faces, parts):
    delve = fight(POOL, scores={"wis": 12}, scavenge_method="check")
    delve.play("harm", target="Ogre", amount=30)
    delve.play("end_fight")
    delve.play("take_turn", [3], kind="dungeon")
    delve.play("scavenge", faces, by="p1", corpse="Ogre's corpse")
    assert sum(item.count for item in delve["Ash"].items.values()) == parts


def test_a_table_without_scavenging_is_left_no_corpses():
    delve = fight(STONEHELL, scavenge_method="none")
    delve.play("harm", target="Ogre", amount=30)
    delve.play("end_fight")
    assert delve.state.loot == {}


@pytest.mark.parametrize(
    ("preset", "options", "reason"),
    [
        (ODD, {"defence_mode": "active"}, "needs mettle"),
        (ODD, {"defence_mode": "classic"}, "no armour class"),
        (ODD, {"weapon_options": "on"}, "every attack hits"),
        (POOL, {"check_style": "graded"}, "pools of d6s"),
        (POOL, {"defence_mode": "active"}, "foes' pools"),
        (HEXAGRAM, {"harm_model": "hit_points"}, "no hit dice"),
        (STONEHELL, {"combat_order": "initiative"}, "no initiative"),
    ],
)
def test_what_cannot_work_is_refused_with_the_reason(preset, options, reason):
    with pytest.raises(Invalid, match=reason):
        Delve(preset, **options)
    [(name, value)] = options.items()
    with pytest.raises((Invalid, Refused), match=reason):
        Delve(preset).play("set_option", name=name, value=value)


def test_the_living_cannot_change_how_they_are_hurt_even_by_an_undo():
    delve = Delve(STONEHELL)
    turned_on = len(delve.log) + 1
    delve.play("set_option", name="harm_model", value="mettle")
    assert offered_values(delve, "harm_model") == ["hit_points"]
    delve.sheet()
    assert offered_values(delve, "harm_model") == []
    with pytest.raises(Refused, match="mettle of Ash into hit points"):
        delve.play("set_option", name="harm_model", value="hit_points")
    with pytest.raises(Refused, match="mettle of Ash into hit points"):
        delve.play("undo", seq=turned_on)


def test_someone_raised_after_the_change_keeps_their_mettle():
    delve = Delve(STONEHELL, harm_model="mettle")
    delve.sheet()
    delve.rule("Ash", "status", "dead")
    delve.play("set_option", name="harm_model", value="hit_points")
    delve.rule("Ash", "status", "standing")
    delve.play("harm", [BODY], target="Ash", amount=1)
    assert delve.line("Ash", "Body").value == "1 of 2"


def test_the_way_to_defend_does_not_change_under_a_blow():
    delve = fight(STONEHELL)
    delve.play("set_option", name="defence_mode", value="classic")
    with pytest.raises(Refused, match="once the fight is over"):
        delve.play("set_option", name="defence_mode", value="rolls")


def test_a_system_stays_while_house_rules_build_on_it():
    delve = Delve(ODD, cast_method="target")
    delve.play("house_rules", toml="spells.Fireball = false")
    with pytest.raises(Refused, match="house rules build on"):
        delve.play("set_option", name="cast_method", value="none")


def bx_fight(playbook, *items, sheet=None, **options):
    return fight(PRESETS["bx"], *items, scores={"playbook": playbook, **(sheet or {})}, **options)


def test_bx_with_mettle_counts_armour_as_ac_and_heals_boxes_by_the_day():
    delve = bx_fight("fighter", "plate", harm_model="mettle")
    assert delve.odds("foes_attack", target="Ash")["no damage"] == Fraction(14, 20)
    delve.play("foes_attack", [15, 2, BODY], target="Ash")
    assert delve["Ash"].marked["body"] == 2
    delve.play("end_fight")
    delve.play("rest", [1], span="day")
    assert delve["Ash"].marked["body"] == 1
    delve.rule("Ash", "xp", 2000)
    delve.play("level_up", [], by="p1")
    assert (delve["Ash"].level, delve["Ash"].hp) == (2, UNSET)


def test_bx_with_active_defence_has_armour_for_ac():
    delve = bx_fight("fighter", "sword", "chain", sheet={"str": 13}, defence_mode="active")
    assert delve.line("Ash", "Armour").value == "2" and "AC" not in labels(delve)
    delve.play("foes_attack", [], target="Ash")
    delve.answer("fight_off", [1, 6])
    assert delve["Ash"].hp == 20 - (6 - (1 + 1) - 2)


@pytest.mark.parametrize(
    ("options", "faces"), [({}, [20, 3]), ({"weapon_options": "on"}, [20, 1, 2])]
)
def test_bx_has_critical_hits_only_with_the_weapon_options(options, faces):
    delve = bx_fight("fighter", "sword", **options)
    delve.play("attack", faces, by="p1", modifier=1)
    delve.play("foes_attack", faces, target="Ash")
    assert (delve["Ogre"].hp, delve["Ash"].hp) == (27, 17)


def test_a_thief_still_backstabs_with_the_weapon_options():
    delve = bx_fight("thief", "dagger", weapon_options="on")
    delve.play("add_condition", target="Ash", name="concealed")
    delve.play("attack", [8, 3], by="p1", target=delve["Ogre"].id)
    assert delve["Ogre"].hp == 30 - 6


@pytest.mark.parametrize(("faces", "hp", "spent"), [([14, 3], 26, False), ([9], 30, True)])
def test_with_catastrophe_magic_a_slot_is_spent_only_by_a_failure(faces, hp, spent):
    delve = bx_fight("magic-user", sheet={"spells": ["Magic Missile"]}, cast_method="target")
    odds = delve.odds("cast", by="p1", spell="Magic Missile")
    assert odds["only a side effect, and lost"] == Fraction(8, 20)
    delve.play("cast", faces, by="p1", spell="Magic Missile")
    [slot] = delve["Ash"].memorised.values()
    assert (delve["Ogre"].hp, slot.cast) == (hp, spent)


def test_bx_can_grade_its_checks_and_scavenge_by_them():
    delve = bx_fight("cleric", check_style="graded", scavenge_method="check")
    delve.play("harm", target="Ogre", amount=30)
    delve.play("end_fight")
    delve.play("take_turn", [3], kind="dungeon")
    events = delve.play("scavenge", [19], by="p1", corpse="Ogre's corpse")
    assert the(RollGraded, events).grade is Grade.A
    assert [item.count for item in delve["Ash"].items.values()] == [3]


def test_a_move_that_an_option_takes_away_has_no_offers():
    delve = Delve(STONEHELL, defence_mode="rolls")
    assert delve.offers("ref", "intercede")["moves"] == []
    with pytest.raises(Invalid, match="There is no move"):
        delve.offers("ref", "intercedes")
