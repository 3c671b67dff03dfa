"""A real Chromium for tests, and the checks that every page must pass."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from support.processes import ROOT, Redis, Server, until

PHONE = {"width": 390, "height": 844}
DESK = {"width": 1440, "height": 900}
TV = {"width": 1280, "height": 720}
PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
PATIENCE_MS = 60_000
AXE = ROOT / "tests/web/node_modules/axe-core/axe.min.js"


class Chromium:
    """A browser that outlives the event loops of the tests that attach to it."""

    def __init__(self, program, folder):
        flags = (
            "--headless --no-sandbox --disable-gpu --disable-dev-shm-usage --no-first-run "
            "--disable-background-networking --disable-component-update --disable-extensions "
            "--disable-background-timer-throttling --disable-renderer-backgrounding "
            "--no-proxy-server --hide-scrollbars --remote-debugging-port=0"
        )
        self.process = subprocess.Popen(
            [program, *flags.split(), f"--user-data-dir={folder}", "about:blank"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        note = folder / "DevToolsActivePort"
        port = until(lambda: note.exists() and re.match(r"(\d+)\n", note.read_text()), "Chromium")
        self.address = f"http://127.0.0.1:{port[1]}"

    def stop(self):
        # With its helpers, which would go on writing to the folder after it had gone.
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait(60)

    @asynccontextmanager
    async def visits(self):
        """Gives `visit(link, viewport)`. At the end, any error in a page's console is a failure."""
        errors, contexts = [], []

        def note(message):
            # The browser itself logs each try at a server that is down.
            if message.type == "error" and "WebSocket connection" not in message.text:
                errors.append(f"{message.text} at {message.location['url']}")

        async with async_playwright() as playwright:
            browser = await playwright.chromium.connect_over_cdp(self.address)
            expect.set_options(timeout=PATIENCE_MS)

            async def visit(link, viewport=DESK, **options):
                """Open a link as another person, with a storage of their own."""
                options = {"reduced_motion": "reduce", "has_touch": viewport == PHONE, **options}
                contexts.append(await browser.new_context(viewport=viewport, **options))
                contexts[-1].set_default_timeout(PATIENCE_MS)
                page = await contexts[-1].new_page()
                page.on("console", note)
                page.on("pageerror", lambda error: errors.append(error.stack))
                if link:
                    await page.goto(link)
                return page

            try:
                yield visit
            finally:
                for context in contexts:
                    await context.close()
                assert errors == [], "\n".join(errors)


@asynccontextmanager
async def stage(**settings):
    """A gateway and `visit`, for scripts."""
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if not program:
        sys.exit(f"This needs {PROGRAMS[0]} on PATH")
    with ExitStack() as stack:
        root = stack.enter_context(tempfile.TemporaryDirectory(prefix="rb-"))
        store = Redis(Path(tempfile.mkdtemp(dir=root)))
        stack.callback(store.kill)
        flags = ("--redis", store.url, "--rate-limit", 0)
        server = Server(Path(tempfile.mkdtemp(dir=root)), *flags, **settings)
        stack.callback(server.stop)
        browser = Chromium(program, Path(tempfile.mkdtemp(dir=root)))
        stack.callback(browser.stop)
        async with browser.visits() as opener:
            yield server, opener


@pytest.fixture(scope="session")
def chromium(program, scratch):
    browser = Chromium(program(*PROGRAMS), scratch())
    yield browser
    browser.stop()


@pytest.fixture
async def visit(chromium):
    async with chromium.visits() as opener:
        yield opener


async def turn_to(page, title):
    """Show a panel by its tab, and return it."""
    tabs = page.get_by_role("navigation", name="Panels")
    await tabs.get_by_role("button", name=re.compile(f"^{title}")).click()
    return page.locator(".leaf:not(.docked):visible")


async def check_page(page, name=None):
    """No sideways scrolling, and no serious finding by axe-core.

    With SCREENSHOTS set to a folder, a page that has a `name` is also saved there.
    """
    if name and (folder := os.environ.get("SCREENSHOTS")):
        await page.screenshot(path=Path(folder, f"{name}.png"))
    too_wide = await page.evaluate(
        """[...document.querySelectorAll("html, .leaf, .pages, dialog")]
            .filter((each) => each.scrollWidth > each.clientWidth)
            .map((each) => each.id || each.className || each.tagName)"""
    )
    assert too_wide == []
    if not AXE.exists():
        missing = "This test needs axe-core, which `make test` installs if npm is on PATH"
        pytest.fail(missing) if os.environ.get("CI") else pytest.skip(missing)
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text())
    findings = await page.evaluate(
        """async () => (await axe.run({preload: false, resultTypes: ["violations"]})).violations
            .filter(({impact}) => impact === "serious" || impact === "critical")
            .flatMap(({id, nodes}) => nodes.map((n) => `${id}: ${n.html} ${n.failureSummary}`))"""
    )
    assert findings == [], "\n".join(findings)
