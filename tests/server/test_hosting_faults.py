"""Mistakes and mishaps around a server, none of which may stop play or mislead its host."""

import asyncio
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

import pytest
import redis

from rollbook import RollbookError, create_table
from rollbook.server.hosting import banner
from rollbook.server.settings import Settings
from support.processes import ROLLBOOK, ROOT, environment, free_port, until


def healthy(url):
    try:
        return build_opener(ProxyHandler({})).open(f"{url}/healthz", timeout=5).status == 200
    except OSError:
        return False


@pytest.fixture(params=["closed pipe", "unread pipe", "full disk"])
def broken_output(request):
    if request.param == "full disk":
        if not Path("/dev/full").exists():
            pytest.skip("This system has no /dev/full")
        ends = [os.open("/dev/full", os.O_WRONLY)]
    else:
        ends = list(os.pipe())
    if request.param == "closed pipe":
        os.close(ends.pop(0))
    if request.param == "unread pipe":
        os.set_blocking(ends[-1], False)
        os.write(ends[-1], bytes(2**22))
        os.set_blocking(ends[-1], True)
    yield ends[-1]
    for end in ends:
        os.close(end)


async def test_play_goes_on_when_the_log_cannot_be_written(broken_output, scratch, start_game):
    data, port = scratch(), free_port()
    url = f"http://127.0.0.1:{port}"
    command = [ROLLBOOK, "serve", "--port", str(port), "--data", data]
    server = subprocess.Popen(
        command, stdout=broken_output, stderr=broken_output, env=environment()
    )
    try:
        until(lambda: server.poll() is not None or healthy(url), "the server")
        game = await start_game(SimpleNamespace(url=url))
        with redis.Redis(unix_socket_path=str(data / "store.sock"), protocol=2) as store:
            os.kill(store.info("server")["process_id"], signal.SIGKILL)
        until(lambda: (data / "store.log.old").exists() and healthy(url), "another store")
        while (await game.mira.command("roll", {"dice": "d6"}, id="roll"))["type"] != "ack":
            await asyncio.sleep(0.05)
        await game.close()
        server.terminate()
        assert server.wait(30) == 0
    finally:
        server.terminate()
        server.wait(30)


def peak_memory(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) * 1024


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc")
async def test_costly_house_rules_cost_the_gateway_nothing(store, start_server, start_game):
    game = await start_game(start_server("--redis", store.url))
    before = peak_memory(game.server)
    for toml in ("a" + ".a" * 6_000 + " = 1", "[" + "'a'." * 6_000 + "a]\nb = 1"):
        assert (
            "nested too deeply"
            in (await game.referee.command("house_rules", {"toml": toml}))["message"]
        )
    short = {"toml": "a" + ".a" * 4_900 + " = 1"}
    await game.referee.query("odds", move="house_rules", args=short)
    wide = "".join(f"k{n}.a.a.a.a.a.a.a=1\n" for n in range(20_000))
    assert (await game.referee.command("house_rules", {"toml": wide}))["type"] == "error"
    assert peak_memory(game.server) - before < 40 * 2**20

    dots = "a." * 50
    long = f'# {dots}\n[gear."{dots[:40]}b"]\nprice = 3\n' + "# A comment.\n" * 1_000
    assert await game.referee.play("house_rules", toml=long)


def test_the_address_that_is_printed_is_listened_on(store, start_server):
    # With no network in sight it prints a loopback address, so the test stays on loopback.
    offline = "import ifaddr, rollbook.cli; ifaddr.get_adapters = list; rollbook.cli.main()"
    program = (sys.executable, "-c", offline)
    server = start_server("--redis", store.url, "--host", "::", program=program)
    assert f"ready at http://[::1]:{server.port}\n" in server.output
    assert healthy(f"http://[::1]:{server.port}")


def test_the_address_for_a_network_is_of_the_kind_that_is_listened_on(monkeypatch):
    ips = ["127.0.0.1", ("fe80::1", 0, 2), ("fd00::7", 0, 0), "10.0.0.7", "192.168.1.7"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in ips])
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])
    for host, shown in (("0.0.0.0", "192.168.1.7"), ("::", "[fd00::7]"), ("::0", "[fd00::7]")):
        assert banner.site_for_links(Settings(host=host, lan=True), 80) == f"http://{shown}:80"


def test_lan_under_wsl_says_what_it_needs(monkeypatch, capsys):
    for release, told in (("5.15.167.4-microsoft-standard-WSL2", True), ("6.8.0-generic", False)):
        monkeypatch.setattr("platform.release", lambda release=release: release)
        banner.announce(Settings(lan=True), 8765, show_key=False)
        assert ("networkingMode=mirrored" in capsys.readouterr().out) == told


@pytest.mark.parametrize(
    "proxy",
    ["http://me:hunter2@127.0.0.1:{}", "socks5://127.0.0.1:{}", "ftp://me:hunter2@127.0.0.1:{}"],
)
async def test_the_sdk_names_a_proxy_that_is_in_the_way(server, monkeypatch, proxy):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("https_proxy", proxy.format(free_port()))
    with pytest.raises(RollbookError, match=r"proxy .*no_proxy") as caught:
        await create_table("http://rollbook.invalid", "Far away", timeout=0.3)
    assert "hunter2" not in caught.value.message
    assert await create_table(server.url, "At home")


def test_a_checkout_without_symlinks_says_what_to_do(tmp_path):
    shutil.copytree(ROOT / "src/rollbook", package := tmp_path / "rollbook", symlinks=True)
    for link in [each for each in package.iterdir() if each.is_symlink()]:
        target = os.readlink(link)
        link.unlink()
        link.write_text(target)  # As Git does with core.symlinks off.
    command = [sys.executable, "-m", "rollbook", "serve"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert "core.symlinks" in done.stderr
    assert "Traceback" not in done.stderr
