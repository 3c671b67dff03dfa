"""A page that has slept through thousands of rows starts afresh, and does not fetch them."""

import pytest
from playwright.async_api import expect

from support.clicks import chronicle, say
from support.long_logs import chatter

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_page_comes_back_with_only_the_latest_rows(game, store, visit, line):
    page = await visit(None)
    await line.tap(page)
    await page.goto(game.link(game.mira.token))
    await say(page, "Goodnight")
    await expect(chronicle(page)).to_contain_text("Mira says: Goodnight")

    line.go_deaf()
    line.queries()
    end = await chatter(game, store, 12_000)
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(chronicle(page)).to_contain_text("Tam says: Line 6000")
    await expect(chronicle(page)).not_to_contain_text("Goodnight")
    await say(page, "Good morning")
    await expect(chronicle(page)).to_contain_text("Mira says: Good morning")

    pages = [args for what, args in line.queries() if what == "events" and args["limit"] > 1]
    assert pages[0] == {"after": end - 300, "limit": 300}
    # The rest are the search for missed whispers, which goes on behind the page.
    assert min(args["after"] for args in pages) > end - 5_400
    await expect(page.get_by_text("lost or changed part of its history")).to_have_count(0)
