"""The command line of `rollbook play`, on the real offers of a table with no server."""

import random
from fractions import Fraction

import msgspec
import pytest

from rollbook.clients.sdk.lines.fields import InputError
from rollbook.clients.sdk.lines.menu import Menu
from rollbook.clients.terminal.play.completion import completions
from rollbook.clients.terminal.play.wording import percent
from rollbook.domain.games import PRESETS
from support.bot import Bot
from support.delve import Delve


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def menu_of(delve, seat, menu=None, offered=None):
    menu, offered = menu or Menu(), offered or plain(delve.offers(seat))
    menu.renew([*offered["moves"], *offered["overridable"]], [], plain(delve.view(seat)))
    return menu


@pytest.fixture(scope="module")
def fight():
    """The referee's menu."""
    delve = Delve()
    delve.knight("Mira")
    delve.bandit("Mira the Less")
    delve.play("spawn", monster="Cellar Rat", count=2)
    delve.combat_turn()
    return menu_of(delve, "ref")


@pytest.mark.parametrize(
    ("line", "args", "extras"),
    [
        ("say  It's 2 o'clock,  P2", {"text": "It's 2 o'clock,  P2"}, {}),
        ("say P2 is hurt", {"text": "P2 is hurt"}, {}),
        ("say Psst to=p1, P2", {"text": "Psst", "to": ["p1", "p2"]}, {}),
        ("say to=P1 Psst", {"text": "Psst", "to": ["p1"]}, {}),
        ('say "to=P1 is how one whispers"', {"text": "to=P1 is how one whispers"}, {}),
        ('say "Halt!" she cries', {"text": '"Halt!" she cries'}, {}),
        ("/ROLL 6d6>=5 + 1 hidden=yes", {"dice": "6d6>=5 + 1", "hidden": True}, {}),
        ("roll 3d6 faces=3, 4 roll_rest=y", {"dice": "3d6"}, {"faces": [3, 4], "roll_rest": True}),
        ("harm mira 3", {"target": "Mira", "amount": 3}, {}),
        ("harm 3 Mira the Less", {"target": "Mira the Less", "amount": 3}, {}),
        ("harm less 3", {"target": "Mira the Less", "amount": 3}, {}),
        ("harm Cellar Rat #2 2", {"target": "Cellar Rat #2", "amount": 2}, {}),
        ("create-character Sir Bob knight", {"name": "Sir Bob", "playbook": "knight"}, {}),
        ("create_character knight Sir Bob", {"name": "Sir Bob", "playbook": "knight"}, {}),
        (
            "enter_character Bob 4 scores=str:14, dex:9",
            {"name": "Bob", "max_hp": 4, "scores": {"str": 14, "dex": 9}},
            {},
        ),
        (
            "spawn Ogre (2) row=[[1, 2], [3, 4]]",
            {"monster": "Ogre (2)", "row": [[1, 2], [3, 4]]},
            {},
        ),
        ("ruling /a/b 7 A miracle", {"path": "/a/b", "value": 7, "reason": "A miracle"}, {}),
        ("ruling A mirror turns the gaze", {"reason": "A mirror turns the gaze"}, {}),
        ("undo 12 reason=A slip", {"seq": 12, "reason": "A slip"}, {}),
    ],
)
def test_a_line_is_read_as_its_writer_meant_it(fight, line, args, extras):
    if "target" in args:
        args = {
            **args,
            "target": next(id for id, name in fight.names.items() if name == args["target"]),
        }
    found, more = fight.draft(line).command()
    meant = {name: value for name, value in found.items() if value and name != "group"}
    assert (meant, more) == (args, extras)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hurm Mira 3", "not on offer now. Did you mean harm"),
        ("7", "No open question has an option 7"),
        ("harm Mira", r"harm needs amount \(a number, or dice such as 2d6\+1\)"),
        ("harm Cellar 3", "For target, give .*Cellar Rat #2.*, not “Cellar 3”"),
        ("harm Mira lots", "For amount, give a number, or dice such as 2d6.1, not “lots”"),
        ("harm Mira 3 4", "no use for “4”"),
        ("say Psst to=Nobody", "For to, give P1 or P2, not “Nobody”"),
        ("roll d6 hidden=yes hidden=no", "hidden is given twice"),
        ("create_character Bob", "needs playbook .*knight"),
        ("take_turn haven", "override=YOUR REASON"),
    ],
)
def test_a_line_that_is_unclear_is_not_guessed_at(fight, line, cause):
    with pytest.raises(InputError, match=cause):
        fight.draft(line).command()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("har", ["harm "]),
        ("harm mira t", ["harm Mira the Less "]),
        ("harm rat", ["harm Cellar Rat ", "harm Cellar Rat #2 "]),
        ("roll 2d6 hi", ["roll 2d6 hidden="]),
        ("say Psst to=P1,", ["say Psst to=p1,P1 ", "say Psst to=p1,P2 "]),
        ("spawn barrow", ["spawn Barrow Ghoul "]),
        ("hurm ", []),
    ],
)
def test_completion_offers_what_can_come_next(fight, line, expected):
    assert [each.line for each in completions(fight, line)] == expected


