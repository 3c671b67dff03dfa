"""What a player on a phone is told: what they lack, what befell them, and what they missed."""

import pytest
from playwright.async_api import expect

from support.browser import PHONE, check_page, turn_to
from support.clicks import button, caught_up, close_dialog, dialog, press, submit

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_fight_shows_reasons_remedies_and_what_befell_the_player(game, visit):
    referee = game.referee
    await game.mira.play("create_character", [6], name="Mira", playbook="pyromancer")
    await game.tam.play("create_character", [9], name="Tam", playbook="knight")
    await referee.play("spawn", monster="Ogre", hp=30)
    await referee.play("take_turn", [3], kind="combat")
    page = await visit(game.link(game.mira.token), PHONE)
    fireball = page.locator(".unavailable", has_text="Fireball needs a flame in hand")
    await fireball.scroll_into_view_if_needed()
    await expect(button(page, "Conjure a flame")).to_have_count(1)
    await check_page(page, "player-lacks")
    await press(page, button(fireball, "Conjure a flame"))
    await expect(page.locator(".unavailable")).to_have_count(0)

    await referee.play("foes_attack", target="Mira")
    await expect(page.locator(".prompt .unavailable")).to_contain_text("Mira has no shield")
    await check_page(page, "player-defence", axe=False)
    await button(page.locator(".prompt"), "Something else").click()
    await dialog(page).get_by_label("What do you try?").fill("I hide behind Tam!")
    await check_page(page, "player-words", axe=False)
    await submit(page)
    [prompt] = (await referee.query("view"))["view"]["prompts"].values()
    assert "“I hide behind Tam!”" in prompt["question"]
    await referee.play("answer", prompt=prompt["id"], option="works")

    await referee.play("harm", [1], target="Mira", amount=6)
    await game.tam.play("attack", [1])
    await expect(page.get_by_label("Just now")).to_contain_text("Tam")
    await expect(page.get_by_label("What last happened to you")).to_contain_text("unconscious")
    await expect(page.locator(".plight")).to_contain_text("Any healing wakes them")
    await check_page(page, "player-down")


async def test_shopping_giving_dropping_and_lending(game, visit):
    await game.mira.play("create_character", name="Mira", playbook="knight")
    await game.tam.play("create_character", name="Tam", playbook="bandit")
    await game.referee.play("grant", to="Mira", coins=12)
    page = await visit(game.link(game.mira.token), PHONE)
    await button(page, "Buy something").click()
    await expect(dialog(page).get_by_text("more cost too much")).to_be_visible()
    await expect(dialog(page).locator("input:checked")).to_have_count(0)
    await expect(button(dialog(page), "Choose something")).to_be_disabled()
    await check_page(page, "player-shop")
    await dialog(page).get_by_label("Search").fill("gives light")
    await expect(dialog(page).locator(".chip:visible")).to_contain_text(["lantern: 10 gp"])
    await button(dialog(page), "Buy lantern: 10 gp").click()
    await expect(dialog(page)).to_contain_text("Bought lantern: 10 gp. Mira has 2 gp.")
    await expect(dialog(page).locator(".chip", has_text="lantern:")).to_have_count(0)
    await check_page(page, "player-bought", axe=False)
    await close_dialog(page)

    sheet = await turn_to(page, "Sheet")
    mine = sheet.get_by_role("article", name="Mira")
    await mine.get_by_title("Mira's lantern").click()
    await expect(button(dialog(page), "Drop")).to_be_visible()
    await check_page(page, "player-item", axe=False)
    await press(page, button(dialog(page), "Give to Tam"))
    await mine.get_by_title("Mira's torches").click()
    await press(page, button(dialog(page), "Drop all 3"))
    view = (await game.referee.query("view"))["view"]
    has = {each["name"]: each["items"] for each in view["characters"].values()}
    assert "lantern" in has["Tam"]
    assert not {"lantern", "torches"} & has["Mira"].keys()

    await game.mira.play("hand_over", to="Tam", lend=True)
    await turn_to(page, "Play")
    await expect(page.locator(".loan")).to_contain_text("Tam is playing Mira for you")
    await expect(page.get_by_text("Make your character")).to_have_count(0)
    await check_page(page, "player-lent", axe=False)
    await button(page, "Take Mira back").click()
    await expect(page.locator(".play").get_by_role("article", name="Mira")).to_be_visible()


async def test_a_whisper_keeps_its_badge_until_it_is_read(game, visit):
    await game.mira.play("create_character", name="Mira", playbook="knight")
    link = game.link(game.mira.token)
    page = await visit(link, PHONE)
    badge = page.locator(".tabs .whispered")
    await caught_up(page)
    await game.tam.play("say", text="Psst", to=["Mira"])
    await expect(badge).to_have_text("whisper")
    await page.reload()
    await expect(badge).to_have_text("whisper")
    await check_page(page, "player-badge")
    await turn_to(page, "Chronicle")
    await turn_to(page, "Play")
    await expect(badge).to_have_count(0)

    await page.goto("about:blank")
    await game.referee.play("say", text="The idol is false", to=["Mira"])
    for _ in range(4):  # More rows than the page keeps at hand.
        await game.referee.play("grant", to="Mira", items=["rope"] * 50)
        await game.referee.play("grant", to="Mira", items=["pole"] * 50)
    await page.goto(link)
    await expect(badge).to_have_text("whisper")
    missed = (await turn_to(page, "Chronicle")).get_by_label("Whispers that you missed")
    await expect(missed).to_contain_text("The idol is false")
    await check_page(page, "player-missed", axe=False)
    await button(missed, "Got it").click()
    await page.reload()
    await caught_up(page)
    await expect(badge).to_have_count(0)
