"""What `rollbook.rules` promises to an author, shown through `rollbook.testing`."""

import ast
import json
import runpy
from fractions import Fraction
from pathlib import Path
from typing import Literal

import pytest

import support.delve
from rollbook.domain.dice.expression import DiceLimits
from rollbook.domain.games import REGISTRY
from rollbook.domain.plugins.compiling import mechanic_of
from rollbook.projections.throws import dice_for
from rollbook.rules import Character, Foe, Item, Play, Plugin
from rollbook.testing import Delve, Refused
from support.games import WHOLE_GAMES
from support.processes import ROOT

OMENS = runpy.run_path(str(Path(__file__).with_name("omens.py")))


@pytest.fixture
def delve():
    delve = Delve(OMENS["omens"])
    delve.character("Mira", "dagger", coins=5)
    return delve


def plugin_with(rule, **how):
    plugin = Plugin("mine", "Mine", "A rule of mine.")
    plugin.move("Mine", **how)(rule)
    return plugin


def test_the_example_is_short_and_imports_only_the_public_api():
    source = (ROOT / "examples/plugin/rollbook_luck.py").read_text()
    imports = (n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Import | ast.ImportFrom))
    assert [getattr(node, "module", None) for node in imports] == ["rollbook.rules"]
    assert len(source.splitlines()) <= 100


def test_a_secret_is_in_no_players_view_sheet_or_chronicle(delve):
    delve.play("pray", by="player")
    assert delve.answer("yes", by="player")[-1] == "You see a raven."
    assert (delve.questions("player"), len(delve.questions())) == ([], 1)
    delve.answer("yes")
    assert delve.sheet("Mira", "referee")["Curse"].startswith("wormwood")
    for seat in ("player", "other"):
        known = json.dumps([delve.view(seat), delve.sheet("Mira", seat), delve.received(seat)])
        assert ("wormwood" in known, "raven" in known) == (False, seat == "player")
    # The secret sentence changed a public value, which everyone is told of.
    assert "Doom: 2." in delve.chronicle("other")
    assert (delve.sheet("Mira")["HP"], delve.get(OMENS["FAITH"], "Mira")) == ("8", 5)


def test_an_open_question_holds_up_its_character_and_goes_with_them(delve):
    delve.play("spawn", monster="Ogre")
    delve.play("take_turn", kind="combat", faces=[3])
    delve.play("pray", by="player")
    with pytest.raises(Refused, match="Do you look"):
        delve.play("attack", by="player")
    delve.play("end_fight")
    delve.play("retire", character="Mira")
    assert delve.questions() == []


def test_arguments_name_foes_and_items_and_a_hook_hears_of_the_fight(delve):
    assert "mark" not in delve.offers()
    assert delve.play("spawn", monster="Ogre")[-1] == "Dread falls."
    delve.play("take_turn", kind="combat", faces=[3])
    with pytest.raises(Refused, match="costs 6 gp, and Mira has 5"):
        delve.play("mark", by="player", foe="Ogre", token="dagger", coins=6)
    assert "mark" in delve.offers()
    delve.play("mark", by="player", foe="Ogre", token="dagger", coins=2)
    assert (
        delve.get(OMENS["MARKED"], "Ogre") is delve.get(OMENS["BLESSED"], "Mira", "dagger") is True
    )
    sheet = delve.sheet("Mira")
    assert (sheet["Coins"], sheet["Mood"], sheet["Blessed"]) == ("3", "grim", "yes")
    assert "mark" not in delve.offers()


def test_a_ruling_is_typed_by_the_value_and_as_secret_as_it_is(delve):
    [mira] = delve.view()["characters"]
    faith, curse = (
        f"/characters/{mira}/plugins/omens/faith",
        f"/table/plugin_secrets/{mira}/omens/curse",
    )
    told = delve.play("ruling", path=faith, value=4, reason="Piety")
    assert told == ["Referee rules that Mira's Faith is 4, not 1. Reason: Piety"]
    with pytest.raises(Refused, match="Mira's Faith must be a whole number from 0 to 5"):
        delve.play("ruling", path=faith, value=6, reason="Too much")
    with pytest.raises(Refused, match="must be one of calm, grim"):
        delve.play(
            "ruling", path="/dungeon/groups/party/plugins/omens/mood", value="x", reason="No"
        )
    delve.play("ruling", path=curse, value="wormwood", reason="Wormwood")
    delve.play("ruling", path="/table/plugins/omens/doom", value=3, reason="Time")
    assert (delve.get(OMENS["CURSE"], "Mira"), delve.get(OMENS["DOOM"])) == ("wormwood", 3)
    assert "wormwood" not in json.dumps([delve.view(), delve.chronicle()]).lower()


