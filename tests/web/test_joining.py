"""From the home page or a link to a seat, and back to it."""

import pytest
from playwright.async_api import expect

from rollbook import RollbookError, connect
from support.browser import PHONE, check_page, turn_to
from support.clicks import (
    button,
    dialog,
    line_state,
    read_link,
    sit_down,
    start_table,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_home_page_explains_options_and_starts_in_the_starter_dungeon(server, visit):
    page = await visit(server.url, PHONE)
    await expect(page.locator("footer")).to_contain_text(
        "Necropraxis Productions Hazard System v0.3 (2017), "
        "http://www.necropraxis.com/hazard-system/, CC BY 3.0, adapted here."
    )
    await page.get_by_text("Table options").click()
    option = page.locator("label", has=page.locator("[name=physical_dice]"))
    await option.get_by_role("combobox").select_option("nobody")
    await expect(option.locator("option")).to_have_text(["Everyone", "Only the referee", "Nobody"])
    await check_page(page, "home")
    await start_table(page, starter=True)

    await expect(page.locator(".place .notes")).to_contain_text("For your eyes only")
    await expect(page.get_by_role("img", name="QR code").locator("path")).to_be_visible()
    await check_page(page, "new-table")
    dice = await turn_to(page, "Dice")
    await expect(dice.get_by_label("Hidden")).to_be_visible()
    await expect(dice.get_by_label("I roll real dice")).to_have_count(0)


async def test_the_home_page_and_the_invite_both_lead_back_to_one_seat(game, visit):
    page = await visit(game.link("player"), PHONE)
    await expect(page.get_by_role("heading")).to_have_text("The Salt Stair")
    await check_page(page, "door")
    await sit_down(page, "Wren")
    await expect(line_state(page)).to_contain_text("Wren")
    await page.goto(game.server.url)
    await page.get_by_role("link", name="The Salt Stair Wren, player").click()
    await expect(line_state(page)).to_contain_text("Wren")
    await page.goto(game.link("player"))
    await page.get_by_role("link", name="Return to your seat as Wren").click()
    await expect(line_state(page)).to_contain_text("Wren")
    assert len((await game.referee.query("view"))["view"]["seats"]) == 4


async def test_a_new_link_moves_a_seat_to_a_new_phone_and_shuts_out_the_old(game, visit):
    async def relink(page):
        await button(await turn_to(page, "Table"), "New link for Mira").click()
        await dialog(page).get_by_label("Revoke").check()
        await dialog(page).locator("button.primary").click()
        return await read_link(page)

    lost = await visit(game.link(game.mira.token), PHONE)
    await expect(line_state(lost)).to_contain_text("Mira")
    phone = await visit(await relink(await visit(game.link(game.referee.token))), PHONE)
    await expect(lost.get_by_role("heading", name="The way is shut")).to_be_visible()

    assert await relink(phone) == phone.url
    await phone.reload()
    await expect(line_state(phone)).to_contain_text("Mira")


@pytest.mark.parametrize(("token", "message"), [("", "cut short"), ("wrong", "not one of this")])
async def test_a_bad_link_says_what_is_wrong(game, visit, token, message):
    page = await visit(game.link(token))
    await expect(page.get_by_role("alert")).to_contain_text(message)


async def test_a_host_key_is_asked_for_and_a_table_is_deleted_by_name(store, start_server, visit):
    server = start_server("--redis", store.url, "--host-key", "sesame")
    page = await visit(server.url)
    await start_table(page)
    await expect(page.get_by_role("alert")).to_contain_text("host key")
    await page.get_by_label("Host key").fill("sesame")
    await start_table(page)
    await expect(line_state(page)).to_contain_text("Connected")

    link = page.url
    await button(await turn_to(page, "Table"), "Delete this table").click()
    await dialog(page).get_by_label("The table's name").fill("The Salt Stair")
    await button(page, "Delete it for good").click()
    await expect(page.get_by_role("heading", name="Start a table")).to_be_visible()
    await expect(page.get_by_text("Your tables")).to_have_count(0)
    with pytest.raises(RollbookError) as refusal:
        await connect(link)
    assert refusal.value.code == "not_found"


async def test_a_second_visit_fetches_only_the_files_that_have_changed(server, visit):
    page = await visit(server.url)
    await expect(button(page, "Start the table")).to_be_visible()
    await page.reload()
    await expect(button(page, "Start the table")).to_be_visible()
    [sent] = await page.evaluate(
        """() => performance.getEntriesByType("resource")
            .filter(({name}) => name.endsWith("/dom.js"))
            .map((each) => each.transferSize)"""
    )
    url = f"{server.url}/web/dom.js"
    whole = await page.request.get(url, headers={"If-None-Match": '"of an older release"'})
    assert 0 < sent < 1_000 < len(await whole.body())
    weak = {"If-None-Match": f'"another", W/{whole.headers["etag"]}'}
    assert (await page.request.get(url, headers=weak)).status == 304
