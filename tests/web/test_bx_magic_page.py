"""A B/X caster chooses, casts and changes spells by taps on a phone."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from support.browser import PHONE, check_page
from support.clicks import button, dialog, submit
from support.wire import Game

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest_asyncio.fixture(loop_scope="session")
async def game(server):
    game = Game(server, None)
    yield await game.start("bx", time_keeping="classic")
    await game.close()


async def pick(page, *choices):
    for choice in choices:
        await dialog(page).locator(".chip b").get_by_text(choice, exact=True).click()
    await submit(page)


async def test_a_magic_user_chooses_casts_and_after_a_rest_chooses_again(game, visit):
    referee, page = game.referee, await visit(game.link(game.mira.token), PHONE)
    strip = page.locator(".latest-strip")
    await page.get_by_role("form", name="Make your character").get_by_text("Magic-User").click()
    await page.get_by_label("Character's name").fill("Mira")
    await button(page, "Join the party").click()
    choose = button(page, "Choose a level 1 spell")
    await expect(choose).to_be_in_viewport()
    await check_page(page, "bx-new-caster", axe=False)
    await choose.click()
    await check_page(page, "bx-spell-book")
    await pick(page, "Magic Missile")
    await expect(strip).to_contain_text("Mira memorises Magic Missile")

    await referee.play("spawn", monster="Goblin", count=3, hp=20)
    await referee.play("take_turn", [6, 1], kind="combat")
    await expect(button(page, "Cast Magic Missile")).to_be_in_viewport(ratio=1)
    await check_page(page, "bx-fight", axe=False)
    await button(page, "Cast Magic Missile").click()
    await check_page(page, "bx-targets", axe=False)
    await pick(page, "Goblin", "Goblin #2")
    await expect(strip).to_contain_text("Mira casts Magic Missile on Goblin #2.")
    await expect(button(page, "Cast Magic Missile")).to_have_count(0)

    await referee.play("end_fight")
    await referee.play("learn_spell", student="Mira", spell="Shield")
    await referee.play("rest", span="night")
    await button(page, "Choose anew").click()
    await button(page, "Memorise a level 1 spell").click()
    await pick(page, "Shield")
    await button(page, "Cast Shield").click()
    await expect(strip).to_contain_text("It lasts 2 dungeon turns")