def test_undo_takes_back_a_move_and_the_turning_on_of_a_plug_in():
    delve = Delve(OMENS["omens"], omens="off")
    delve.character("Mira")
    views = [[delve.view(seat) for seat in ("referee", "player")]]
    with pytest.raises(Refused, match="“Omens” is off"):
        delve.play("pray")
    delve.play("set_option", name="omens", value="on")
    views.append([delve.view(seat) for seat in ("referee", "player")])
    assert delve.sheet("Mira")["Faith"] == "1 of 5"
    delve.play("pray")
    while views:
        delve.play("undo")
        assert [delve.view(seat) for seat in ("referee", "player")] == views.pop()


def test_a_table_with_a_plug_in_off_is_written_as_one_without_it():
    tables = [Delve(OMENS["omens"], omens="off"), Delve()]
    for each in tables:
        each.character("Mira")
        each.play("spawn", monster="Ogre")
    assert tables[0].view("referee") == tables[1].view("referee")


def test_an_error_in_a_rule_reaches_its_author_and_changes_nothing(delve):
    before = delve.view("referee")
    with pytest.raises(KeyError):
        delve.play("blaspheme")
    assert delve.view("referee") == before


@pytest.mark.parametrize(
    "refuse",
    [
        lambda play, character: play.require(True, "No"),
        lambda play, character: play.pay(character, 0),
        lambda play, character: play.spend_move(character),
    ],
)
def test_nothing_that_may_refuse_can_follow_a_roll_even_if_it_would_pass(refuse):
    def peek(play: Play, character: Character) -> None:
        play.roll("1d6", "a peek")
        refuse(play, character)

    delve = Delve(plugin_with(peek))
    delve.character("Mira")
    with pytest.raises(RuntimeError, match="before any roll"):
        delve.play("peek")


@pytest.mark.parametrize(("how", "by"), [("referee_only", "referee"), ("secret", "player")])
def test_a_secret_moves_arguments_reach_only_its_sender(how, by):
    def plot(play: Play, rival: str) -> None:
        play.record("Something stirs.")

    delve = Delve(plugin_with(plot, **{how: True}))
    delve.play("plot", by=by, rival="Zorn")
    assert ("Zorn" in delve.received(by), "Zorn" in delve.received("other")) == (True, False)
    assert delve.chronicle("other")[-1] == "Something stirs."


def test_a_debt_takes_what_there_is_and_an_item_can_break():
    def ruin(play: Play, character: Character, item: Item) -> None:
        play.give(character, coins=-50)
        play.take(item, 9)

    delve = Delve(plugin_with(ruin))
    delve.character("Mira", "3 torches", coins=5)
    delve.play("ruin", item="torches")
    [mira] = delve.view()["characters"].values()
    assert (mira["coins"], mira["items"]) == (0, {})


def test_a_marked_item_does_not_vanish_into_a_stack_of_plain_ones(delve):
    delve.character("Tam", "3 torches", by="other")
    delve.play("grant", to="Mira", items=["2 torches"])
    delve.play("spawn", monster="Ogre")
    delve.play("take_turn", kind="combat", faces=[3])
    delve.play("mark", by="player", foe="Ogre", token="torches")
    delve.play("end_fight")
    delve.play("give", by="player", item="torches", to="Tam", count=1)
    assert delve.sheet("Tam")["Blessed"] == "yes"


def test_a_question_cannot_keep_a_hidden_roll_where_players_would_read_it():
    def cups(play: Play) -> None:
        play.ask(None, "Which cup?", {"1": "This"}, lift, play.roll("1d3", "the pea", hidden=True))

    plugin = plugin_with(cups)

    @plugin.step
    def lift(play: Play, answer: str, pea: int) -> None: ...

    with pytest.raises(ValueError, match="use a secret value"):
        Delve(plugin).play("cups")


def test_turning_a_plug_in_off_withdraws_its_questions(delve):
    delve.play("pray", by="player")
    delve.play("set_option", name="omens", value="off")
    assert delve.questions() == []


def test_one_characters_secret_does_not_keep_another_from_being_undone(delve):
    delve.character("Tam", by="other")
    delve.play("undo", seq=6)
    assert [each["name"] for each in delve.view()["characters"].values()] == ["Tam"]


def test_a_new_versions_bounds_hold_for_stored_values_and_its_hooks_ask_for_real_dice():
    old, new = Plugin("mine", "Mine", "One."), Plugin("mine", "Mine", "Two.")
    old.keeps("points", "Points", start=5)
    new.keeps("points", "Points", start=1, most=3)
    new.on("turn")(lambda play, group: play.roll("1d8", "an omen"))
    with REGISTRY.only_plugins(mechanic_of(old, "mine", "1")):
        table = support.delve.Delve(mine="on")
        table.knight()
    with REGISTRY.only_plugins(mechanic_of(new, "mine", "2")):
        dice = dice_for(table.state, "ref", 9, DiceLimits(), "take_turn", {"kind": "dungeon"})
        table.play("take_turn", [3, 8], kind="dungeon")
    assert [each["sides"] for each in dice["throws"]] == [6, 8]
    assert table["Mira"].plugins == {"mine": {"points": 3}}


