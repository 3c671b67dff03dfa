import pytest

from support.delve import Delve


def on_the_road(**args):
    delve = Delve()
    delve.sheet("Ash", "3 rations")
    delve.sheet("Tam", by="p2")
    delve.play("take_turn", [6], kind="wilderness", **args)
    return delve


def fed(delve, name="Ash"):
    return delve["Ash"].items["rations"].count, "exhausted" not in delve[name].conditions


def test_a_program_is_asked_nothing_and_everyone_eats():
    delve = on_the_road()
    assert (fed(delve), delve.state.prompts) == ((2, True), {})


@pytest.mark.parametrize(("answer", "after"), [("eat", (2, True)), ("fast", (3, False))])
def test_whoever_has_a_ration_can_be_asked_and_go_without(answer, after):
    delve = on_the_road(rations="ask")
    assert (delve.prompt.seat, "exhausted" in delve["Tam"].conditions) == ("p1", True)
    delve.answer(answer, by="p1")
    assert fed(delve) == after


def test_one_question_covers_a_leader_and_their_followers():
    delve = Delve()
    delve.play("house_rules", toml="hirelings.Porter.kit = []")
    delve.sheet("Ash", "3 rations")
    delve.play("hire", leader="Ash", kind="porter", roll_rest=True)
    delve.play("take_turn", [6], kind="wilderness", rations="ask")
    delve.answer("leader", by="p1")
    assert (fed(delve), fed(delve, "Porter")) == ((2, True), (2, False))


def test_a_ration_that_has_gone_by_the_answer_leaves_exhaustion():
    delve = on_the_road(rations="ask")
    delve.rule("Ash", "items/rations/count", 0)
    delve.answer("eat", by="p1")
    assert fed(delve) == (0, False)


def test_an_offer_suggests_asking_and_leaves_its_arguments_as_programs_know_them():
    offers = on_the_road().offers("p1", "take_turn")["moves"]
    asking = [o["args"] for o in offers if o["schema"]["properties"]["rations"].get("suggested")]
    assert asking == [{"group": "party", "kind": "wilderness"}]
