import pytest

from rollbook.domain.errors import Forbidden, Invalid, NotFound, Refused, TooLarge
from support.delve import Delve

rules = pytest.mark.rules


@pytest.fixture
def beset(delve):
    """A Knight in chain with longsword and shield, whom two d6 monsters attack."""
    delve.knight()
    delve.play("spawn", monster="Orc", hp=5, count=2)
    delve.combat_turn()
    delve.play("foes_attack", target="Mira")
    return delve


def options(delve):
    return [option.id for option in delve.prompt.options]


def attack_again(delve):
    delve.combat_turn()
    delve.play("foes_attack", target="Mira")


def outcome(delve, option, faces):
    """The damage taken, and whether stamina is lost."""
    delve.answer(option, faces)
    assert (delve["Orc"].hp, delve.state.prompts) == (5, {})
    return 12 - delve["Mira"].hp, "out_of_stamina" in delve["Mira"].conditions


@rules("defence.fight_off", "defence.procedure")
@pytest.mark.parametrize(("faces", "damage"), [([4, 5, 6], 4), ([10, 1, 1], 0)])
def test_b36_fighting_off_counts_as_armour(beset, faces, damage):
    assert outcome(beset, "fight_off", faces) == (damage, False)


@rules("defence.block")
def test_b37_a_block_stops_everything(beset):
    assert outcome(beset, "block", [14, 14]) == (0, False)


@rules("defence.damage")
def test_b38_a_failed_block_halves_before_armour(beset):
    assert outcome(beset, "block", [15, 15, 3, 4]) == (2, True)


@rules("defence.dodge")
@pytest.mark.parametrize(("faces", "after"), [([10, 15], (0, True)), ([11, 3, 3, 4], (5, False))])
def test_b39_a_dodge_is_all_or_nothing_and_ends_movement(beset, faces, after):
    assert outcome(beset, "dodge", faces) == after
    with pytest.raises(Refused, match="has dodged, and cannot move"):
        beset.play("withdraw")


@rules("defence.none", "defence.rating")
@pytest.mark.parametrize(
    ("armour", "damage"), [("none", 7), ("leather", 6), ("chain", 5), ("plate", 4)]
)
def test_with_no_defence_only_armour_helps(delve, armour, damage):
    delve.knight(armour=armour)
    delve.play("spawn", monster="Orc", hp=5, count=2)
    attack_again(delve)
    assert outcome(delve, "none", [3, 4]) == (damage, False)


@rules("defence.other")
@pytest.mark.parametrize(("ruling", "faces", "damage"), [("works", [], 0), ("wis", [11, 3, 4], 5)])
def test_the_referee_judges_any_other_defence(beset, ruling, faces, damage):
    beset.answer("other", by="p1")
    assert beset.prompt.seat == "ref"
    assert outcome(beset, ruling, faces) == (damage, False)


@rules("defence.intercede")
def test_b42_a_blocker_takes_on_an_allys_attackers(beset):
    beset.bandit()
    beset.play("spawn", monster="Wolf", hp=5)
    beset.play("foes_attack", target="Tam")
    beset.play("intercede", by="p1", ally="Tam")
    [placed] = [each for each in beset.state.prompts.values() if each.seat == "ref"]
    beset.play("answer", prompt=placed.id, option="yes")
    assert beset.options() == ["block"]
    assert outcome(beset, "block", [15, 2, 3, 4, 2]) == (3, False)
    assert beset["Tam"].hp == 10


@rules("defence.classic")
@pytest.mark.parametrize(("faces", "damage"), [([13, 14, 6], 6), ([20, 2, 3, 1], 5)])
def test_b43_in_the_classic_game_foes_roll_against_ac(faces, damage):
    delve = Delve(defence_mode="classic")
    delve.knight()
    delve.play("spawn", monster="Orc", hp=5, count=2)
    attack_again(delve)
    assert "fight_off" not in delve.options()
    assert outcome(delve, "none", faces) == (damage, False)


@rules("preset.stonehell.rows")
def test_b89_rows_attack_with_their_front_dice(delve):
    delve.knight()
    delve.play("spawn", monster="Zombie (2)", row=[[3, 5], [4, 1]])
    delve.play("spawn", monster="Zombie (2)", row=[[2, 4], [5, 4]])
    attack_again(delve)
    delve.answer("fight_off", [2], by="p1")
    assert delve["Mira"].hp == 12 - 4


