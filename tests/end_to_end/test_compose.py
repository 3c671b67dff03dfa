"""docker-compose.yml without Docker: its store, gateways and proxy run as plain processes."""

import asyncio
import http.client
import json
import os
import re
import ssl
import subprocess
import sys

import pytest

from rollbook import connect, create_table
from support.processes import ROOT, environment, free_port, until


@pytest.fixture
def compose(program):
    def config(**variables):
        command = [program("docker-compose"), "config", "--format", "json"]
        return subprocess.run(
            command, cwd=ROOT, env=environment(**variables), capture_output=True, text=True
        )

    return config


@pytest.fixture
def start_proxy(program, scratch):
    started = []

    def start(service, caddyfile):
        folder = scratch()
        # It stays on loopback, off port 80, and out of this machine's list of authorities.
        local = "default_bind 127.0.0.1\nauto_https disable_redirects\nskip_install_trust"
        (folder / "Caddyfile").write_text(caddyfile.replace("admin off", f"admin off\n{local}"))
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
        with (folder / "log").open("w") as log:
            command = [word.replace("/etc/caddy/", "") for word in service["command"]]
            path = os.pathsep.join([os.path.dirname(program("caddy")), os.defpath])
            variables = {**homes, **service["environment"], "PATH": path}
            started.append(subprocess.Popen(command, cwd=folder, env=variables, stderr=log))
        until(lambda: "certificate obtained" in (folder / "log").read_text(), "the proxy")
        return folder / "caddy/pki/authorities/local/root.crt"

    yield start
    for process in started:
        process.kill()
        process.wait()


def test_compose_asks_for_a_host_key(compose):
    assert "set it to a long random key" in compose().stderr


async def test_players_stay_at_the_table_through_a_rolling_restart_behind_the_proxy(
    compose, start_store, start_server, start_proxy, monkeypatch
):
    port = free_port()
    site = f"https://localhost:{port}"
    # As it is copied from a browser, with a slash.
    printed = compose(ROLLBOOK_HOST_KEY="key", ROLLBOOK_PUBLIC_URL=f"{site}/").stdout
    config = json.loads(printed.replace("$$", "$"))
    services, caddyfile = config["services"], config["configs"]["caddyfile"]["content"]
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]

    store, gateways = start_store(*services["store"]["command"][1:]), []
    for name in ("gateway-1", "gateway-2"):
        given = services[name]["environment"].items()
        settings = {variable.removeprefix("ROLLBOOK_").lower(): value for variable, value in given}
        gateways.append(start_server(port=free_port(), **{**settings, "redis": store.url}))
        assert "warning" not in gateways[-1].log, "the store's settings are durable"
        caddyfile = caddyfile.replace(f"{name}:8765", f"127.0.0.1:{gateways[-1].port}")
    authority = start_proxy(services["proxy"], caddyfile.replace(":2020", f":{free_port()}"))
    monkeypatch.setenv("SSL_CERT_FILE", str(authority))

    invites = await create_table(site, "Far away", host_key="key", timeout=60)
    async with asyncio.timeout(120), connect(invites.referee) as referee:
        players = [await connect(invites.player) for _ in range(3)]
        assert all(gateway.metric("connections") for gateway in gateways)
        for gateway in gateways:
            assert await asyncio.to_thread(gateway.stop) == 0
            for player in players:
                await referee.reach((await player.play("roll", dice="d20")).seq)
            await asyncio.to_thread(gateway.start)
        rolls = [row async for row in referee.rows() if row["event"]["type"] == "dice_rolled"]
        for player in players:
            await player.close()
    assert (len(rolls), referee.warnings) == (6, ())

    for path, status in (("/", 200), ("/healthz", 200), ("/metrics", 404)):
        browser = http.client.HTTPSConnection(
            "localhost", port, context=ssl.create_default_context()
        )
        browser.request("GET", path)
        assert browser.getresponse().status == status

    dockerfile = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
    _, *check = json.loads(re.search(r"^HEALTHCHECK .* CMD (.*)", dockerfile, re.M)[1])

    def health():
        variables = environment(ROLLBOOK_PORT=str(gateways[0].port))
        return subprocess.run([sys.executable, *check], env=variables).returncode

    assert health() == 0
    store.kill()
    assert health() == 1
