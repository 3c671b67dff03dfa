from rollbook.projections.awaited import awaited
from support.bx import table


def test_a_group_is_not_urged_into_a_fight_while_a_question_holds_one_of_it():
    delve = table()
    delve.sheet("Bo", playbook="thief", by="p2")
    delve.play("load_starter")
    delve.play("split_party", characters=["Bo"])
    delve.play("bare_hands", by="p2")
    delve.foe(group="party")

    def urged():
        return any(each.what == "merge" for each in awaited(delve.state, "ref").waits)

    assert not urged()
    [prompt] = [each for each in delve.state.prompts.values() if each.holds]
    delve.play("answer", prompt=prompt.id, option="1d2")
    assert urged()
