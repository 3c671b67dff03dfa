"""What a newcomer to B/X needs is in sight: the table's name, a spell, and treasure."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from support.browser import PHONE, check_page
from support.clicks import button, dialog
from support.wire import Game

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest_asyncio.fixture(loop_scope="session")
async def game(server):
    game = Game(server, None)
    yield await game.start("bx", time_keeping="classic")
    await game.close()


async def test_the_referees_tabs_leave_room_for_the_tables_name(game, visit):
    page = await visit(game.link(game.referee.token))
    await page.set_viewport_size({"width": 1366, "height": 768})
    await expect(page.get_by_label("View as")).to_be_visible()
    await check_page(page, "referee-tabs", axe=False)
    name = page.locator(".table-header h1")
    await name.evaluate("(node) => { node.textContent = 'The Drowned Mint of Harrow'; }")
    assert await name.evaluate("(node) => node.scrollWidth <= node.clientWidth")


async def test_treasure_is_taken_with_one_tap(game, visit):
    await game.mira.play("create_character", name="Mira", playbook="fighter")
    await game.referee.play("treasure", name="A desk", coins=96, items=["Silver pen"])
    page = await visit(game.link(game.mira.token), PHONE)
    await expect(button(page, "Take Silver pen")).to_be_visible()
    await check_page(page, "treasure", axe=False)
    await button(page, "A desk").click()
    await expect(dialog(page)).to_contain_text("To be had: Silver pen, 96 gp.")
    await check_page(page, "pile", axe=False)
    await page.keyboard.press("Escape")
    await button(page, "Take Silver pen").click()
    await expect(page.locator(".latest-strip")).to_contain_text("Mira")
    await expect(button(page, "Take Silver pen")).to_have_count(0)
