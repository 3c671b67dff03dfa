"""What the referee runs: foes, placed foes, corpses and a split party."""

import pytest

from rollbook.domain.errors import Refused
from rollbook.domain.games import PRESETS
from rollbook.projections.sheets import sheets_for
from support.delve import Delve
from support.dungeons import Expedition, dungeon


def card(delve, name, seat="ref"):
    lines = sheets_for(delve.view(seat))["foes"][delve[name].id]
    return [f"{line.label} {line.value}" for line in lines]


def offered(delve, move, seat="ref"):
    return {each["label"]: each for each in delve.offers(seat, move)["moves"]}


@pytest.mark.parametrize(
    ("preset", "lines"),
    [
        ("stonehell", ["AC 14", "Damage 1d10", "Attack +3", "Level 1"]),
        ("hexagram", ["Grade to hit B", "Damage 1d10", "Level 1"]),
        ("pool", ["AC 5", "Attack dice 7", "Damage 1d10"]),
        ("odd", ["Armour 2", "Damage 1d10"]),
    ],
)
def test_a_foes_card_has_its_games_numbers_and_players_see_none_until_revealed(preset, lines):
    delve = Delve(PRESETS[preset])
    delve.foe("Brute", ac=14, protection=2, attack_bonus=3, pool=7, damage="d10", morale=9)
    assert card(delve, "Brute") == ["HP 30", *lines, "Morale 9"]
    assert card(delve, "Brute", "p1") == []
    delve.play("reveal_foe", foe="Brute")
    assert card(delve, "Brute", "p1") == card(delve, "Brute")


def test_a_rows_card_follows_its_front_die():
    delve = Delve(PRESETS["pool"])
    delve.play("spawn", monster="Shambler", row=[[3, 5], [4, 1]])
    assert card(delve, "Shambler") == ["AC 4", "Attack dice 7", "Damage 5"]
    delve.play("harm", target="Shambler", amount=3)
    assert card(delve, "Shambler") == ["AC 4", "Attack dice 2", "Damage 1"]


def test_peaceful_foes_must_be_picked_out_and_the_fallen_come_last():
    delve = Delve()
    delve.sheet("Ash")
    delve.sheet("Bo", by="p2")
    delve.foe("Ogre")
    delve.foe("Hound", attitude="friendly")
    delve.rule("Ash", "status", "unconscious")
    delve.combat_turn()
    assert list(offered(delve, "foes_attack")) == [
        "Foes attack Bo",
        "Foes attack Ash (unconscious)",
    ]
    delve.play("foes_attack", target="Bo")
    assert delve["Hound"].attitude == "friendly"
    form = offered(delve, "foes_attack")["Turn a peaceful foe on Bo"]["schema"]
    assert "foes" in form["required"]
    assert form["properties"]["foes"]["items"]["oneOf"][0]["title"] == "Hound (friendly)"


@pytest.mark.parametrize("how", ["stay", "dismiss", "placed here"])
def test_waiting_foes_can_be_brought_on_and_their_treasure_appears(how):
    trip = Expedition(dungeon(("Hall", "Crypt")))
    area = "Hall" if how == "placed here" else "Crypt"
    trip.play("place_foes", area=area, monster="Rat", count="2")
    trip.play("place_treasure", area=area, name="Urn", coins=5)
    label = "Bring on 2 × Rat, guarding Urn"
    if how != "placed here":
        trip.play("place_party", area=area)
        assert not offered(trip, "bring_on")[label]["main"]
        trip.answer("stay") if how == "stay" else trip.play("dismiss", prompt=trip.prompt.id)
    assert offered(trip, "bring_on")[label]["main"]
    assert not trip.state.loot
    assert "Rat" not in trip.heard()

    trip.play("bring_on")
    assert trip.foes == ["Rat", "Rat #2"]
    assert [pile.name for pile in trip.view("p1").loot.values()] == ["Urn"]
    with pytest.raises(Refused, match=f"No foes are waiting in {area}"):
        trip.play("bring_on")


def test_unguarded_treasure_placed_in_the_partys_room_is_seen_at_once():
    trip = Expedition(dungeon(("Hall", "Crypt")))
    trip.play("place_treasure", area="Hall", name="Urn", coins=5)
    assert [pile.name for pile in trip.view("p1").loot.values()] == ["Urn"]


def slay(delve, *monsters):
    for monster in monsters:
        delve.foe(monster, hp=1)
    for foe in delve.state.combat.foes:
        delve.play("harm", target=foe, amount=9)
    delve.play("end_fight")


def test_every_corpse_is_offered():
    delve = Delve()
    delve.sheet("Ash")
    slay(delve, "Ant", "Bat", "Cat", "Dog", "Eel", "Eel")
    delve.play("take_turn", [3], kind="dungeon")
    offers = offered(delve, "scavenge", "p1")
    rest = offers.pop("Scavenge a corpse")["schema"]["properties"]["corpse"]["oneOf"]
    corpses = [each["const"] for each in rest] + [
        each["args"]["corpse"] for each in offers.values()
    ]
    assert sorted(corpses) == sorted(delve.state.loot)


@pytest.mark.parametrize(("kind", "face"), [("wilderness", 3), ("haven", 6)])
def test_a_corpse_can_be_scavenged_in_a_longer_turn(kind, face):
    delve = Delve(scavenge_method="flat")
    delve.sheet("Ash")
    slay(delve, "Bat")
    delve.play("take_turn", [face], kind=kind)
    delve.play("scavenge", by="p1", corpse="Bat's corpse")
    assert delve["Ash"].items["bat_parts"].count == 1


def test_corpses_of_one_name_are_scavenged_in_turn():
    delve = Delve(scavenge_method="flat")
    delve.sheet("Ash")
    slay(delve, "Bat")
    slay(delve, "Bat")
    for _ in range(2):
        delve.play("take_turn", [3], kind="dungeon")
        delve.play("scavenge", by="p1", corpse="Bat's corpse")
    assert [pile.scavenged for pile in delve.state.loot.values()] == [True, True]


def with_a_follower(*others):
    delve = Delve()
    for name in ("Ash", *others):
        delve.sheet(name)
    [offer, *_] = offered(delve, "hire").values()
    kind = offer["schema"]["properties"]["kind"]["oneOf"][0]["const"]
    delve.play("hire", leader="Ash", kind=kind, name="Pip")
    return delve


def test_a_follower_goes_with_their_leader():
    delve = with_a_follower("Bo")
    told = delve.play("split_party", characters=["Ash"])[-1].sentence()
    assert delve["Pip"].group == delve["Ash"].group != delve["Bo"].group
    assert "Pip" in told


@pytest.mark.parametrize("leaving", ["Ash", "Pip"])
def test_a_leader_and_their_follower_can_still_be_parted(leaving):
    delve = with_a_follower()
    delve.play("split_party", characters=[leaving])
    assert delve["Pip"].group != delve["Ash"].group


@pytest.mark.parametrize("kind", ["dungeon", "wilderness", "haven", "combat"])
def test_while_the_party_is_split_the_hazard_dies_questions_name_their_group(kind):
    questions = []
    for face in range(1, 7):
        delve = Delve()
        delve.sheet("Ash")
        delve.sheet("Bo", by="p2")
        delve.play("split_party", characters=["Bo"], name="Scouts")
        delve.play("take_turn", [face], roll_rest=True, kind=kind, group="Scouts")
        questions += [each.question for each in delve.state.prompts.values() if not each.about]
    assert questions
    assert [each for each in questions if not each.startswith("Scouts: ")] == []
