"""`rollbook serve` as a process: its store, its pages and its end."""

import json
import os
import re
import shlex
import shutil
import signal
import stat
import subprocess

import pytest
import redis
import segno
from websockets import ConnectionClosed, InvalidStatus

from rollbook.projections.catalogue import presets
from rollbook.server.transport.sockets import encode
from support.processes import free_port, rollbook, until
from support.wire import Game


def alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
async def test_a_signal_stops_clients_gateway_and_store_and_keeps_the_table(
    scratch, start_server, start_game, how
):
    server = start_server("--data", scratch())
    game = await start_game(server)
    server.process.send_signal(how)
    with pytest.raises(ConnectionClosed) as closed:
        await game.spectator.next()
    for wire in game.wires:
        await wire.close()
    assert (closed.value.rcvd.code, server.process.wait(60)) == (1001, 0)
    assert not alive(server.store_pid)
    assert "Traceback" not in server.log

    server.start()
    assert (await game.join(game.mira.token)).view == game.mira.view


def test_a_second_ctrl_c_does_not_wait_for_a_stuck_store(scratch, start_server):
    server = start_server("--data", scratch())
    os.kill(server.store_pid, signal.SIGSTOP)
    try:
        until(lambda: server.process.send_signal(signal.SIGINT) or server.process.poll(), "exit")
        assert server.process.returncode == -signal.SIGINT
    finally:
        os.kill(server.store_pid, signal.SIGKILL)


async def test_a_restored_backup_does_not_roll_with_a_revealed_secret(
    scratch, start_server, start_game
):
    data, backup = scratch() / "data", scratch() / "backup"
    server = start_server("--data", data)
    game = await start_game(server)
    revealed = game.mira.view["table"]["commitment"]
    server.stop()
    shutil.copytree(data, backup)
    server.start()
    await (await game.join(game.referee.token)).play("end_session")
    mira = await game.join(game.mira.token)
    server.stop()
    shutil.rmtree(data)
    shutil.copytree(backup, data)
    server.start()

    pin = {"after": mira.seq + 1, "head": mira.head}
    back = await game.join(game.mira.token, **pin)
    assert back.welcome["resumed"] is False
    assert back.view["table"]["commitment"] != revealed
    assert (await game.join(game.tam.token, **pin)).seq == back.seq, "one loss, one new session"


async def test_a_damaged_store_file_gets_a_repair_command_that_works(
    scratch, start_server, start_game
):
    server = start_server("--data", data := scratch())
    game = await start_game(server)
    server.stop()
    with next(data.rglob("*.incr.aof")).open("ab") as file:
        file.write(bytes(4096))
    refusal = rollbook("serve", "--data", data, "--port", 0).stderr
    repair = shlex.split(refusal.splitlines()[-1])
    subprocess.run(repair, input=b"y\n", capture_output=True, check=True)
    server.start()
    assert (await game.join(game.mira.token)).view == game.mira.view


def test_a_flag_beats_the_variable_of_its_alternative(scratch, start_server):
    absent = f"unix://{scratch()}/absent.sock"
    server = start_server("--data", data := scratch(), "--lan", redis=absent, host="127.0.0.1")
    assert until(lambda: "host key" in server.output, "the key")
    assert f"Tables are kept in {data}" in server.output


def test_the_embedded_store_is_durable_private_and_has_one_server(scratch, start_server):
    (data := scratch() / "data").mkdir(mode=0o755)
    start_server("--data", data)
    with redis.Redis(unix_socket_path=str(data / "store.sock"), protocol=2) as client:
        settings = client.config_get("*")
    names = ("appendonly", "appendfsync", "maxmemory-policy", "port")
    assert [settings[name] for name in names] == ["yes", "always", "noeviction", "0"]
    assert stat.S_IMODE(data.stat().st_mode) == 0o700

    second = rollbook("serve", "--data", data, "--port", 0)
    assert (second.returncode, second.stderr.count("\n")) == (1, 1)
    assert "Another Rollbook server is using" in second.stderr


