import pytest


def labels(delve, seat, kind="moves"):
    return {offer["label"] for offer in delve.offers(seat)[kind]}


def odds(delve, seat, label):
    [offer] = [offer for offer in delve.offers(seat)["moves"] if offer["label"] == label]
    return {each["outcome"]: each["chance"] for each in offer["odds"]}


@pytest.fixture
def fight(delve):
    delve.knight()
    delve.play("spawn", monster="Zombie", row=[[3, 5]])
    return delve


def test_an_attack_is_offered_only_while_the_rule_would_accept_it(fight):
    attack = "Mira: attack Zombie"
    assert attack not in labels(fight, "p1")
    fight.combat_turn()
    assert attack in labels(fight, "p1")
    assert attack not in labels(fight, "p2")
    fight.play("attack", [2], by="p1")
    assert attack not in labels(fight, "p1") | labels(fight, "p1", "overridable")
    assert attack in labels(fight, "ref", "overridable")


def test_players_are_not_offered_the_referees_moves_or_unexplored_areas(delve):
    delve.play("add_area", name="Vault")
    assert {"Go", "Spawn", "Ruling"} <= labels(delve, "ref") - labels(delve, "p1")
    assert "Vault" not in str(delve.offers("p1"))


def test_a_defence_carries_its_exact_odds(fight):
    fight.combat_turn()
    fight.play("foes_attack", target="Mira")
    assert odds(fight, "p1", "Block") == {"avoids the blow": "7/10", "out of stamina": "3/10"}
    assert odds(fight, "p1", "Dodge") == {"avoids the blow": "1/2", "out of stamina": "3/10"}


def test_odds_follow_the_rule_that_resolves_the_move(fight):
    fight.rule("Mira", "armour", {"name": "plate", "ac": 16})
    fight.combat_turn()
    fight.play("foes_attack", target="Mira")
    assert odds(fight, "p1", "Block") == {"avoids the blow": "49/100", "out of stamina": "51/100"}


def test_a_players_offers_are_the_same_whatever_a_foes_numbers_are(fight):
    fight.combat_turn()
    fight.play("foes_attack", target="Mira")
    before = fight.offers("p1")
    fight.rule("Zombie", "row", [[6, 2], [1, 2]])
    fight.rule("Zombie", "ac", 19)
    assert fight.offers("p1") == before


def test_the_hazard_die_shows_six_equal_chances(delve):
    assert list(odds(delve, "p1", "Take a dungeon turn").values()) == ["1/6"] * 6


def test_an_offer_names_its_first_dice(fight):
    fight.combat_turn()
    fight.play("add_condition", target="Mira", name="out of stamina")
    [attack] = [offer for offer in fight.offers("p1")["moves"] if offer["move"] == "attack"]
    assert attack["first_roll"] == {"count": 2, "sides": 20, "purpose": "Mira's attack"}


def test_the_next_turn_warns_while_the_foes_have_not_acted(fight):
    fight.combat_turn()
    assert "Take a combat turn, skipping the foes' attacks" in labels(fight, "p1")
    fight.play("foes_wait")
    assert "Take a combat turn" in labels(fight, "p1")
