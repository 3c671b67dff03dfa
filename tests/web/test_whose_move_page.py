"""The line that says whose move it is, and the button for the next turn."""

import re

import pytest
from playwright.async_api import expect

from support.browser import PHONE, check_page, turn_to
from support.clicks import button, caught_up, dialog

pytestmark = pytest.mark.asyncio(loop_scope="session")

COUNT_BUZZES = "() => { window.buzzes = 0; navigator.vibrate = () => ++window.buzzes; }"


def whose_move(page):
    return page.get_by_role("status", name="Whose move")


async def two_knights(game, visit):
    await game.mira.play("create_character", [11], name="Mira", playbook="knight")
    await game.tam.play("create_character", [11], name="Tam", playbook="knight")
    return await visit(game.link(game.mira.token), PHONE)


async def test_a_phone_is_led_through_a_fight_and_buzzes_if_asked(game, visit):
    page = await two_knights(game, visit)
    await caught_up(page)
    await page.evaluate(COUNT_BUZZES)
    await game.referee.play("spawn", monster="Ogre", hp=30)
    await expect(whose_move(page)).to_have_text("Foes! Anyone may begin round 1")
    await expect(button(page, "Begin round 1")).to_contain_class("primary")
    await game.tam.play("take_turn", [3], kind="combat")
    await expect(page).to_have_title(re.compile("^Your move · "))
    await expect(button(page, "Begin round 2")).to_have_count(0)
    await check_page(page, "your-move")
    assert await page.evaluate("buzzes") == 0

    await button(page, "Buzz when it is my move").click()
    await button(page, "Pass").click()
    await turn_to(page, "Sheet")
    await expect(whose_move(page)).to_have_text("Waiting for Tam")
    await page.evaluate(COUNT_BUZZES)
    await game.tam.play("pass")
    await expect(whose_move(page)).to_have_text("The foes act")
    await game.referee.play("foes_wait")
    await expect(whose_move(page)).to_have_text("Anyone may begin round 2")
    assert await page.evaluate("buzzes") == 1

    await turn_to(page, "Play")
    await game.referee.play("harm", target="Ogre", amount=99)
    await expect(whose_move(page)).to_contain_text("The fight is won")
    await expect(button(page, "Move on")).to_be_in_viewport()


async def test_no_one_tap_ends_a_comrades_turn_and_either_answers_for_the_party(game, visit):
    page = await two_knights(game, visit)
    await game.referee.play("take_turn", [3], kind="dungeon")
    await button(page, "Begin the next dungeon turn").click()
    await expect(dialog(page)).to_contain_text("Mira and Tam can still move")
    await button(dialog(page), "Wait").click()
    await game.referee.play("grant", to="Tam", items=["2 rations"])
    await game.tam.play("take_turn", [2], kind="dungeon")
    await expect(whose_move(page)).to_have_text("Your answer")
    await button(page, "Press on").click()
    await expect(whose_move(page)).to_have_text("Your move")
    await expect(page.locator(".turn .label")).to_have_text(re.compile("turn 2$"))

    await button(page, "Begin the next dungeon turn").click()
    await button(dialog(page), "Go on anyway").click()
    await expect(page.locator(".turn .label")).to_have_text(re.compile("turn 3$"))
