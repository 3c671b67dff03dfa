import pytest

from rollbook.domain.core.creatures.foes import FoeHarmed
from rollbook.domain.errors import Refused
from rollbook.domain.games.stonehell.abilities import most_followers, most_spells
from rollbook.domain.mechanics.checks.to_hit import Attacked
from rollbook.domain.mechanics.magic.outcomes import SpellTurnedOut
from support.delve import Delve, the

rules = pytest.mark.rules


def caster(spell, *items, method="retention", toml="", foes=1, foe=None, **sheet):
    delve = Delve(cast_method=method)
    delve.play("house_rules", toml=toml)
    delve.sheet("Ash", *items, spells=[spell], **sheet)
    if foes:
        delve.foe(count=foes, **foe or {})
        delve.combat_turn()
    return delve


def summoner(spell, **more):
    return caster(spell, "catalyst", **{"int": 13, "cha": 12, **more})


def lost(delve):
    return any(spell.lost for spell in delve["Ash"].spells.values())


def missile(faces, **more):
    """The grade, the damage of each missile, and whether the spell is lost."""
    delve = caster("Magic Missile", **{"method": "target", **more})
    events = delve.play("cast", faces, by="p1", spell="magic missile")
    hits = [event.amount for event in events if isinstance(event, FoeHarmed)]
    return the(SpellTurnedOut, events).grade.value, hits, lost(delve)


@rules("magic.cast.target", "magic.outcome", "magic.decline")
@pytest.mark.parametrize(
    ("faces", "outcome"),
    [
        ([20, 1, 1], ("A", [2, 2], False)),
        ([14, 1], ("B", [2], False)),
        ([13, 1], ("C", [2], False)),
        ([10, 1], ("C", [2], False)),
        ([9], ("D", [], True)),
        ([1, 2, 1], ("F", [2], True)),
    ],
)
def test_t39_a_casting_has_five_outcomes(faces, outcome):
    assert missile(faces) == outcome


@rules("magic.missile")
def test_t40_an_intensified_missile_is_two():
    assert missile([20, 3, 5])[1] == [4, 6]


def test_t41_the_referee_says_what_a_stray_missile_hits():
    delve = caster("Magic Missile", method="target")
    delve.play("cast", [10, 3], spell="Magic Missile")
    assert (delve["Ogre"].hp, delve.prompt.rule) == (26, "magic.missile")


def test_t42_a_wild_missile_can_hit_a_friend():
    delve = caster("Magic Missile", method="target", foes=2)
    delve.sheet("Tam", by="p2")
    events = delve.play("cast", [1, 2, 3], by="p1", spell="Magic Missile", targets=["Ogre"])
    assert (events[1].sides, delve["Tam"].hp, lost(delve)) == ((20, 4, 6), 16, True)


@rules("magic.bonus")
def test_the_bonus_counts_once_however_many_missiles_there_are():
    assert missile([14, 1, 1, 1], level=6, int=16)[1] == [4, 2, 2]


def test_b15_a_natural_twenty_works_at_any_level():
    toml = "spells.'magic missile'.level = 9"
    assert [missile(faces, toml=toml)[0] for faces in ([18, 1], [20, 1, 1])] == ["C", "A"]


@rules("magic.cast.check")
def test_b16_a_check_can_grade_the_casting():
    throws = ([1, 1, 1], [9, 1], [10, 1], [14], [20, 2, 1])
    outcomes = [missile(faces, method="check", int=13) for faces in throws]
    assert [(grade, gone) for grade, _, gone in outcomes] == list(
        zip("ABCDF", [False] * 3 + [True] * 2, strict=True)
    )


def test_white_magic_takes_wis_and_a_spell_can_have_tables_of_its_own():
    toml = """[spells.Mend]
    effect = "heal"
    colour = "white"
    corollary = [{ text = "It itches", condition = "itchy" }, { text = "It stings", harm = "d4" }]
    catastrophe.text = "Oh dear"
    """
    delve = caster("Mend", method="check", toml=toml, foes=0, wis=16, int=3)
    delve.play("harm", target="Ash", amount=10)
    turned = the(SpellTurnedOut, delve.play("cast", [15, 2, 6, 1], by="p1", spell="mend"))
    assert (turned.twist, delve["Ash"].hp, delve.state.prompts) == ("It stings", 15, {})


