"""The queries behind "How deadly is this?"."""

import asyncio
from pathlib import Path

import pytest

from rollbook.domain.kernel.events import fold
from rollbook.domain.state import FIRST_GROUP, State
from rollbook.domain.state.dungeon import Band
from rollbook.simulation.files import read_variants
from rollbook.simulation.table import SimulatedTable, secrets_of
from rollbook.simulation.tactics import Tactics
from rollbook.simulation.trials import Trial, estimates
from support.exact_fights import STONEHELL

SHEET = {"name": "Mira", "scores": dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10)}
LUCK = Path(__file__).parents[2] / "examples" / "plugin" / "rollbook_luck.py"


async def until(referee, simulation, enough=lambda answer: answer["done"]):
    async with asyncio.timeout(60):
        while not enough(simulation):
            await asyncio.sleep(0.05)
            simulation = await referee.query("simulation", id=simulation["id"])
    return simulation


def children_of(server):
    tasks = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    return [pid for each in tasks for pid in each.read_text().split()]


async def test_placed_foes_are_tried_and_nobody_else_hears_of_it(game):
    referee = game.referee
    await game.mira.play("enter_character", **SHEET, max_hp=30, hp=1, items=["dagger"])
    await referee.play("add_area", name="Lair")
    await referee.play("place_foes", area="Lair", monster="Cinder Drake", count=5)
    await game.level()
    seq, heard = referee.seq, len(game.mira.received)

    started = await referee.query("simulate", foes="placed", area="Lair", runs=10)
    report = (await until(referee, started))["report"]
    assert (report["runs"], report["wipe"], report["characters"][0]["name"]) == (10, 1, "Mira")

    for what, args in (
        ("simulate", {}),
        ("simulation", {"id": started["id"]}),
        ("prepare_simulation", {}),
    ):
        assert (await game.mira.ask("query", what=what, args=args))["code"] == "forbidden"
    assert len(await referee.log()) == seq
    assert [each for each in game.mira.received[heard:] if '"error"' not in each] == []


async def test_play_goes_on_meanwhile_and_stopping_ends_the_child(game, server):
    referee = game.referee
    await game.mira.play("enter_character", **SHEET, max_hp=30, items=["dagger"])
    await referee.play("spawn", monster="Brute", hp=20)
    started = await referee.query("simulate", runs=10_000)
    first = await until(referee, started, lambda answer: answer["report"])
    await referee.play("say", text="Roll for it")
    assert not (await referee.query("simulation", id=started["id"]))["done"]
    assert children_of(server)

    stopped = await referee.query("simulation", id=started["id"], stop=True)
    assert stopped["done"] and first["report"]["runs"] <= stopped["report"]["runs"] < 10_000
    async with asyncio.timeout(10):
        while children_of(server):
            await asyncio.sleep(0.05)


async def test_a_child_that_was_started_ahead_is_the_one_that_fights(
    start_server, store, start_game
):
    server = start_server("--redis", store.url)
    game = await start_game(server)
    await game.referee.query("prepare_simulation")
    await game.referee.query("prepare_simulation")
    [spare] = children_of(server)

    await game.mira.play("create_character", name="Mira", playbook="knight")
    started = await game.referee.query("simulate", foes="named", monster="Brute", runs=10_000)
    first = await until(game.referee, started, lambda answer: answer["report"])
    assert first["report"]["characters"][0]["name"] == "Mira"
    assert children_of(server) == [spare]


async def test_a_tables_plugins_are_played(start_server, store, start_game):
    game = await start_game(start_server("--redis", store.url, "--plugin", LUCK), luck="on")
    await game.mira.play("create_character", name="Mira", playbook="knight")
    started = await game.referee.query("simulate", foes="named", monster="Cutthroat", runs=3)
    report = (await until(game.referee, started))["report"]
    assert "Nobody makes the move “Spend luck”." in report["left_out"]


async def test_what_cannot_be_tried_is_refused_with_its_cause(game):
    async def refusal(**args):
        return (await game.referee.ask("query", what="simulate", args=args))["message"]

    assert "Nobody in the party is standing" in await refusal()
    await game.mira.play("create_character", name="Mira", playbook="knight")
    assert await refusal() == "No foes are here"
    assert await refusal(foes="rolled") == "No encounter has been rolled"
    assert await refusal(foes="named") == "Say which monster"
    assert "no tactic 'luck'" in await refusal(foes="named", monster="Rat", tactics={"luck": 1})


@pytest.fixture
def mid_blow():
    """Cy has 4 hit points, and is being asked how to meet a blow of at least 50."""
    [(_, fight)] = read_variants(STONEHELL, [], None)
    table = SimulatedTable(fold(State(), fight.creation("A fight")), secrets_of(1, 1))
    fight.open(table)
    table.play("enter_character", **fight.party[0])
    table.play("spawn", monster="Giant", hp=1, damage="1d4+49")
    table.play("take_turn", kind="combat")
    for prompt in table.state.prompts:
        table.play("dismiss", prompt=prompt)
    table.play("foes_attack", target="Cy")
    return table.state


def last_estimate(state, *bands):
    return [*estimates(Trial(state, FIRST_GROUP, bands, Tactics(defence="none"), 20, 1))][-1]


def test_a_fight_is_taken_up_in_the_middle_of_a_blow(mid_blow):
    assert last_estimate(mid_blow).wipe == 1


def test_other_foes_are_tried_in_place_of_those_present(mid_blow):
    assert last_estimate(mid_blow, Band("Cellar Rat")).party_wins > 0.5


async def test_a_rolled_encounter_is_tried_before_it_comes(game):
    referee = game.referee
    await game.mira.play("create_character", name="Mira", playbook="knight")
    await referee.play("take_turn", kind="dungeon", faces=[1])
    for _ in range(20):
        offers = (await referee.query("moves", move="answer"))["moves"]
        options = [each["args"] for each in offers]
        if any(each["option"] == "fight" for each in options):
            break
        if roll := next((each for each in options if each["option"].startswith("roll:")), None):
            await referee.play("answer", **roll)
        else:  # That row names no monster.
            await referee.play("answer", prompt=options[0]["prompt"], option="tell")
            await referee.play("take_turn", kind="dungeon", faces=[1])
    started = await referee.query("simulate", foes="rolled", runs=3)
    assert (await until(referee, started))["report"]["rounds"] >= 1
    assert not referee.view["combat"]["foes"]
