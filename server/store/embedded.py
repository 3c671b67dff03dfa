"""The embedded store: a real Valkey or Redis, run as a child on a socket in the data folder."""

import asyncio
import fcntl
import shlex
import shutil
import stat
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

import structlog
from redis.exceptions import RedisError

from rollbook.server.startup import CannotStart
from rollbook.server.store import redis_6_files
from rollbook.server.store.executable import store_environment, store_program

log = structlog.get_logger()

SOCKET = "store.sock"
LONGEST_SOCKET_PATH = 100
PATIENCE_SECONDS = 60
RETRY_SECONDS = 1
LEAST_FREE_BYTES = 16 * 1024 * 1024

_CONFIGURATION = {
    "port": "0",
    "unixsocket": SOCKET,
    "unixsocketperm": "700",
    "appendonly": "yes",
    "appendfsync": "always",
    "maxmemory-policy": "noeviction",
    "save": "",
    # Redis and Valkey cannot read each other's newer binary dumps, and PATH may change.
    "aof-use-rdb-preamble": "no",
}


@asynccontextmanager
async def embedded_store(folder: Path, *, visiting: bool) -> AsyncIterator[str]:
    """Keep a store running on the folder, and give its URL."""
    with ExitStack() as stack:
        try:
            folder = folder.expanduser().resolve()
            _make_private(folder)
            ours = stack.enter_context((folder / "server.lock").open("a"))
        except OSError as error:
            raise CannotStart(f"Cannot use {folder} for data: {error.strerror}") from None
        socket = _short_path(folder, stack) / SOCKET
        url = f"unix://{quote(str(socket))}"
        if not _lock(ours):
            if not visiting:
                raise CannotStart(
                    f"Another Rollbook server is using {folder}; stop it, or use --data"
                )
            yield url
            return
        child = _Child(store_program(), folder, socket)
        try:
            await child.start()
            await _take_in_redis_6_files(folder, url)
            if not visiting:
                child.announce()
            watching = asyncio.create_task(child.keep_running())
            stack.callback(watching.cancel)
            yield url
        finally:
            child.stop()


async def _take_in_redis_6_files(folder: Path, url: str) -> None:
    try:
        for aside in redis_6_files.set_aside(folder):
            async with embedded_store(aside, visiting=True) as old_url:
                await redis_6_files.take_in(aside, old_url, url)
    except (OSError, RedisError, CannotStart) as error:
        # The other tables can still be played, and the next start tries again.
        print(f"Cannot take in what Redis 6 stored in {folder}: {error}", file=sys.stderr)


def _make_private(folder: Path) -> None:
    """Make the data folder its owner's alone: it holds the referee's notes and the dice secrets."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    mode = folder.stat().st_mode
    if mode & stat.S_ISVTX:
        raise CannotStart(f"Cannot use {folder} for data: it is shared. Name a folder inside it")
    if mode & 0o077:
        folder.chmod(stat.S_IMODE(mode) & ~0o077)
        print(f"Made {folder} private to its owner.", file=sys.stderr)


class _Child:
    def __init__(self, program: Path, folder: Path, socket: Path) -> None:
        self.program = program
        self.folder = folder
        self.socket = socket
        self.process: subprocess.Popen[bytes] | None = None

    async def start(self) -> None:
        try:
            self.process = await self._spawn()
        except OSError as error:
            raise CannotStart(f"Cannot start the store: {error}") from None
        while await self._tell(b"PING") != b"+PONG":
            if self.process.poll() is not None:
                raise CannotStart(self._why_it_stopped())
            await asyncio.sleep(0.01)

    async def _spawn(self) -> subprocess.Popen[bytes]:
        options = [word for name, value in _CONFIGURATION.items() for word in (f"--{name}", value)]
        # The child inherits this lock, which therefore lasts exactly as long as it does. That
        # keeps two stores off one folder even after the gateway was killed.
        with (self.folder / "store.lock").open("a") as lock:
            await self._stop_orphan(lock)
            with (self.folder / "store.log").open("w") as output:
                return subprocess.Popen(
                    [self.program, *options],
                    cwd=self.folder,
                    env=store_environment(),
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    pass_fds=[lock.fileno()],
                    umask=0o077,
                    # Ctrl-C must reach the gateway first, so that it can finish its appends.
                    start_new_session=True,
                )

    def announce(self) -> None:
        assert self.process
        log.info("store started", program=str(self.program), pid=self.process.pid)

    def _why_it_stopped(self) -> str:
        said = (self.folder / "store.log").read_text(errors="replace").splitlines()[-5:]
        lines = ["The store stopped as it started:", *said]
        if any("check-aof" in line for line in said):
            checker = _checker_of(self.program)
            manifest = self.folder / "appendonlydir" / "appendonly.aof.manifest"
            lines += [
                f"Its file is damaged. Copy {self.folder} somewhere safe. Then this command says "
                "how much lies beyond the damage, and offers to cut that off:",
                "  " + shlex.join([str(checker), "--fix", str(manifest)]),
            ]
        return "\n".join(lines)

    async def keep_running(self) -> None:
        while True:
            await asyncio.sleep(0.2)
            if self.process and self.process.poll() is not None:
                log.error("the store stopped; starting it again", status=self.process.returncode)
                with suppress(OSError):
                    (self.folder / "store.log").replace(self.folder / "store.log.old")
                await self._start_again()

    async def _start_again(self) -> None:
        told = ""
        while True:
            try:
                # It would seem healthy, and stop again at its first write.
                if shutil.disk_usage(self.folder).free < LEAST_FREE_BYTES:
                    raise CannotStart("Its disk is full")
                await self.start()
            except (CannotStart, OSError) as error:
                if (reason := str(error)).partition("\n")[0] != told:
                    log.error("the store will not start", reason=reason)
                    told = reason.partition("\n")[0]
                await asyncio.sleep(RETRY_SECONDS)
            else:
                self.announce()
                return

    def stop(self) -> None:
        if self.process:
            self.process.terminate()
            try:
                self.process.wait(10)
            except subprocess.TimeoutExpired:
                self.process.kill()  # Everything acknowledged is on disk already.
                self.process.wait()

    async def _stop_orphan(self, lock: IO[str]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not _lock(lock):
            if time.monotonic() > deadline:
                raise CannotStart(f"An earlier store still holds {self.folder} and will not stop")
            await self._tell(b"SHUTDOWN")
            await asyncio.sleep(0.05)

    async def _tell(self, command: bytes) -> bytes | None:
        with suppress(OSError):
            async with asyncio.timeout(2):
                reader, writer = await asyncio.open_unix_connection(self.socket)
                try:
                    writer.write(command + b"\r\n")
                    return (await reader.readline()).strip()
                finally:
                    writer.close()
        return None


def _checker_of(program: Path) -> Path:
    """The store's repair program, which need not be linked onto PATH as the store is."""
    name = program.name.replace("server", "check-aof")
    beside = program.with_name(name)
    return beside if beside.exists() else program.resolve().with_name(name)


def _lock(file: IO[str]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _short_path(folder: Path, stack: ExitStack) -> Path:
    """A way to the folder that is short enough for a socket's address."""
    if len(bytes(folder / SOCKET)) <= LONGEST_SOCKET_PATH:
        return folder
    link = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="rollbook-"))) / "data"
    link.symlink_to(folder)
    return link
