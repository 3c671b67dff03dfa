"""What every evening needs: loot, shopping, hirelings, splitting up, absence and paper sheets."""

import pytest

from rollbook.domain.core.creatures.foes import FoeStatted
from rollbook.domain.core.party.creation import SheetQueried
from rollbook.domain.errors import Forbidden, Invalid, NotFound, Refused
from rollbook.domain.kernel.command_events import DiceEntered
from support.delve import Delve, the
from support.games import WHOLE_GAMES

rules = pytest.mark.rules


@pytest.fixture
def party(delve):
    delve.knight()
    delve.bandit()
    return delve


def carried(delve, name):
    return {item.name: item.count for item in delve[name].items.values()}


@rules("core.items")
def test_treasure_is_shared_to_the_last_coin_and_its_items_taken(party):
    party.play("hire", leader="Mira", kind="porter")
    party.play("treasure", coins=101, items=["jade idol (1,200 gp)", "2 Torches", "50 ft rope"])
    party.play("share", by="p1", pile="Treasure", followers="half")
    assert [party[name].coins for name in ("Mira", "Tam", "Porter")] == [41, 40, 20]
    party.play("take", by="p2", source="Treasure", item="torch", count=1)
    party.play("take", by="p1", source="Treasure")
    assert (carried(party, "Tam")["torches"], party.state.loot) == (4, {})
    assert {"jade idol": 1, "torches": 4, "50 ft rope": 1}.items() <= carried(party, "Mira").items()
    party.play("sell", by="p1", item="jade idol")
    assert party["Mira"].coins == 1241


def test_things_are_given_dropped_and_found_again_where_they_were_left(party):
    for name in ("Stair", "Crypt"):
        party.play("add_area", name=name)
    party.play("go", area="Stair")
    party.play("give", by="p1", to="Tam", item="rations", count=2)
    party.play("drop", by="p1", item="longsword")
    assert (carried(party, "Mira")["rations"], carried(party, "Tam")["rations"]) == (1, 5)
    party.play("place_party", area="Crypt")
    with pytest.raises(NotFound, match="no pile or fallen comrade here"):
        party.play("take", by="p2", source="The dropped gear")
    party.play("place_party", area="Stair")
    party.play("take", by="p2", source="The dropped gear")
    assert party["Tam"].items["longsword"].held is None


@pytest.mark.parametrize(
    ("move", "args", "error", "message"),
    [
        ("give", {"to": "Tam"}, Invalid, "Name an item"),
        ("give", {"to": "Tam", "coins": 1}, Refused, "Mira has no coins"),
        ("give", {"to": "Tam", "item": "rations", "count": 4}, Refused, "only 3"),
        ("take", {"source": "Tam"}, NotFound, "no pile or fallen comrade"),
        ("sell", {"item": "chain"}, Refused, "Only treasure"),
        ("sell", {"item": "chain", "price": 900}, Forbidden, "Only the referee"),
        ("buy", {"item": "dragon"}, NotFound, "is for sale"),
        ("equip", {"item": "torches"}, Refused, "shield would be in the way"),
    ],
)
def test_nothing_comes_from_nothing(party, move, args, error, message):
    with pytest.raises(error, match=message):
        party.play(move, by="p1", **args)


def test_a_swap_puts_away_like_for_like(party):
    party.play("grant", to="Mira", items=["mace", "plate"])
    for item in ("mace", "plate"):
        party.play("equip", by="p1", item=item, swap=True)
    assert {key for key, item in party["Mira"].items.items() if item.held} == {
        "mace",
        "shield",
        "plate",
    }


def test_overburdened_comes_and_goes_with_the_load(delve):
    delve.sheet("Ash", "9 anvils")
    for move, args, burdened in (
        ("grant", {"to": "Ash", "items": ["2 anvils"]}, True),
        ("drop", {"item": "anvil", "count": 1}, False),
    ):
        delve.play(move, **args)
        assert ("overburdened" in delve["Ash"].conditions) == burdened


def test_a_lantern_burns_oil_and_a_draught_takes_a_move_in_a_fight(delve):
    delve.sheet("Ash", "oil", "healing draught")
    with pytest.raises(Refused, match="needs a lantern"):
        delve.play("light_torch")
    delve.play("grant", to="Ash", items=["lantern"])
    delve.play("light_torch")
    assert (list(delve.party.conditions), "oil" in carried(delve, "Ash")) == (["lamplight"], False)
    delve.foe()
    delve.combat_turn()
    delve.play("harm", target="Ash", amount=10)
    delve.play("use", [4], item="healing draught")
    assert (delve["Ash"].hp, bool(delve.party.moved)) == (15, True)


def test_the_dead_are_stripped_and_replaced(party):
    party.play("harm", [20], target="Mira", amount=99)
    party.play("create_character", [3], by="p1", name="Wren", playbook="deprived")
    party.play("take", by="p1", source="Mira")
    assert ("chain" in carried(party, "Wren"), party["Mira"].items) == (True, {})


