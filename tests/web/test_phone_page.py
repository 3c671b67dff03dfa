"""A phone keeps up with play: its strip, its scroll, the keypad, and a fork."""

import pytest
from playwright.async_api import expect

from support.browser import PHONE, check_page, turn_to
from support.clicks import button, caught_up, dialog
from support.wire import Game

pytestmark = pytest.mark.asyncio(loop_scope="session")

CLIPPED = """strip => [...strip.querySelectorAll("ol, .entry > div")]
    .some((each) => each.scrollHeight > each.clientHeight + 4)"""


async def test_the_strip_tells_fresh_news_once_and_in_whole_sentences(game, visit):
    referee = game.referee
    await game.mira.play("create_character", name="Mira", playbook="knight")
    await game.tam.play("create_character", name="Tam", playbook="knight")
    page = await visit(game.link(game.mira.token), PHONE)
    strip, own = page.locator(".latest-strip"), page.get_by_label("What last happened to you")

    await referee.play("take_turn", [6], kind="haven")
    await expect(own).to_contain_text("Mira recovers")
    await expect(strip.get_by_text("Mira recovers")).to_have_count(1)
    await expect(strip.get_by_text("Haven turn 1")).to_have_count(1)
    assert not await strip.evaluate(CLIPPED)
    await check_page(page, "phone-strip")

    await referee.play("spawn", monster="Cellar Rat", count=9, hp=2)
    await expect(strip).to_contain_text("A fight begins")
    await expect(strip).not_to_contain_text("Mira recovers")
    assert not await strip.evaluate(CLIPPED)
    await check_page(page, "phone-fight", axe=False)

    await referee.play("harm", target="Mira", amount=1)
    await referee.play("take_turn", [5], kind="combat")
    await expect(strip).to_contain_text("Round 1")
    await expect(own).to_contain_text("1 damage")
    await referee.play("take_turn", [5], kind="combat")
    await expect(strip).not_to_contain_text("1 damage")


async def test_a_new_place_is_read_from_its_name(game, visit):
    await game.referee.play("load_starter")
    await game.mira.play("create_character", name="Mira", playbook="knight")
    await game.referee.play("take_turn", [6], kind="dungeon")
    page = await visit(game.link(game.mira.token), PHONE)
    await caught_up(page)
    await page.locator("#play").evaluate("pane => pane.scrollTo(0, pane.scrollHeight)")
    assert await page.locator("#play").evaluate("pane => pane.scrollTop")
    await game.referee.play("go", area="Pennyford")
    await expect(page.get_by_role("heading", name="Pennyford")).to_be_in_viewport(ratio=1)
    assert await page.locator("#play").evaluate("pane => pane.scrollTop") == 0


async def test_the_keypad_says_what_is_good_and_skips_a_die_that_may_not_count(game, visit):
    await game.mira.play("create_character", [4], name="Mira", playbook="knight")
    await game.referee.play("spawn", monster="Ogre", hp=30, damage="1d2")
    await game.referee.play("harm", target="Mira", amount=2)
    await game.referee.play("take_turn", [3], kind="combat")
    await game.referee.play("foes_attack", target="Mira")
    page = await visit(game.link(game.mira.token), PHONE)
    await (await turn_to(page, "Dice")).get_by_label("I roll real dice").check()
    await turn_to(page, "Play")
    await button(page, "Take the blow").click()
    await expect(dialog(page)).to_contain_text("Low is good")
    await expect(dialog(page)).to_contain_text("decides whether this die counts")
    await expect(button(dialog(page), "Skip it")).to_be_in_viewport(ratio=1)
    await check_page(page, "phone-keypad")
    await button(dialog(page), "Skip it").click()
    await expect(page.locator(".prompt")).to_have_count(0)


async def test_an_odd_character_at_0_hp_is_told_what_the_next_hit_costs(server, visit):
    game = await Game(server, None).start("odd")
    scores = dict.fromkeys(["str", "dex", "wil"], 10)
    await game.mira.play("enter_character", name="Moss", scores=scores, max_hp=2)
    await game.referee.play("harm", target="Moss", amount=2)
    page = await visit(game.link(game.mira.token), PHONE)
    await game.close()
    await expect(page.locator(".play .character")).to_contain_text("hits take STR")
    await check_page(page, "phone-odd")


async def test_a_fork_has_its_own_name_and_no_old_whispers(game, visit):
    await game.mira.play("say", text="I pocket the glint", to=[game.referee.seat])
    for _ in range(4):
        await game.tam.play("say", text="Onward")
    page = await visit(game.link(game.referee.token))
    await expect(page.get_by_label("Whispers that you missed")).to_be_visible()
    await button(await turn_to(page, "Table"), "Fork this table").click()
    for name in ("(fork)", "(fork 2)"):
        await button(dialog(page), "Fork at row").click()
        link = dialog(page).get_by_role("link", name=f"Open The Salt Stair {name}")
        await expect(link).to_be_visible()
    await expect(dialog(page)).to_contain_text("send them the invite")
    await check_page(page, "fork")
    await link.click()
    await expect(page.get_by_role("heading", level=1)).to_have_text("The Salt Stair (fork 2)")
    await expect(page.get_by_role("log")).to_contain_text("I pocket the glint")
    await expect(page.get_by_label("Whispers that you missed")).to_have_count(0)
