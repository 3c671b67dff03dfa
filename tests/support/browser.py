"""A real Chromium for tests, and the checks that every page must pass."""

import os
import re
import shutil
import sys
import tempfile
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from support.jargon import WATCHER, Watch
from support.processes import ROOT, Redis, Server

PHONE = {"width": 390, "height": 844}
DESK = {"width": 1440, "height": 900}
TV = {"width": 1280, "height": 720}
# The shell has no windows to draw, so it needs much less CPU.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
PATIENCE_MS = 60_000
AXE = ROOT / "tests/web/node_modules/axe-core/axe.min.js"


@asynccontextmanager
async def launched(program):
    async with async_playwright() as playwright:
        expect.set_options(timeout=PATIENCE_MS)
        yield await playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", "--no-proxy-server"]
        )


@asynccontextmanager
async def visits(browser):
    """Gives `visit(link, viewport)`.

    At the end, any error in a page's console is a failure, and so is any id, path, key or
    validator's message that a page showed. `visit.allow(text)` lets a user's own text pass.
    """
    errors, contexts, watch = [], [], Watch()

    def note(message):
        # The browser itself logs each try at a server that is down, and looks for an icon.
        url = message.location["url"]
        own = "WebSocket connection" in message.text or url.endswith("/favicon.ico")
        if message.type == "error" and not own:
            errors.append(f"{message.text} at {url}")

    async def visit(link, viewport=DESK, **options):
        """Open a link as another person, with a storage of their own."""
        options = {"reduced_motion": "reduce", "has_touch": viewport == PHONE, **options}
        contexts.append(await browser.new_context(viewport=viewport, **options))
        contexts[-1].set_default_timeout(PATIENCE_MS)
        await contexts[-1].add_init_script(WATCHER)
        page = await contexts[-1].new_page()
        page.on("console", watch.hear)
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.stack))
        if link:
            await page.goto(link)
        return page

    visit.allow = watch.allow
    try:
        yield visit
    finally:
        for context in contexts:
            await context.close()
        errors += (f"Jargon ({word}) in: {text}" for word, text in watch.findings().items())
        assert errors == [], "\n".join(errors)


@asynccontextmanager
async def stage(**settings):
    """A gateway and `visit`, for scripts."""
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if not program:
        sys.exit(f"This needs one of these on PATH: {', '.join(PROGRAMS)}")
    with ExitStack() as stack:
        root = stack.enter_context(tempfile.TemporaryDirectory(prefix="rb-"))
        store = Redis(Path(tempfile.mkdtemp(dir=root)))
        stack.callback(store.kill)
        flags = ("--redis", store.url, "--rate-limit", 0)
        server = Server(Path(tempfile.mkdtemp(dir=root)), *flags, **settings)
        stack.callback(server.stop)
        async with launched(program) as browser, visits(browser) as opener:
            yield server, opener


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def chromium(program):
    async with launched(program(*PROGRAMS)) as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def visit(chromium):
    async with visits(chromium) as opener:
        yield opener


async def open_bare(page, server):
    """A document at the gateway's address, from which a test imports only what it needs."""
    await page.goto(f"{server.url}/healthz")


async def turn_to(page, title):
    """Show a panel by its tab, and return it."""
    tabs = page.get_by_role("navigation", name="Panels")
    await tabs.get_by_role("button", name=re.compile(f"^{title}")).click()
    return page.locator(".pane:not(.docked):visible")


async def check_page(page, name=None, axe=True):
    """No sideways scrolling, and no serious finding by axe-core, which takes half a second.

    With SCREENSHOTS set to a folder, a page that has a `name` is also saved there.
    """
    if name and (folder := os.environ.get("SCREENSHOTS")):
        await page.screenshot(path=Path(folder, f"{name}.png"))
    too_wide = await page.evaluate(
        """[...document.querySelectorAll("html, .pane, .pages, dialog")]
            .filter((each) => each.scrollWidth > each.clientWidth)
            .map((each) => each.id || each.className || each.tagName)"""
    )
    assert too_wide == []
    if not axe:
        return
    if not AXE.exists():
        missing = "This test needs axe-core, which `make test` installs if npm is on PATH"
        pytest.fail(missing) if os.environ.get("CI") else pytest.skip(missing)
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text())
    findings = await page.evaluate(
        """async (options) => (await axe.run(options)).violations
            .filter(({impact}) => impact === "serious" || impact === "critical")
            .flatMap(({id, nodes}) => nodes.map((n) => `${id}: ${n.html} ${n.failureSummary}`))""",
        # The rule about regions is slow, and its findings are never serious.
        {"preload": False, "resultTypes": ["violations"], "rules": {"region": {"enabled": False}}},
    )
    assert findings == [], "\n".join(findings)