@rules("core.follower")
@pytest.mark.parametrize("preset", WHOLE_GAMES.values(), ids=WHOLE_GAMES)
def test_a_hireling_eats_fights_and_dies_in_every_preset(preset):
    delve = Delve(
        preset, **({"combat_order": "hazard"} if preset.name in ("pool", "odd", "bx") else {})
    )
    delve.sheet("Ash", coins=9)
    delve.play("hire", [8], leader="Ash", kind="sellsword", name="Bo", fee=5)
    delve.play("take_turn", [3], kind="wilderness")
    assert (delve["Ash"].coins, carried(delve, "Bo")["rations"]) == (4, 2)
    delve.foe(ac=1)
    delve.combat_turn()
    delve.play(
        "attack", [9] if preset.name == "hexagram" else [6], roll_rest=True, by="p1", character="Bo"
    )
    assert delve["Ogre"].hurt
    delve.play("harm", [], target="Bo", amount=8)
    assert delve["Bo"].dead


@pytest.mark.parametrize("preset", WHOLE_GAMES.values(), ids=WHOLE_GAMES)
def test_a_follower_can_take_a_dead_leaders_place(preset):
    delve = Delve(preset)
    delve.sheet("Ash")
    delve.play("hire", leader="Ash", kind="torchbearer", name="Bo")
    with pytest.raises(Refused, match="While Ash lives"):
        delve.play("promote", by="p1", character="Bo")
    delve.rule("Ash", "status", "dead")
    delve.play("promote", by="p1", character="Bo")
    assert (delve["Bo"].harm_model, delve["Bo"].follower, delve["Bo"].level) == (
        delve["Ash"].harm_model,
        None,
        1,
    )


def test_a_follower_whose_morale_breaks_runs(party):
    party.play("hire", leader="Mira", kind="porter")
    party.play("morale", [3, 4], follower="Porter")
    assert party["Porter"].away


@rules("core.party")
def test_each_group_has_its_own_turns_light_and_fight_until_they_merge(party):
    party.play("light_torch", by="p1")
    party.play("split_party", characters=["Tam"])
    party.play("spawn", monster="Rat", group="The scouts")
    party.play("take_turn", [3], by="p2", kind="combat")
    party.play("take_turn", [2], by="p1", kind="dungeon")
    party.answer("press_on")
    party.play("attack", [1], by="p2")

    groups = party.state.dungeon.groups.values()
    assert [(each.turns, list(each.conditions)) for each in groups] == [
        ({"dungeon": 1}, ["torchlight"]),
        ({"combat": 1}, []),
    ]
    assert (party["Mira"].hp, party["Tam"].hp) == (11, 10)
    with pytest.raises(Refused, match="No fight is on"):
        party.play("attack", by="p1")
    with pytest.raises(Forbidden, match="no character in The scouts"):
        party.play("take_turn", by="p1", kind="combat", group="The scouts")

    party.play("merge_party", group="party", into="The scouts")
    party.play("attack", [1], by="p1")
    [group] = party.state.dungeon.groups.values()
    assert list(group.conditions) == ["torchlight"]


def test_an_absent_character_is_untouched_and_cannot_slip_out_of_a_fight(party):
    party.play("step_away", by="p2")
    party.play("take_turn", [2], kind="dungeon")
    party.answer("press_on")
    party.foe()
    assert (party["Mira"].hp, party["Tam"].hp) == (11, 10)
    with pytest.raises(Refused, match="Only the referee"):
        party.play("step_away", by="p1")
    party.combat_turn()
    with pytest.raises(Refused, match="Tam is away"):
        party.play("attack", by="p2")
    party.play("rejoin", character="Tam")
    assert party.play("attack", [1], by="p2")[-1].outcome == "miss"


@rules("core.sheet")
def test_a_paper_character_is_taken_as_written_with_warnings(delve):
    scores = {"Strength": 19, "DEX": 9, "con": 9, "int": 9, "wis": 9, "cha": 9}
    sheet = {"name": "Old Ash", "level": 11, "hp": 3, "max_hp": 99, "spells": ["Light"]}
    events = delve.play(
        "enter_character", by="p1", scores=scores, items=["Longsword +2", "a lucky button"], **sheet
    )
    assert [event.warning for event in events if isinstance(event, SheetQueried)] == [
        "STR is outside 3 to 18",
        "levels stop at 10",
        "their INT limits their spells to 0",
        "their pool cannot give more than 66 hit points",
    ]
    assert (delve["Old Ash"].hp, delve.line("Old Ash", "longsword").note) == (
        3,
        "+5 to hit, 1d10+3, +2",
    )
    with pytest.raises(Invalid, match="a score for each of STR, DEX"):
        delve.play("enter_character", scores={"str": 9}, **sheet)