async def test_a_data_folder_may_have_a_long_odd_name(scratch, start_server, start_game):
    game = await start_game(start_server("--data", scratch() / ("Zoë's 100% #1? " * 10)))
    assert await game.mira.play("roll", dice="d6")


def test_a_server_that_cannot_start_says_why(scratch, server, store):
    (file := scratch() / "file").touch()
    for flags, cause in (
        (("--redis", store.url, "--port", server.port), "Cannot listen"),
        (("--redis", f"unix://{scratch()}/absent.sock"), "Cannot use that Redis"),
        (("--redis", "localhost"), "Cannot use that Redis"),
        (("--redis", f"redis+cluster://127.0.0.1:{free_port()}"), "Cannot use that Redis"),
        (("--redis", f"redis+sentinel://127.0.0.1:{free_port()}/main"), "Connection refused"),
        (("--redis", f"{store.url}?timeuot=5"), "cannot take the option 'timeuot'"),
        (("--redis", f"redis+cluster://127.0.0.1:{free_port()}?x=5"), "cannot take the option 'x'"),
        (("--data", file), "for data"),
    ):
        result = rollbook("serve", *flags)
        assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
        assert cause in result.stderr


def test_a_store_that_cannot_be_installed_names_the_other_ways(scratch):
    folder = scratch()
    (folder / "rattler.py").write_text("raise OSError('no network')")
    env = {
        "PATH": "",
        "HOME": str(folder),
        "XDG_CACHE_HOME": str(folder),
        "PYTHONPATH": str(folder),
    }
    result = rollbook("serve", "--data", folder / "data", env=env)
    assert result.returncode == 1
    assert re.search("no network.*apt install.*brew install.*docker run", result.stderr, re.DOTALL)


def test_only_the_pages_own_files_are_served(server):
    status, page, headers = server.fetch("/t/any-table")
    assert (status, page) == (200, server.fetch("/?from=chat")[1])
    assert "default-src 'none'; script-src 'self'" in headers["Content-Security-Policy"]
    assert server.fetch("/web/main.js")[2]["Content-Type"].startswith("text/javascript")
    for outside in ("../__init__.py", "%2e%2e/__init__.py", "..\\__init__.py", "/../sdk/line.py"):
        assert server.fetch(f"/web/{outside}")[0] == 404
    assert server.fetch("/web/pages/home.js")[0] == 200
    assert json.loads(server.fetch("/presets.json")[1]) == json.loads(encode(presets()))
    assert server.fetch("/", "OPTIONS")[0] == 405


async def test_other_sites_pages_cannot_open_the_websocket(store, start_server):
    game = Game(start_server("--redis", store.url, "--public-url", "https://Play.example/"))
    for origin in (game.server.url, "https://play.example"):
        created = await (await game.wire(origin=origin)).ask("create", name="T")
        assert created["public_url"] == "https://play.example"
    with pytest.raises(InvalidStatus, match="403"):
        await game.wire(origin="https://other.example")
    await game.close()


async def test_beyond_loopback_creating_a_table_needs_the_printed_key(store, start_server):
    game = Game(start_server("--redis", store.url, "--lan"))
    key = until(lambda: re.search(r"host key: (\S+)", game.server.output), "the key")[1]
    wire = await game.wire()
    replies = [await wire.ask("create", name="T", host_key=each) for each in (None, "é", key)]
    assert [reply.get("code") for reply in replies] == ["unauthorized", "unauthorized", None]
    assert key not in game.server.log
    address, drawn = re.search(r"Scan this to open (\S+)\n(.*)", game.server.output, re.S).groups()
    light = [
        [mark in half for mark in line] for line in drawn.splitlines() for half in ("█▀", "█▄")
    ]
    wanted = [[not dark for dark in row] for row in segno.make_qr(address).matrix_iter(border=2)]
    assert light[: len(wanted)] == wanted
    await game.close()