@rules("magic.confirm")
def test_a_player_hears_the_stakes_before_an_improvised_spell():
    delve = summoner("Ward", method="target")
    for choice, faces in (("hold", []), ("cast", [19])):
        delve.play("cast", [], by="p1", spell="Ward")
        delve.play("answer", prompt=delve.prompt.id, text="The chalk may burn")
        delve.answer(choice, faces, by="p1")
        assert bool(delve.party.moved) == ("warded" in delve.party.conditions) == (choice == "cast")


@rules("magic.retain", "magic.refresh")
@pytest.mark.parametrize("face", [13, 14])
def test_b17_a_spell_works_and_is_then_kept_or_lost(face):
    delve = summoner("Ward", foes=0)
    delve.play("cast", [face], spell="Ward")
    assert (list(delve.party.conditions), lost(delve)) == (["warded"], face == 14)
    if face == 14:
        with pytest.raises(Refused, match="has lost Ward"):
            delve.play("cast", spell="Ward")
        delve.play("add_condition", target="party", name="safe")
        delve.play("recover", [], reroll=False)
        assert not lost(delve)


def pyromancer(spell, *items, **more):
    delve = caster(spell, *items, **more)
    delve.play("conjure_flame", [])
    delve.combat_turn(5)
    delve.answer("told")
    return delve


@rules("magic.fireball")
def test_b18_a_fireball_is_rolled_once_and_saves_halve_it():
    delve = pyromancer("Fireball", level=2, int=13, toml="monsters.Ogre.save_under = 10", foes=2)
    delve.play("cast", [4, 3, 1, 10, 11, 5], spell="Fireball")
    assert (delve["Ogre"].hp, delve["Ogre #2"].hp, lost(delve)) == (25, 21, False)


def test_the_referee_is_asked_for_a_save_that_a_monster_lacks_and_friends_save_by_int():
    delve = pyromancer("Fireball")
    delve.play("cast", [3, 4, 10, 5], spell="Fireball", targets=["Ogre", "Ash"])
    delve.answer("fails")
    assert (delve["Ogre"].hp, delve["Ash"].hp) == (23, 16)


@rules("magic.flame", "magic.catalyst")
def test_b19_a_spell_needs_its_focus_in_hand():
    with pytest.raises(Refused, match="needs a flame in hand"):
        caster("Fireball").play("cast", spell="Fireball")
    delve = summoner("Charm")
    delve.play("stow", item="catalyst")
    with pytest.raises(Refused, match="needs a catalyst in hand"):
        delve.play("cast", spell="Charm")


def test_a_flame_takes_a_hand_and_a_move_either_way():
    with pytest.raises(Refused, match="no hand free"):
        pyromancer("Fireball", "club", "shield")
    delve = pyromancer("Fireball", "club")
    with pytest.raises(Refused, match="cannot change hands"):
        delve.play("drop", item="conjured flame")
    delve.play("dismiss_flame")
    assert (list(delve["Ash"].items), bool(delve.party.moved)) == (["club"], True)


@rules("magic.flaming_weapon")
def test_a_flaming_weapon_adds_a_die_of_fire_until_it_expires():
    delve = pyromancer("Flaming Weapon", "club", toml="monsters.Ogre.weak_to = 'fire'")
    delve.play("cast", [1], spell="Flaming Weapon")
    delve.combat_turn(4)
    delve.play("attack", [15, 2, 3])
    delve.combat_turn(3)
    delve.play("attack", [15, 2])
    assert delve["Ogre"].hp == 30 - 10 - 2


@rules("magic.charm")
def test_b20_only_the_hostile_and_the_mightier_save_against_a_charm():
    delve = summoner("Charm", foe={"attitude": "neutral"})
    delve.play("cast", [5], spell="Charm")
    [minion] = [each for each in delve.state.characters.values() if each.follower]
    assert (minion.hp, minion.owner, minion.follower.charmed) == (30, "p1", True)

    delve = summoner(
        "Charm", toml="monsters.Ogre = { level = 2, save_under = 10 }", foe={"attitude": "neutral"}
    )
    delve.play("cast", [10, 5], spell="Charm")
    assert (len(delve.state.characters), delve["Ogre"].attitude) == (1, "hostile")


