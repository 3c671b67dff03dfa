"""The page beside many foes, and many dead."""

import pytest
from playwright.async_api import expect

from support.browser import PHONE, check_page, turn_to
from support.clicks import button, caught_up

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_target_is_chosen_from_a_crowd(game, visit):
    await game.mira.play("create_character", name="Mira", playbook="knight")
    await game.referee.play("spawn", monster="Zombie (2)", count=20)
    await game.referee.play("spawn", monster="Ogre", hp=99)
    await game.referee.play("take_turn", [6], kind="combat")
    await game.referee.play("foes_wait")
    page = await visit(game.link(game.mira.token), PHONE)
    await caught_up(page)
    await check_page(page, "crowd", axe=False)
    await button(page.get_by_role("article", name="Ogre"), "Attack").click()
    await expect(button(page, "Attack")).to_have_count(0)
    declared = [row["event"] for row in await game.mira.log() if "move" in row.get("event", {})]
    assert game.mira.view["combat"]["foes"][declared[-1]["args"]["target"]]["name"] == "Ogre"


async def test_only_the_latest_of_the_fallen_are_drawn_until_more_are_asked_for(game, visit):
    for number in range(8):
        await game.mira.play("create_character", name=f"Hero {number}", playbook="knight")
        path = f"/characters/Hero {number}/status"
        await game.referee.play("ruling", path=path, value="dead", reason="Long ago")
    party = await turn_to(await visit(game.link(game.referee.token), PHONE), "Party")
    await expect(party.get_by_role("article")).to_have_count(6)
    await check_page(party.page, "fallen", axe=False)
    await button(party, "Show earlier ones (2)").click()
    await expect(party.get_by_role("article")).to_have_count(8)
