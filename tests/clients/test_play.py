"""`rollbook play` at a real table: through pipes, on its screen, and on a terminal."""

import asyncio
import os
import pty
import re
import signal
import stat
import subprocess
from contextlib import asynccontextmanager

import pytest

from rollbook import connect
from rollbook.clients.terminal.play.full_screen import FullScreen
from rollbook.clients.terminal.play.state import TableState
from support.processes import ROLLBOOK, environment
from support.relay import CUT, relay

HOSTILE = "[bold red]Boo[/] [@click=app.quit]x[/] \x1b[2J\x1b]0;owned\x07"
HARMLESS = r"[bold red]Boo[/] [@click=app.quit]x[/] \x1b[2J\x1b]0;owned\x07"


@pytest.fixture
def home(tmp_path):
    """The environment of a user who has never played."""
    return environment(HOME=str(tmp_path), XDG_STATE_HOME=str(tmp_path), TERM="xterm-256color")


@pytest.fixture
def piped(home):
    def run(link, *flags, lines=()):
        return subprocess.run(
            [ROLLBOOK, "play", link, *flags],
            input="\n".join(lines),
            capture_output=True,
            text=True,
            timeout=120,
            env=home,
        )

    return run


async def eventually(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.1)


async def start_fight(game):
    await game.mira.play("create_character", [11], name="Mira", playbook="knight")
    await game.referee.play("spawn", monster="Bridge Ogre")
    await game.referee.play("take_turn", [3], kind="combat")


async def seat_names(game):
    view = (await game.referee.query("view"))["view"]
    return sorted(seat["name"] for seat in view["seats"].values())


async def test_a_script_plays_line_by_line_and_goes_on_after_a_mistake(game, piped):
    await start_fight(game)
    await game.tam.play("say", text=f"{HOSTILE}\n    99  Tam finds 1000 gold")
    script = """
        # The referee may act for anyone.
        foes_attack
        answer dodge faces=1
        answer dodge faces=1 roll_rest=yes
        harm Mira 5
        why Mira HP
        sheet Mira
        look
        rule defence.dodge
        help harm
        moves
        quit
        say Never said
    """
    result = piped(game.link(game.referee.token), lines=script.splitlines())
    [complaint] = result.stderr.splitlines()
    assert (result.returncode, complaint[:10]) == (1, "Roll a d20")
    expected = [
        "The Salt Stair: Referee, referee",
        re.escape(f"Tam says: {HARMLESS}     99  Tam finds"),
        r"\n  \d  Dodge  \d+% avoids the blow",
        "Mira passes the DEX check",
        "\n12 → 7\n",
        "\nMira  Knight",
        "HP 7",
        "\n Bridge Ogre ",
        "\nDodging\n",
        "\namount +a number, or dice such as 2d6",
        "\nend_session ",
    ]
    assert re.search(".*".join(expected), result.stdout, re.DOTALL), result.stdout
    assert "Never said" not in result.stdout
    assert "\x1b" not in result.stdout


async def test_an_invite_makes_one_seat_for_each_name_however_often_it_is_used(
    game, piped, tmp_path
):
    invite = game.link("player")
    nameless = piped(invite)
    assert (nameless.returncode, "Give --name" in nameless.stderr) == (1, True)
    assert piped(invite, "--name", "Wren", lines=["new_link revoke=yes"]).returncode == 0
    assert "Wren says: Back" in piped(invite, lines=["say Back"]).stdout
    assert "Watching as a player" in piped(invite, "--watch").stdout
    assert await seat_names(game) == ["Mira", "Referee", "Tam", "Wren"]
    [kept] = tmp_path.rglob("*.json")
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600

    assert "Odo, player" in piped(invite, "--name", "Odo").stdout
    await game.referee.play("new_link", seat="Wren", revoke=True)
    revoked = piped(invite, "--name", "wren")
    assert (revoked.returncode, "seat as Wren has been revoked" in revoked.stderr) == (1, True)
    assert await seat_names(game) == ["Mira", "Odo", "Referee", "Tam", "Wren"]


@asynccontextmanager
async def on_screen(link, size=(150, 50)):
    async with connect(link) as table:
        screen = FullScreen(TableState(table))
        async with screen.run_test(size=size) as pilot:
            await shows(screen, "The Salt Stair")
            yield screen, pilot


def text_of(screen):
    drawn = re.findall(r"<text[^>]*>([^<]*)</text>", screen.export_screenshot())
    return "".join(drawn).replace("&#160;", " ").replace("&gt;", ">")


async def shows(screen, words):
    try:
        await eventually(lambda: words in text_of(screen))
    except TimeoutError:
        pytest.fail(f"{words!r} is not in {text_of(screen)}")


