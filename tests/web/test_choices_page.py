"""Choices for which programs have a default, and which our clients put to the player."""

import pytest
from playwright.async_api import expect

from support.browser import DESK, PHONE, check_page
from support.clicks import button, caught_up, chronicle, press, submit

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def seated(game, visit, viewport):
    await game.mira.play("create_character", name="Mira", playbook="knight")
    page = await visit(None, viewport)
    await page.goto(game.link(game.mira.token))
    await caught_up(page)
    return page


async def sent(game, move):
    events = (row["event"] for row in await game.referee.log())
    return [each["args"] for each in events if each["type"] == "declared" and each["move"] == move]


async def test_the_page_asks_for_a_criticals_damage(game, visit):
    page = await seated(game, visit, PHONE)
    await game.referee.play("spawn", monster="Ogre", hp=300)
    await game.referee.play("take_turn", [3], kind="combat")
    await press(page, button(page, "Attack Ogre").first)
    assert [args["critical"] for args in await sent(game, "attack")] == ["ask"]
    await game.referee.play("undo")
    await game.referee.play("attack", [20], character="Mira", critical="ask")
    await expect(button(page, "Double: roll 2d10")).to_be_visible()
    await check_page(page, "critical")
    await press(page, button(page, "Full: a sure 10"))
    assert [args["option"] for args in await sent(game, "answer")] == ["full"]


async def test_the_page_asks_before_a_ration_is_eaten(game, visit):
    page = await seated(game, visit, DESK)
    await button(page, "All moves").click()
    await button(page.get_by_role("dialog"), "Begin a wilderness turn").click()
    await submit(page)
    await expect(button(page, "Go without")).to_be_visible()
    await check_page(page, "meal")
    await press(page, button(page, "Go without"))
    await expect(chronicle(page)).to_contain_text("Exhaustion overtakes Mira")