def test_arguments_in_the_wrong_order_are_named():
    def slip(play: Play, character: Character) -> None:
        play.get(character, OMENS["FAITH"])

    delve = Delve(plugin_with(slip))
    delve.character("Mira")
    with pytest.raises(ValueError, match="instance of Value"):
        delve.play("slip")


def weigh(play: Play, pounds: float) -> None: ...
def forget_play(character: Character) -> None: ...


@pytest.mark.parametrize("preset", WHOLE_GAMES)
def test_the_shared_verbs_work_in_every_game(preset):
    def ordeal(play: Play, character: Character, prize: Literal["rope", "3 torches"]) -> None:
        play.outcome("passed" if play.check(character, "str") else "failed")
        play.harm(character, 1)
        play.heal(character, 1)
        play.give(character, prize, coins=7)
        play.add_condition(character, "shaken")
        play.add_condition(play.group(character), "lost")
        play.end_condition(play.group(character), "lost")
        after = play.now(character)
        play.record(f"{after.conditions} {after.coins - character.coins} {len(play.characters())}")

    delve = Delve(plugin_with(ordeal), preset=preset)
    delve.character("Mira")
    assert delve.play("ordeal", prize="rope")[-1] == "('shaken',) 7 1"
    assert "rope" in json.dumps(delve.view()["characters"])
    assert sum(delve.odds("ordeal", prize="rope").values()) in (0, 1)


def test_odds_are_exact_and_stop_at_a_secret():
    plugin = Plugin("mine", "Mine", "A rule of mine.")
    target = plugin.keeps("target", "Target", start=9, on="table", secret=True)

    @plugin.move("Open")
    def openly(play: Play) -> None:
        play.outcome("high" if play.roll("2d6+1", "a roll") > 10 else "low")

    @plugin.move("Secret")
    def secretly(play: Play) -> None:
        play.outcome("high" if play.roll("2d6", "a roll") > play.get(target) else "low")

    delve, chances = Delve(plugin), {"high": Fraction(1, 6), "low": Fraction(5, 6)}
    assert delve.odds("openly") == delve.odds("secretly", by="referee") == chances
    assert delve.odds("secretly") == {}


def test_each_moment_calls_its_hooks_and_hooks_set_off_no_others():
    plugin, heard = Plugin("mine", "Mine", "A rule of mine."), []
    moments = [
        "turn",
        "fight_start",
        "kill",
        "fight_end",
        "recovery",
        "fall",
        "death",
        "session_end",
    ]
    for moment in moments:
        plugin.on(moment)(lambda play, *of, moment=moment: heard.append((moment, *map(str, of))))

    @plugin.on("kill")
    def backlash(play: Play, foe: Foe) -> None:
        play.harm(play.characters()[1], 1000)

    delve = Delve(plugin, preset="odd")
    for name in ("Mira", "Tam"):
        delve.character(name)
    delve.play("spawn", monster="Ogre", hp=1)
    delve.play("harm", target="Ogre", amount=9)
    delve.play("end_fight")
    delve.play("take_turn", kind="haven", faces=[6])
    delve.play("harm", target="Mira", amount=11, faces=[20])
    delve.play("harm", target="Mira", amount=99)
    delve.play("end_session")
    assert heard == [
        ("fight_start", "The party"),
        ("kill", "Ogre"),
        ("fight_end", "The party"),
        ("turn", "The party"),
        ("recovery", "Mira"),
        ("fall", "Mira"),
        ("death", "Mira"),
        ("session_end",),
    ]


@pytest.mark.parametrize(
    ("declare", "message"),
    [
        (lambda p: Plugin("My Luck", "T", "T"), "small letters"),
        (lambda p: p.keeps("n", "N", start=4, most=3), "cannot start as 4"),
        (lambda p: p.keeps("n", "N", start=0, on="item", secret=True), "an item has no secrets"),
        (lambda p: [p.keeps("n", "N", start=0) for _ in "ab"], "value n is defined twice"),
        (lambda p: p.move(weigh), "needs a label"),
        (lambda p: p.on("fall")(forget_play), "must take play and its subject"),
        (lambda p: Delve(plugin_with(weigh)), "pounds must be an int"),
        (lambda p: Delve(plugin_with(forget_play)), "must take play as its first"),
        (lambda p: p.on("tuesday"), "no moment 'tuesday'"),
    ],
)
def test_a_slip_in_a_description_is_named(declare, message):
    with pytest.raises((ValueError, TypeError), match=message):
        declare(Plugin("mine", "Mine", "A rule of mine."))