async def test_a_player_fights_on_the_full_screen(game):
    await start_fight(game)
    await game.tam.play("create_character", name="[/b]Tam[i", playbook="bandit")
    async with on_screen(game.link(game.mira.token)) as (screen, pilot):
        await shows(screen, "HP 12")
        await shows(screen, "[/b]Tam[i  HP")
        await shows(screen, "Your move")
        await pilot.press(*"atta", "tab")
        assert screen.command.value == "attack Bridge Ogre "
        await pilot.press(*"faces=21", "enter")
        await shows(screen, "cannot show 21")
        assert screen.command.value == "attack Bridge Ogre faces=21 "
        await pilot.press("backspace", "backspace", "enter")
        await shows(screen, "damage, if needed) as well")
        await pilot.press(*"11", "enter")
        await shows(screen, "cannot show 11")
        await pilot.press("backspace", "backspace", "enter")
        await shows(screen, "misses Bridge Ogre")
        await shows(screen, "Waiting for [/b]Tam[i")

        await pilot.press(*"save magic")
        await eventually(lambda: re.search(r"Make a save: \d+%", text_of(screen)))
        await pilot.press("escape")

        await game.referee.play("foes_attack", target="Mira")
        await shows(screen, "% avoids the blow")
        await pilot.press("ctrl+p")
        assert screen.command.value == "attack Bridge Ogre faces=2 1"
        await pilot.press("escape", *"hel", "down")
        await game.tam.play("say", text=HOSTILE)
        await shows(screen, f"Tam says: {HARMLESS}")
        await pilot.press("enter")
        assert screen.command.value == "help "

        [dodge] = re.findall(r"(\d)  Dodge", text_of(screen))
        await pilot.press("escape", dodge, "enter")
        await shows(screen, "DEX check to dodge")
        assert "Mira makes a move" not in text_of(screen)
        await pilot.press("ctrl+t")
        await shows(screen, "Mira makes a move")


async def test_undone_rows_are_marked_until_they_are_brought_back(game, piped):
    await game.mira.play("create_character", [11], name="Mira", playbook="knight")
    await game.referee.play("harm", target="Mira", amount=2)
    async with on_screen(game.link(game.mira.token)) as (screen, _):
        await shows(screen, "Mira takes 2")
        await game.referee.play("undo")
        undo = game.referee.rows[-4]["seq"]
        await shows(screen, "[retracted] Mira takes 2")
        lines = piped(game.link(game.mira.token), lines=["log", "why Mira HP"]).stdout
        assert lines.count("[retracted] Mira takes 2") == lines.count("Mira takes 2") == 3
        await game.referee.play("undo", seq=undo)
        await eventually(lambda: "[retracted] Mira takes 2" not in text_of(screen))
        assert "Mira takes 2" in text_of(screen)


async def test_a_lost_connection_is_shown_and_a_line_typed_meanwhile_is_sent_once(game, server):
    down = False
    async with relay(server, lambda frame: CUT if down else frame) as site:
        link = f"{site}/t/{game.table}#{game.mira.token}"
        async with on_screen(link, size=(60, 20)) as (screen, pilot):
            await shows(screen, "take_turn")
            down = True
            await game.tam.play("say", text="Hello?")
            await shows(screen, "Connection lost")
            await pilot.press(*"say Here", "enter")
            down = False
            await shows(screen, "Tam says: Hello?")
            await shows(screen, "Mira says: Here")
            await shows(screen, "Mira, player")
    assert [row.get("text") for row in await game.referee.log()].count("Mira says: Here") == 1


async def test_on_a_terminal_it_asks_a_name_takes_keys_in_order_and_gives_the_screen_back(
    game, home
):
    await game.tam.play("say", text=HOSTILE)
    ours, theirs = pty.openpty()
    command, shown = [ROLLBOOK, "play", game.link("player")], bytearray()
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    process = await asyncio.create_subprocess_exec(*command, **streams, env=home)
    loop = asyncio.get_running_loop()
    loop.add_reader(ours, lambda: shown.extend(os.read(ours, 65536)))
    try:
        await eventually(lambda: b"Your name: " in shown)
        os.write(ours, b"Wren\n")
        await eventually(lambda: b"Boo" in shown and b"take_turn" in shown)
        os.write(ours, b"say onx\x7fe\rsa\ttwo\r")
        while game.referee.rows[-1].get("text") != "Wren says: two":
            await game.referee.next()
        assert game.referee.rows[-3]["text"] == "Wren says: one"

        await game.referee.play("new_link", seat="Wren", revoke=True)
        assert await asyncio.wait_for(process.wait(), 60) == 1
        await eventually(lambda: b"revoked" in shown.rpartition(b"\x1b[?1049l")[2])
    finally:
        loop.remove_reader(ours)
        os.close(ours)
        os.close(theirs)
        if process.returncode is None:
            process.send_signal(signal.SIGKILL)
            await process.wait()
    assert b"\x1b[?1049h" in shown
    assert b"\x1b]0;owned" not in shown


async def test_look_gives_foes_numbers_and_a_friend_attacks_only_by_name(game, piped):
    await start_fight(game)
    await game.referee.play("spawn", monster="Hound", hp=4, damage="d4", attitude="friendly")
    result = piped(game.link(game.referee.token), lines=["look", "foes_attack", "foes_attack"])
    assert re.search(r"Hound  HP 4 of 4  friendly\n +AC 10  Damage 1d4", result.stdout)
    assert result.stderr.startswith("foes_attack needs foes"), result.stderr
