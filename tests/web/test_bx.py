"""B/X by taps alone: from the home page, through a fight in the starter dungeon, to level 2."""

import re

import pytest
from playwright.async_api import expect

from support.browser import PHONE, check_page, turn_to
from support.clicks import (
    button,
    caught_up,
    chronicle,
    dialog,
    find_move,
    press,
    sit_down,
    start_table,
    submit,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_table_goes_from_the_home_page_to_a_fight_and_a_level(server, visit):
    referee = await visit(server.url)
    await referee.locator("[name=preset][value=bx]").check()
    await check_page(referee, "bx-home", axe=False)
    await start_table(referee, preset="bx", starter=True)
    player = await visit(await referee.get_by_label("Link", exact=True).input_value(), PHONE)
    await sit_down(player, "Ann")
    await expect(player.get_by_role("form", name="Make your character")).to_be_visible()
    await check_page(player, "bx-creation")

    await player.get_by_label("Character's name").fill("Mira")
    await player.get_by_label("Roll first, then choose").check()
    await button(player, "Join the party").click()
    await expect(player.locator(".prompt")).to_contain_text(re.compile(r"Mira has STR \d+"))
    await expect(player.locator(".prompt h2, .prompt h3").first).to_be_in_viewport()
    await check_page(player, "bx-class", axe=False)
    await press(player, player.locator(".prompt .option", has_text="Fighter"))
    await caught_up(referee, player)

    await button(referee, "Bring on a monster").click()
    await button(dialog(referee), "Cellar Rat").click()
    await submit(referee)
    await expect(button(referee, "Roll for surprise")).to_be_visible()
    await check_page(referee, "bx-meeting", axe=False)
    await check_page(player, "bx-meeting-phone", axe=False)
    await press(referee, button(referee, "Begin round 1"))
    await expect(chronicle(referee)).to_contain_text(re.compile(r"Initiative: \d for the party"))
    await press(referee, button(referee, "The foes wait"))
    await caught_up(referee, player)
    await press(player, button(player, "Attack").first)
    await expect(chronicle(referee)).to_contain_text(re.compile("Mira (hits|misses) Cellar Rat"))
    await caught_up(referee, player)
    await check_page(referee, "bx-fight", axe=False)
    if not await button(referee, "End the fight").count():
        await button(referee, "Moves for Cellar Rat").click()
        await button(dialog(referee), "Harm").click()
        await dialog(referee).get_by_label("Amount").fill("4")
        await submit(referee)
    await press(referee, button(referee, "End the fight"))
    await expect(chronicle(referee)).to_contain_text("XP for foes defeated")

    form = await find_move(referee, "Award XP")
    await form.get_by_label("XP in all").fill("2500")
    await submit(referee)
    await press(player, button(player, "Go up to level 2"))
    await expect(chronicle(referee)).to_contain_text("Mira reaches level 2")
    await turn_to(player, "Sheet")
    await check_page(player, "bx-sheet")