@rules("defence.stamina")
def test_b40_out_of_stamina_a_character_can_only_fight_off(beset):
    beset.answer("block", [1, 20])
    attack_again(beset)
    assert options(beset) == ["fight_off", "none", "other"]
    for tiring in ("block", "dodge"):
        with pytest.raises(Refused, match="Mira is out of stamina"):
            beset.answer(tiring)
    with pytest.raises(Invalid, match="one of the answers on offer"):
        beset.answer("parry")
    assert {"Fight off"} == {"Fight off", "Block"} & {
        o["label"] for o in beset.offers("p1")["moves"]
    }
    assert outcome(beset, "fight_off", [4, 5, 6]) == (4, True)


def test_stamina_lost_after_the_question_still_counts(beset):
    beset.play("add_condition", target="Mira", name="Out of Stamina")
    with pytest.raises(Refused, match="Mira is out of stamina") as refusal:
        beset.answer("dodge", by="p1")
    assert refusal.value.rule == "defence.stamina"


@pytest.mark.parametrize(("move", "seat"), [("recover_stamina", "p1"), ("end_fight", "ref")])
@rules("defence.recover")
def test_b41_stamina_returns_for_a_move_or_after_the_fight(beset, move, seat):
    beset.answer("block", [1, 20])
    beset.play(move, [], by=seat)
    assert beset["Mira"].conditions == {}


def test_blocking_needs_a_shield(delve):
    delve.bandit()
    delve.play("spawn", monster="Orc", hp=5)
    delve.combat_turn()
    delve.play("foes_attack", target="Tam")
    assert (delve.prompt.seat, options(delve)) == ("p2", ["fight_off", "dodge", "none", "other"])


def test_a_prompt_holds_up_its_character_and_the_round_but_nobody_else(beset):
    beset.bandit()
    for move, seat in (("attack", "p1"), ("end_round", "ref")):
        with pytest.raises(Refused, match="waits for an answer to: How does Mira defend"):
            beset.play(move, by=seat, **({"target": "Orc"} if move == "attack" else {}))
    beset.play("attack", [19, 12], by="p2", target="Orc")
    beset.answer("none", [6])
    assert beset["Mira"].hp == 12 - 4, "the slain orc deals nothing"


def test_a_prompt_is_withdrawn_when_its_attackers_are_dead(beset):
    prompt = beset.prompt.id
    for orc in ("Orc", "Orc #2"):
        beset.play("harm", target=orc, amount=5)
    with pytest.raises(NotFound, match="not open"):
        beset.play("answer", by="p1", prompt=prompt, option="block")


def test_late_attackers_join_the_open_prompt_but_cannot_force_a_second_defence(beset):
    beset.play("spawn", monster="Wolf", hp=5, count=2)
    beset.play("foes_attack", target="Mira", foes=["Wolf"])
    assert beset.prompt.question.endswith("Orc, Orc #2 and Wolf?")
    beset.answer("none", [1, 1, 1])
    with pytest.raises(Refused, match="defended this round already"):
        beset.play("foes_attack", target="Mira")


def test_an_unconscious_character_is_not_asked(beset):
    beset.answer("none", [1, 1])
    beset.play("harm", [1], target="Mira", amount=12)
    beset.combat_turn()
    beset.play("foes_attack", [3, 3, 20], target="Mira")
    assert beset["Mira"].dead


def test_a_lent_character_takes_their_prompt_along_and_can_only_be_given_back(beset):
    with pytest.raises(Forbidden, match="That question is for P1"):
        beset.answer("block", by="p2")
    beset.play("hand_over", by="p1", to="p2", lend=True)
    assert (beset.prompt.seat, beset["Mira"].owner) == ("p2", "p1")
    with pytest.raises(Forbidden, match="only lent to you"):
        beset.play("hand_over", by="p2", to="p2")
    beset.play("hand_over", by="p2", to="p1")
    assert (beset.prompt.seat, beset["Mira"].lent_to) == ("p1", None)


def test_more_damage_dice_than_one_command_may_roll_are_refused_beforehand(delve):
    delve.knight()
    delve.play("spawn", monster="Titan", hp=5, damage="100d6", count=11)
    delve.combat_turn()
    with pytest.raises(TooLarge, match="1,000 dice"):
        delve.play("foes_attack", target="Mira")
