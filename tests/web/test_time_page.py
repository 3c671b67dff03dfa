"""Darkness, the season and projects, on the Play tab."""

import pytest
from playwright.async_api import expect

from support.browser import PHONE, check_page
from support.clicks import button, dialog, press, submit

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_project_the_season_and_the_dark_by_taps(game, visit):
    await game.mira.play("create_character", name="Mira", playbook="knight")
    await game.referee.play("take_turn", [4], kind="haven")
    phone = await visit(game.link(game.mira.token), PHONE)
    desk = await visit(game.link(game.referee.token))
    await press(desk, button(desk, "Autumn comes"))
    await expect(phone.locator(".outlook")).to_contain_text("Season: autumn")
    await button(phone, "Craft something").click()
    await dialog(phone).get_by_label("What do you make?").fill("halberd")
    await submit(phone)
    await press(desk, button(desk, "2 haven turns"))
    await game.referee.play("take_turn", [3], kind="haven")
    await expect(button(phone, "Go on crafting halberd")).to_be_visible()
    await check_page(phone, "time-project", axe=False)

    await game.referee.play("set_weather", weather="fog")
    await game.referee.play("take_turn", [3], kind="dungeon")
    await game.referee.play("spawn", monster="Ogre (2)")
    await expect(phone.locator(".outlook")).to_contain_text("It is dark.")
    await expect(button(desk, "They manage well enough")).to_be_visible()
    await check_page(phone, "time-dark-phone")
    await check_page(desk, "time-dark-desk", axe=False)
    await press(phone, button(phone, "Light a torch"))
    await expect(desk.locator(".outlook")).not_to_contain_text("It is dark.")
    await expect(desk.locator(".prompt")).to_have_count(0)
