"""Commands that go through a whole log show a terminal how far they have got."""

import os
import pty
import subprocess
from contextlib import suppress

from support.long_logs import chatter
from support.processes import ROLLBOOK, environment, rollbook


def on_a_terminal(*words):
    """What the command draws on standard error, and what it writes to standard output."""
    ours, theirs = pty.openpty()
    command, env = [ROLLBOOK, *map(str, words)], environment(TERM="xterm-256color")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs, env=env) as process:
        os.close(theirs)
        drawn = b""
        with suppress(OSError):  # Linux reports the end of a terminal as an error.
            while more := os.read(ours, 65536):
                drawn += more
        written = process.stdout.read()
    os.close(ours)
    assert process.returncode == 0, drawn
    return drawn.decode(), written.decode()


async def test_a_bar_is_drawn_on_a_terminal_and_nowhere_else(
    start_store, start_server, start_game, tmp_path
):
    store = start_store()
    game = await start_game(start_server("--redis", store.url))
    await chatter(game, store, 600)
    export, backup, at_store = tmp_path / "log.jsonl", tmp_path / "backup", ("--redis", store.url)
    for doing, words in {
        "Fetching the log": ("export", game.link("referee"), "-o", export),
        "Checking the chain and the dice": ("verify", export),
        "Indexing the log": ("import", export, *at_store),
        "Table 2 of 2. Checking the chain": ("backup", backup, *at_store),
    }.items():
        drawn, written = on_a_terminal(*words)
        assert doing in drawn and "%" in drawn
        assert "\x1b" not in written
    assert rollbook("verify", export).stderr == ""
