"""Real servers for tests, each started here and stopped by its process id."""

import http.client
import json
import os
import random
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import redis

from rollbook.server.store.executable import store_program

ROLLBOOK = Path(sys.executable).with_name("rollbook")
ROOT = Path(__file__).parents[2]
DURABLE = ("--appendonly", "yes", "--appendfsync", "always")


def environment(**more):
    plain = {k: v for k, v in os.environ.items() if not k.startswith("ROLLBOOK_")}
    return {**plain, **more}


def rollbook(*words, env=None, text=True, input=None):
    return subprocess.run(
        [ROLLBOOK, *map(str, words)],
        capture_output=True,
        text=text,
        input=input,
        timeout=120,
        env=environment(**env or {}),
    )


def until(condition, what):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.02)
    return result


def free_port():
    """From below the range that the system hands out, so that it stays free across a restart."""
    while True:
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", random.SystemRandom().randrange(15_000, 32_000)))
            except OSError:
                continue
            return probe.getsockname()[1]


class Redis:
    """The program is the one that TEST_STORE names, or else the embedded store's."""

    def __init__(self, folder, *options):
        self.folder, self.options = folder, options
        self.url = f"unix://{folder}/r.sock"
        self.client = redis.Redis.from_url(self.url, protocol=2)
        self.start()

    def start(self):
        command = [os.environ.get("TEST_STORE") or store_program(), *self.arguments()]
        self.process = subprocess.Popen(
            [*map(str, command)], cwd=self.folder, stdout=subprocess.DEVNULL
        )
        until(self._answers, "the store")

    def arguments(self):
        return ["--port", 0, "--unixsocket", "r.sock", "--save", "", *self.options]

    def _answers(self):
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.client.close()


class Server:
    """`rollbook serve`, with settings beyond its flags given as keywords."""

    def __init__(self, folder, *flags, program=(ROLLBOOK,), port=0, **settings):
        self.folder, self.flags, self.program = folder, [*map(str, flags)], program
        self.settings = {f"ROLLBOOK_{name.upper()}": str(v) for name, v in settings.items()}
        self.port = port
        self.start()

    def start(self):
        with (self.folder / "out").open("w") as out, (self.folder / "err").open("a") as err:
            self.process = subprocess.Popen(
                [*self.program, "serve", "--port", str(self.port), *self.flags],
                cwd=self.folder,
                stdout=out,
                stderr=err,
                env=environment(**self.settings),
            )
        self.port = int(until(self._ready, "the server")[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def _ready(self):
        assert self.process.poll() is None, self.log
        return re.search(r"ready at http://.*:(\d+)\n", self.output)

    @property
    def output(self):
        return (self.folder / "out").read_text()

    @property
    def log(self):
        return (self.folder / "err").read_text()

    @property
    def store_pid(self):
        """Of the embedded store, as the server last logged it."""
        lines = [json.loads(line) for line in self.log.splitlines() if "store started" in line]
        return lines[-1]["pid"]

    def fetch(self, path, method="GET", **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read().decode(), response.headers

    def metric(self, name):
        """A sample's value, by its name and labels as `/metrics` writes them."""
        found = re.search(rf"^rollbook_{re.escape(name)} (\S+)$", self.fetch("/metrics")[1], re.M)
        return float(found[1]) if found else 0

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(60)