@rules("core.monster")
def test_a_stat_line_gives_a_monster_its_numbers_and_how_many_appear(delve):
    line = "Gnoll: AC 5 [14], HD 2+1, #AT 2, D 1d4, Save F2, ML 8, NA 1d6"
    delve.play("spawn", [2, 8, 8, 1, 1], monster=line)
    gnoll = delve["Gnoll"]
    assert (gnoll.hp, delve["Gnoll #2"].hp, gnoll.ac, gnoll.attack_bonus, gnoll.morale) == (
        17,
        3,
        14,
        2,
        8,
    )
    assert list(map(str, gnoll.attacks)) == ["1d4", "1d4"]


@pytest.mark.parametrize("preset", WHOLE_GAMES.values(), ids=WHOLE_GAMES)
def test_every_monster_of_the_bestiary_can_be_met(preset):
    delve = Delve(preset)
    [offer] = delve.offers("ref", "spawn")["moves"]
    names = offer["schema"]["properties"]["monster"]["examples"][1:]
    met = [the(FoeStatted, delve.play("spawn", monster=name.lower())) for name in names]
    assert [each.foe.name for each in met] == names
    assert all(each.stats.morale and (each.stats.save or each.stats.saves) for each in met)


def test_a_revealed_foe_stays_current_for_the_players(party):
    party.play("spawn", monster="Worm", row=[[3, 5], [4, 1]])
    party.play("reveal_foe", foe="Worm")
    party.play("harm", target="Worm", amount=2)
    party.play("end_round")
    party.play("morale")
    party.answer("12")
    assert party.folds.public.combat.foes == party.state.combat.foes


@rules("core.dice")
def test_characters_roll_in_party_order(party):
    party.play("ruling", path=f"/characters/{party['Mira'].id}/hp", value=1, reason="Hurt")
    party.play("ruling", path=f"/characters/{party['Tam'].id}/hp", value=1, reason="Hurt")
    party.play("take_turn", [2], kind="dungeon")
    entered = the(DiceEntered, party.answer("press_on", [1, 20]))
    assert [purpose.split("'")[0] for purpose, _ in entered.purposes] == ["Mira", "Tam"]
    assert (party["Mira"].status, party["Tam"].status) == ("unconscious", "dead")


@rules("core.override", "core.table")
def test_the_referee_can_set_a_rule_aside_on_the_record(party):
    party.foe()
    events = party.play("attack", [2], character="Mira", override="A surprise")
    assert [(event.refused_by, event.rule) for event in events if hasattr(event, "refused_by")] == [
        ("hazard.turn", "core.override")
    ]
    assert party.play("say", by="p1", text="Ha!")[-1].rule == "core.table"


def test_stepping_away_is_no_way_to_sit_out_a_hazard(party):
    party.play("take_turn", [2], by="p2", kind="dungeon")
    with pytest.raises(Refused, match="Rest, or press on"):
        party.play("step_away", by="p2")
    party.answer("rest")
    party.play("step_away", by="p2")
    with pytest.raises(Forbidden, match="Only the referee"):
        party.play("rejoin", by="p2")


def test_followers_go_with_their_leader(party):
    party.play("hire", leader="Mira", kind="porter")
    party.play("hand_over", by="p1", to="p2", lend=True)
    party.play("step_away", character="Mira")
    assert (party["Porter"].player, party["Porter"].away) == ("p2", True)


def test_a_player_cannot_find_a_haven_in_a_dungeon(party):
    party.play("take_turn", [3], kind="dungeon")
    with pytest.raises(Refused, match="This is no haven"):
        party.play("take_turn", by="p1", kind="haven")
    party.play("take_turn", [6], kind="haven")
    party.play("take_turn", [6], by="p1", kind="haven")
    assert party.party.turns["haven"] == 2


def test_the_usual_names_for_arms_are_understood_and_near_misses_are_pointed_out(delve):
    lines = ["Long Sword", "chain-mail +1", "+1 shield", "leather armor", "sword +1", "a pet toad"]
    events = delve.play(
        "enter_character",
        name="Ash",
        scores=dict.fromkeys(delve.preset.abilities, 14),
        max_hp=5,
        items=lines,
    )
    assert sorted(carried(delve, "Ash")) == [
        "a pet toad",
        "chain +1",
        "leather",
        "longsword",
        "shield +1",
        "sword +1",
    ]
    assert delve.line("Ash", "Armour").note == "AC 17"
    assert "sword +1 is only plain gear here" in the(SheetQueried, events).warning


def test_the_referee_is_offered_to_price_ordinary_gear(party):
    [offer] = [
        each for each in party.offers("ref", "sell")["moves"] if each["subject"] == party["Mira"].id
    ]
    party.play("sell", **offer["args"], item="chain", price=20)
    assert (party["Mira"].coins, party.offers("p1", "sell")["moves"]) == (20, [])