@pytest.fixture
def master():
    delve = summoner("Charm", foe={"save": 15, "damage": "2d4", "ac": 14}, foes=2, cha=13)
    delve.play("cast", [14, 5], spell="Charm", targets=["Ogre"])
    return delve


def test_a_minion_fights_with_its_own_attack_and_its_masters_cha(master):
    events = master.play("attack", [12, 1, 1], by="p1", character="Ogre")
    assert (the(Attacked, events).outcome, master["Ogre #2"].hp) == ("hit", 27)


@rules("magic.compel")
@pytest.mark.parametrize(("face", "minions", "foes"), [(12, 1, 1), (13, 0, 2)])
def test_b21_a_minion_that_cannot_be_compelled_turns(master, face, minions, foes):
    master.rule("Ash", "scores/cha", 12)
    master.play("compel", [face], by="p1", minion="Ogre")
    hostile = [
        foe
        for foe in master.state.combat.foes.values()
        if foe.fighting and foe.attitude == "hostile"
    ]
    assert (len(master.state.characters) - 1, len(hostile)) == (minions, foes)


@rules("stonehell.minions")
def test_t59_minions_are_limited_by_cha():
    assert most_followers(summoner("Charm")["Ash"], True) == 2
    with pytest.raises(Refused, match="no more than 0"):
        summoner("Charm", cha=10).play("cast", spell="Charm")


@rules("magic.known")
def test_t58_spells_are_limited_by_int():
    assert [most_spells(caster("Ward", int=score)["Ash"]) for score in (13, 9, 10, 11)] == [
        3,
        0,
        0,
        1,
    ]
    delve = caster("Ward", int=12)
    delve.play("learn_spell", student="Ash", spell="fireball")
    with pytest.raises(Refused, match="allows no more spells"):
        delve.play("learn_spell", student="Ash", spell="Light")
    assert {each.name for each in delve["Ash"].spells.values()} == {"Ward", "Fireball"}


@rules("magic.summon", "magic.ward")
def test_a_summoning_brings_an_unbound_monster_that_a_ward_stops():
    delve = summoner("Summon", foes=0)
    events = delve.play("cast", [1, 2, 5], spell="Summon")
    assert events[1].sides[0] == 3, "the bestiary has three summonable monsters of level 1"
    delve.answer("hostile")
    delve.play("add_condition", target="party", name="warded")
    delve.combat_turn(5)
    with pytest.raises(Refused, match="Cellar Rat cannot cross the ward"):
        delve.play("foes_attack", target="Ash")


def test_the_referee_says_what_answers_to_a_true_name():
    delve = summoner("Summon", foes=0)
    delve.play("cast", [5], by="p1", spell="Summon", manner="named", creature="Old Nine-Eyes")
    delve.play("answer", prompt=delve.prompt.id, text="Nine-Eyes (9)")
    assert len(delve["Nine-Eyes"].row) == 9
    assert "(9)" not in str([event for event in delve.log if event.public])


@rules("magic.specialty")
def test_a_specialty_narrows_a_summoning_and_cannot_be_changed():
    delve = summoner("Summon", foes=0)
    with pytest.raises(Refused, match="not Ash's specialty"):
        delve.play("cast", spell="Summon", creature="dragon")
    delve.play("specialise", by="p1", type="Dragon")
    with pytest.raises(Refused, match="has a specialty"):
        delve.play("specialise", by="p1", type="ooze")
    delve.play("cast", spell="Summon", manner="reckless", creature="dragon")
    assert delve["Cinder Drake"].level == 7


def test_a_ward_stays_where_it_was_drawn_and_a_hostile_spell_gives_its_caster_away():
    delve = summoner("Ward", foes=0)
    delve.play("add_area", name="Crypt")
    delve.play("go", area="Crypt")
    delve.play("cast", [1], spell="Ward")
    assert (list(delve["Crypt"].conditions), delve.party.conditions) == (["warded"], {})
    delve = caster("Magic Missile")
    delve.play("add_condition", target="Ash", name="concealed")
    delve.play("cast", [1, 1], spell="Magic Missile")
    assert not delve["Ash"].conditions
