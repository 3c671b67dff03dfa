"""The chronicle reads as a story, and nothing that a person reads is meant for a program."""

import random
from operator import methodcaller
from pathlib import Path

import msgspec
import pytest

from rollbook.domain.errors import Invalid, Rejection
from rollbook.domain.games import PRESETS, REGISTRY
from rollbook.domain.kernel.command_events import Thrown
from rollbook.projections.exports import read_export
from rollbook.projections.history.archive import Archive
from support.bot import Bot
from support.delve import Delve
from support.jargon import jargon_in
from support.random_play import play

STORED = sorted(Path(__file__).parents[1].glob("stored/*/*.jsonl"))
SHOWN = ("label", "about", "refusal", "title", "description", "outcome", "purpose")


def story(events):
    return [
        event.sentence() for event in events if not (event.is_detail() or isinstance(event, Thrown))
    ]


def shown_in(node):
    """The words of offers and their forms."""
    if isinstance(node, list):
        for each in node:
            yield from shown_in(each)
    elif isinstance(node, dict):
        for key, each in node.items():
            yield from [each] if key in SHOWN and isinstance(each, str) else shown_in(each)


def assert_plain(texts):
    assert {text for text in texts if jargon_in(text)} == set()


def refusals(delve, seat, offers):
    """What the table says to each offer when it is sent late, by the wrong seat, or spoilt."""
    bot = Bot(random.Random(0))
    for offer in offers:
        args = {**bot.from_schema(offer["schema"]), **offer["args"]}
        fields = offer["schema"]["properties"].items()
        boxes = [name for name, field in fields if not field.keys() & {"const", "oneOf"}]
        spoilt = [{**args, name: value} for name in boxes for value in (" ", -(10**7), [])]
        for each in (args, offer["args"], *spoilt):
            try:
                delve.decide(offer["move"], each, by=seat)
            except Rejection as rejection:
                yield rejection.message


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_the_sentences_offers_and_refusals_of_a_random_game_are_plain(preset):
    early, late = play(preset, 1, 50), play(preset, 1, 150)
    assert_plain(map(methodcaller("sentence"), late.log))
    offered = [*early.offers("ref").values(), *late.offers("ref").values()]
    assert_plain(shown_in(msgspec.to_builtins(offered)))
    offers = {each["move"]: each for some in offered for each in some if "args" in each}.values()
    # A ruling's path is never typed on the page, which sends that of the value that was clicked.
    offers = [each for each in offers if each["move"] not in ("ruling", "amend")]
    said = {*refusals(late, "ref", offers), *refusals(late, "p1", offers)}
    assert len(said) > 100
    assert_plain(said)


@pytest.mark.parametrize("export", STORED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_the_sentences_of_a_stored_game_are_plain(export):
    assert_plain(
        each.event.sentence() for each in Archive(read_export(export.read_bytes())).records
    )


def test_the_rules_are_written_in_plain_words():
    assert_plain(
        f"{rule.title}. {rule.text} {rule.reading or ''}" for rule in REGISTRY.rules.values()
    )


def test_a_bad_argument_has_its_title_for_people_and_its_name_for_programs(delve):
    with pytest.raises(Invalid) as caught:
        delve.play("spawn", attack_bonus="high", hp=0)
    assert caught.value.message == (
        "“Monster” must be given. “HP” must be at least 1. “Attack bonus” must be a whole number"
    )
    assert caught.value.details == {"arguments": ["monster", "hp", "attack_bonus"]}


def test_a_question_is_told_once_with_its_answer(delve):
    delve.knight()
    delve.play("take_turn", [3], kind="dungeon")
    events = [*delve.play("full_move", what="dig"), *delve.answer(None, text="Mud")]
    assert story(events) == ["Mira tries this: “dig”. How does it go? — Mud"]


def test_no_verb_has_to_agree_with_a_pile_or_a_foe(delve):
    delve.sheet()
    delve.play("treasure", name="The coffins", coins=240, items=["longsword +1"])
    assert story(delve.play("take", source="The coffins")) == [
        "Taken from the coffins: longsword +1.",
        "Ash gets the longsword +1.",
        "240 gp pass from the coffins, leaving none.",
        "240 gp pass to Ash.",
    ]
    assert story(delve.play("equip", item="longsword")) == [
        "Ash takes the longsword +1 in both hands."
    ]
    assert story(delve.play("spawn", monster="Rats", hp=3))[:2] == [
        "A fight begins for the party.",
        "Enter Rats.",
    ]
    killed = "The referee's ruling kills Rats, with 3 damage."
    assert killed in story(delve.play("harm", target="Rats", amount=3))


def test_each_fight_counts_its_own_rounds(delve):
    delve.sheet()
    for _ in range(2):
        delve.foe()
        began = story(delve.play("take_turn", [3], kind="combat"))
        delve.play("end_fight")
    assert began[0] == "Round 1 begins for the party."


def test_harm_and_death_name_their_cause():
    delve = Delve(zero_hp="dead")
    delve.sheet(hp=1)
    delve.play("add_condition", target="Ash", name="poisoned", allow_save=False)
    delve.play("take_turn", [3], kind="dungeon")
    assert story(delve.play("end_turn"))[:2] == [
        "Ash takes 1 damage from poison and goes from 1 HP to 0.",
        "Ash dies, with no hit points left.",
    ]


def test_skirmishing_is_named_as_the_cause_of_its_damage():
    delve = Delve(PRESETS["pool"])
    delve.sheet("Ash", "sword", abilities=["Skirmisher"])
    delve.foe()
    delve.play("take_turn", kind="combat", roll_rest=True)
    delve.play("close_in", foes=["Ogre"])
    assert story(delve.play("skirmish", override="Out of turn"))[-3:] == [
        "Ash skirmishes, which takes no roll and no move.",
        "The HP of Ogre go from 30 to 27.",
        "Skirmishing deals 3 damage to Ogre.",
    ]


def test_first_aid_is_told_as_first_aid():
    delve = Delve(PRESETS["odd"])
    delve.sheet(hp=1)
    delve.sheet("Tam", by="p2")
    delve.play("harm", [20], target="Ash", amount=2)
    assert story(delve.play("first_aid", by="p2", patient="Ash")) == [
        "Ash is given first aid, and will live."
    ]


def test_a_graded_check_promises_no_price():
    delve = Delve(PRESETS["hexagram"])
    delve.sheet()
    [told] = story(delve.play("check", [12], ability="dex"))
    assert told == "Ash's DEX check is graded C, a narrow success: 12."


def test_a_haven_is_asked_which_conditions_end_only_if_it_has_some(delve):
    delve.play("take_turn", [3], kind="haven")
    assert not delve.state.prompts
    delve.play("add_condition", target="party", name="siege")
    delve.play("take_turn", [3], kind="haven")
    assert delve.options() == [":siege", "done"]


def test_whom_a_bot_acts_for_is_part_of_the_story(delve):
    events = delve.decide("roll", {"dice": "d6"}, by="p1", on_behalf_of="Wren")
    assert story(events)[0] == "P1, for Wren, makes a move: Roll."


def test_a_check_that_was_logged_without_the_word_reads_as_one(delve):
    delve.knight()
    rolled = delve.play("check", [5], ability="dex")[-1]
    logged = msgspec.structs.replace(rolled, purpose="pick a lock")
    assert logged.sentence() == "Mira passes the DEX check to pick a lock: 5 against 10."
