"""A player on a phone, who has read nothing."""

import re

import pytest
from playwright.async_api import expect

from support.browser import PHONE, turn_to
from support.clicks import button, caught_up, chronicle, dialog, make_character, say

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_page_shows_the_way_on_and_a_double_tap_makes_one_move(game, visit):
    await game.mira.play("create_character", name="Mira", playbook="knight")
    await game.referee.play("load_starter")
    page = await visit(game.link(game.mira.token), PHONE)
    turn = page.get_by_role("button", name=re.compile("^Begin .* dungeon turn"))
    await expect(page.locator(".ways")).to_contain_text("east door")
    await expect(turn).to_contain_class("primary")
    await expect(page.locator(".turn-bar")).to_contain_text("Play goes in turns")
    figures = page.locator(".undocked .sheet-stats li")
    await expect(figures.filter(has_text="Slots").get_by_text("of 14")).to_be_visible()
    assert len(set(await figures.evaluate_all("(all) => all.map((li) => li.offsetTop)"))) == 1

    await game.referee.play("take_turn", [3], kind="dungeon")
    await expect(turn).not_to_contain_class("primary")
    await turn.dispatch_event("click", {"detail": 2})
    await game.mira.play("explore")
    await expect(page.locator(".awaited")).to_contain_text("Waiting for the referee")
    await expect(page.get_by_text("Answer for them")).to_have_count(0)
    await expect(page.locator(".turn .label")).to_have_text("dungeon turn 1")

    [prompt] = (await game.referee.query("view"))["view"]["prompts"]
    await game.referee.play("dismiss", prompt=prompt)
    await game.referee.play("take_turn", [3], kind="dungeon")
    await button(page, "Go on: west road").click()
    await expect(page.locator(".place")).to_contain_text("Pennyford")
    await game.referee.play("take_turn", [2, 4], kind="haven")
    await expect(page.locator(".place .tag")).to_contain_text("shortage")

    await button(await turn_to(page, "Sheet"), "Make a character").click()
    await make_character(page, "Wren", 1)
    await expect(page.get_by_role("article", name="Wren")).to_be_visible()
    await button(await turn_to(page, "Table"), "Replay").click()
    await expect(page.get_by_role("slider")).to_be_visible()
    await expect(button(page.locator(".tabs"), "Table")).not_to_have_css("box-shadow", "none")


async def test_a_reload_neither_loses_nor_doubles_an_unanswered_move(game, visit, line):
    page = await visit(None, PHONE)
    await line.tap(page)
    await page.goto(game.link(game.mira.token))
    await turn_to(page, "Chronicle")
    await caught_up(page)
    await game.level()
    before = game.tam.seq

    line.go_deaf()
    await say(page, "Arrived")
    await game.tam.reach(before + 1)
    await say(page, "Never sent")
    await page.reload()
    await turn_to(page, "Chronicle")
    await say(page, "Afterwards")
    await expect(chronicle(page).locator(".speech")).to_have_text(
        ["Mira says: Arrived", "Mira says: Never sent", "Mira says: Afterwards"]
    )
    await page.wait_for_function("() => Object.values(sessionStorage).join() === '[]'")


async def test_the_page_is_pushed_only_the_offers_that_it_shows_and_asks_for_nothing(
    game, visit, line
):
    await game.mira.play("create_character", name="Mira", playbook="knight")
    page = await visit(None, PHONE)
    await line.tap(page)
    await page.goto(game.link(game.mira.token))

    async def pushed_after_a_change():
        await caught_up(page)
        line.queries()
        await game.referee.play("grant", to="Mira", coins=1)
        await expect(page.locator(".panel-layout")).to_have_attribute(
            "data-seq", str(game.referee.seq)
        )
        assert line.queries() == []
        return line.subscription

    usual = await pushed_after_a_change()
    assert usual["moves"]["main"]
    await button(page, "All moves").click()
    await expect(button(dialog(page), "Drop something")).to_be_visible()
    await page.keyboard.press("Escape")
    await turn_to(page, "Table")
    await expect(page.get_by_text("Rules: ")).to_be_visible()
    assert await pushed_after_a_change() == {**usual, "moves": {}}
    await turn_to(page, "Play")
    assert await pushed_after_a_change() == usual

    # A headless browser hides no tab, so the page is told that it is hidden.
    hide = """(value) => {
        Object.defineProperty(document, "hidden", {value, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    await page.evaluate(hide, True)
    await game.referee.play("spawn", monster="Zombie (2)")
    await game.referee.play("take_turn", [6], kind="combat")
    await game.referee.play("foes_attack", target="Mira")
    await expect(page).to_have_title(re.compile("^Your answer"))
    assert line.subscription == {"awaited": True}
    await page.evaluate(hide, False)
    await expect(button(page, "Block")).to_be_visible()