def test_an_attack_is_plain_unless_more_is_said(delve):
    delve.knight()
    delve.play("spawn", monster="Cellar Rat")
    delve.combat_turn()
    menu = menu_of(delve, "p1")
    lines = ["attack", "attack rat", "attack rat strong", "attack strong rat"]
    styles = [menu.draft(line).command()[0]["style"] for line in lines]
    assert styles == ["plain", "plain", "strong", "strong"]


def test_a_number_never_comes_to_answer_another_question_behind_its_users_back(delve):
    def ask():
        delve.play("take_turn", [1], kind="dungeon")
        return delve.prompt.id

    first, menu = ask(), menu_of(delve, "ref")
    assert menu.draft("1").command()[0]["prompt"] == first
    delve.play("dismiss", prompt=first)  # From another device.
    second = ask()
    with pytest.raises(InputError, match="No open question has an option 1"):
        menu_of(delve, "ref", menu).draft("1")

    [in_words] = [n for n, offer in menu.answers.items() if "own words" in offer["label"]]
    args, _ = menu.draft(f"{in_words} A door slams").command()
    assert args == {"prompt": second, "text": "A door slams"}
    delve.play("answer", **args)
    menu.free_numbers(second)
    third = ask()
    assert menu_of(delve, "ref", menu).draft("1").command()[0]["prompt"] == third


@pytest.mark.parametrize("preset", PRESETS)
def test_every_offer_of_a_random_game_can_be_typed(preset):
    delve, rng = Delve(PRESETS[preset]), random.Random(preset)
    bot, typed = Bot(rng), set()
    for _ in range(30):
        seat = rng.choice(["ref", "p1", "p2"])
        offered = plain(delve.offers(seat))
        menu = menu_of(delve, seat, offered=offered)
        for offer in (each for offers in menu.moves.values() for each in offers):
            if "prompt" not in offer["args"] and "refusal" not in offer:
                line = menu.line_for(offer)
                if line.endswith("="):
                    line = next((each.line for each in completions(menu, line)), f"{line}1")
                if line not in typed:
                    assert menu.draft(line).offer is offer, line
                    typed.add(line)
        offer, args, override = bot.choose(offered, plain(delve.view(seat)), seat)
        delve.play(offer["move"], by=seat, override=override, **args)
    assert len(typed) > 50


def test_only_what_is_certain_reads_as_certain():
    chances = ["0", "1/1000", "7/10", "999/1000", "1"]
    assert [percent(Fraction(each)) for each in chances] == ["0%", "<1%", "70%", ">99%", "100%"]


def test_a_mistyped_name_in_a_list_does_not_become_part_of_the_words(fight):
    with pytest.raises(InputError, match="For to, give"):
        fight.draft("say Psst to=P1,Nobody").command()


def test_a_player_is_asked_about_criticals_and_rations_unless_they_say():
    delve = Delve()
    delve.knight()
    assert menu_of(delve, "p1").draft("take_turn wilderness").command()[0]["rations"] == "ask"
    delve.foe()
    delve.combat_turn()
    drafts = map(menu_of(delve, "p1").draft, ("attack ogre", "attack ogre critical=full"))
    assert [draft.command()[0]["critical"] for draft in drafts] == ["ask", "full"]
