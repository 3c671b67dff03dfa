"""The chronicle, talk and the dice box."""

import re

import pytest
from playwright.async_api import expect

from support.browser import PHONE, check_page, turn_to
from support.clicks import button, chronicle, dialog, make_character, say, sit_down

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = "<img src=x onerror=alert(1)><u>Mira</u>"


async def test_text_stays_text_and_a_long_word_stays_on_the_screen(game, visit):
    page = await visit(game.link("player"), PHONE)
    await sit_down(page, MARKUP)
    await make_character(page, MARKUP)
    await game.referee.play("add_condition", target=MARKUP, name="W" * 80)
    await game.tam.play("say", text="W" * 300)
    for title in ("Play", "Sheet", "Table", "Chronicle"):
        await expect(await turn_to(page, title)).to_contain_text(MARKUP)
        await check_page(page, axe=title == "Table")
    await say(page, MARKUP)
    await expect(chronicle(page)).to_contain_text(f"{MARKUP} says: {MARKUP}")
    await expect(page.locator("#announcements")).to_contain_text(f"says: {MARKUP}")
    assert await page.locator("img[src=x], u").count() == 0


async def test_typing_focus_and_a_chosen_whisper_survive_updates(game, visit):
    page = await visit(game.link(game.mira.token))
    name, talk = page.get_by_label("Character's name"), page.get_by_label("Say", exact=True)
    await name.fill("Half a na")
    await game.tam.play("create_character", name="Tam", playbook="bandit")
    await expect(page.get_by_role("article", name="Tam")).to_be_visible()
    await expect(name).to_be_focused()
    await expect(name).to_have_value("Half a na")

    await page.get_by_label("To", exact=True).select_option(label="Whisper to Referee")
    await talk.fill("I pocket")
    await game.join("player", name="Wren")
    await expect(page.get_by_role("option", name="Whisper to Wren")).to_be_attached()
    await page.keyboard.type(" the gem")
    await page.keyboard.press("Enter")
    await expect(chronicle(page).locator(".secret")).to_contain_text("I pocket the gem")
    assert "gem" in str(await game.referee.log())
    assert "gem" not in str(await game.tam.log())


async def test_a_long_log_is_read_through_a_window_of_fixed_size(game, visit):
    for number in range(500):
        await game.mira.play("say", text=f"Line {number}.")
    page = await visit(game.link("spectator"))

    async def shown():
        return [int(n) for n in re.findall(r"Line (\d+)\.", await chronicle(page).inner_text())]

    await expect(chronicle(page).get_by_text("Line 499.")).to_be_in_viewport()
    assert await shown() == list(range(350, 500))
    for first in (200, 50, 0):
        was_first = chronicle(page).get_by_text(f"Line {(await shown())[0]}.")
        await button(page, "Earlier entries").click()
        await expect(chronicle(page)).to_contain_text(f"Line {first}.")
        await expect(was_first).to_be_in_viewport()
        lines = await shown()
        assert lines == list(range(first, first + len(lines)))
        assert len(lines) <= 300

    await game.mira.play("say", text="Line 500.")
    await expect(page.locator("#announcements")).to_contain_text("Line 500.")
    assert await shown() == lines
    await button(page, "Later entries").click()
    await expect(chronicle(page)).to_contain_text("Line 400.")
    await button(page, "Latest").click()
    await expect(chronicle(page).get_by_text("Line 500.")).to_be_in_viewport()


async def test_the_dice_box_takes_real_dice_and_keeps_a_history(game, visit):
    page = await visit(game.link(game.mira.token), PHONE)
    box = await turn_to(page, "Dice")
    dice = box.get_by_role("textbox", name="Dice")
    await dice.fill("5d6>4")
    await dice.press("Enter")
    await expect(box.get_by_role("alert")).to_contain_text("type 5d6>=4 or 5d6>=5")
    await expect(dice).to_have_value("5d6>4")

    await box.get_by_label("I roll real dice").check()
    await dice.fill("d20+d6+1")
    await dice.press("Enter")
    await expect(dialog(page).get_by_role("listitem")).to_contain_text(["1d20", "1d6"])
    await button(page, "11 on a d20").click()
    await button(page, "Take back").click()
    typed = dialog(page).get_by_label("Type a face")
    await typed.fill("17")
    await typed.press("Enter")
    await expect(dialog(page).get_by_role("status")).to_have_text("What does the d6 show?")
    await typed.fill("8")
    await typed.press("Enter")
    await expect(dialog(page).get_by_role("alert")).to_contain_text("cannot show 8")
    await expect(button(page, "Use these dice")).to_be_disabled()
    await button(page, "4 on a d6").click()
    await check_page(page, "real-dice")
    await button(page, "Use these dice").click()
    await expect(box.locator(".total")).to_have_text(["22"])
    await expect(box.get_by_role("listitem")).to_contain_text("typed in")

    await box.get_by_label("I roll real dice").uncheck()
    await button(box, "Roll d20+d6+1 again").click()
    await box.get_by_label("Hidden").check()
    await button(box, "Roll a d8").click()
    await expect(box.get_by_role("listitem")).to_contain_text(["hidden", "1d20", "typed in"])
    await check_page(page, "dice")
    assert sum(row.get("event", {}).get("type") == "rolled" for row in await game.tam.log()) == 2
