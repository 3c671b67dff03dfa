"""What the page says of the dice that it could not ask for."""

import pytest
from playwright.async_api import expect

from support.browser import PHONE, turn_to
from support.clicks import button, dialog

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_die_that_only_a_secret_called_for_is_said_to_be_the_servers(game, visit):
    scores = dict.fromkeys(["str", "dex", "con", "int", "wis", "cha"], 10)
    await game.mira.play("enter_character", name="Ash", scores=scores, items=["dagger"], max_hp=40)
    await game.referee.play("spawn", monster="Ogre", hp=90, damage="1d2+60")
    await game.referee.command("take_turn", {"kind": "combat"}, faces=[3])
    await game.referee.play("foes_attack", target="Ash")
    page = await visit(game.link(game.mira.token), PHONE)
    await (await turn_to(page, "Dice")).get_by_label("I roll real dice").check()
    await turn_to(page, "Play")

    await button(page, "Fight off").click()
    await expect(dialog(page).get_by_role("listitem")).to_contain_text(["1d4"])
    await expect(dialog(page)).to_contain_text("The server rolls hidden dice")
    await button(dialog(page), "3 on a d4").click()
    await button(page, "Use these dice").click()
    await expect(page.locator(".toast")).to_contain_text(
        "The server rolled what could not be known ahead: Ash's CON check"
    )
