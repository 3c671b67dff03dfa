import pytest
from playwright.async_api import expect

from support.browser import PHONE, check_page, turn_to
from support.clicks import (
    button,
    chronicle,
    dialog,
    find_move,
    make_character,
    sit_down,
    start_table,
    submit,
)
from support.processes import ROOT

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_player_taps_a_house_move_and_the_referee_starts_a_clock(game, visit):
    await game.referee.play("house_rules", toml=(ROOT / "examples/stress.toml").read_text())
    await game.mira.play("create_character", name="Mira", playbook="knight")
    player = await visit(game.link(game.mira.token), PHONE)
    steel = button(player, "Steel yourself")
    await expect(steel).to_contain_text("You have seen worse")
    await check_page(player, "house-move")

    page = await visit(game.link(game.referee.token))
    await find_move(page, "Start a track")
    await dialog(page).get_by_label("Name").fill("The siege")
    await check_page(page, "start-track")
    await dialog(page).get_by_text("Table", exact=True).click()
    await submit(page)
    await expect(player.get_by_text("The siege: 0 of 6")).to_be_visible()

    await steel.click()
    await expect(chronicle(page)).to_contain_text("Steel yourself for Mira")
    await check_page(page, "tracks")
    await turn_to(page, "Table")
    await check_page(page, "procedures-in-force")


async def test_a_bare_table_is_played_by_taps(server, visit):
    page = await visit(server.url)
    await check_page(page, "presets", axe=False)
    await start_table(page, preset="bare")
    player = await visit(await page.get_by_label("Link", exact=True).input_value(), PHONE)
    await sit_down(player, "Mira")
    await make_character(player, "Ash")
    await button(player, "Change Harm").click()
    await dialog(player).get_by_label("Add").fill("3")
    await submit(player)
    await expect(page.get_by_role("img", name="3 of 10 marked")).to_be_visible()
    await check_page(player, "bare-phone")
    await check_page(page, "bare")
