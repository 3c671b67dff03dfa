"""The example plug-in in a browser, which has no code for it."""

import pytest
from playwright.async_api import expect

from support.browser import PHONE, check_page, turn_to
from support.clicks import (
    button,
    chronicle,
    dialog,
    invite,
    make_character,
    press,
    sit_down,
    start_table,
    submit,
)
from support.processes import ROOT

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_luck_has_its_offer_odds_sheet_line_why_ruling_and_undo(start_server, store, visit):
    server = start_server(
        "--redis", store.url, "--plugin", ROOT / "examples/plugin/rollbook_luck.py"
    )
    referee = await visit(server.url)
    await referee.get_by_text("Table options").click()
    await referee.get_by_label("Luck points").select_option("on")
    await start_table(referee)
    phone = await visit(await invite(referee, "Invite players"), PHONE)
    await sit_down(phone, "Ann")
    await make_character(phone, "Mira")

    await expect(button(phone, "Spend luck")).to_contain_text("50%")
    await check_page(phone, "luck-offer")
    await press(phone, button(phone, "Spend luck"))
    await expect(chronicle(referee)).to_contain_text("Mira spends a luck point, rolls")
    line = (await turn_to(phone, "Sheet")).locator("[data-path$='/luck/points']")
    await expect(line).to_contain_text("2")
    await line.scroll_into_view_if_needed()
    await check_page(phone, "luck-sheet")
    await line.click()
    await expect(dialog(phone)).to_contain_text("Mira spends a luck point")
    await check_page(phone, "luck-why")

    await referee.get_by_text("Whole sheet").click()
    await referee.locator("[data-path$='/luck/points']").click()
    await dialog(referee).get_by_label("New value").fill("0")
    await dialog(referee).get_by_label("Reason").fill("A black cat")
    await check_page(referee, "luck-ruling")
    await submit(referee)
    await expect(chronicle(referee)).to_contain_text("Mira's Luck is 0, not 2")
    await button(referee, "Undo").click()
    await expect(dialog(referee)).to_contain_text("Mira's Luck: 0 → 2")
    await submit(referee)
    await expect(line).to_contain_text("2")
