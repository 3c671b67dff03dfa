"""The referee asks "How deadly is this?"."""

import re

import pytest
from playwright.async_api import expect

from rollbook.simulation.files import read_variants
from rollbook.simulation.recording import export_of
from support.browser import PHONE, check_page
from support.clicks import button, dialog
from support.exact_fights import STONEHELL

pytestmark = pytest.mark.asyncio(loop_scope="session")
SLOW = {"timeout": 60_000}


async def test_the_referee_tries_present_placed_and_named_foes(game, visit):
    for wire, name, playbook in ((game.mira, "Mira", "knight"), (game.tam, "Tam", "pyromancer")):
        await wire.play("create_character", name=name, playbook=playbook)
    await game.referee.play("add_area", name="Lair")
    await game.referee.play("place_foes", area="Lair", monster="Cinder Drake", count=9)
    await game.referee.play("spawn", monster="Salt Zombie", count=4)
    player = await visit(game.link(game.mira.token))
    page = await visit(game.link(game.referee.token), {"width": 1366, "height": 768})
    await button(page, "How deadly is this?").scroll_into_view_if_needed()
    await check_page(page, "deadliness-button", axe=False)
    await button(page, "How deadly is this?").click()
    await expect(button(player, "All moves")).to_be_visible()
    await expect(button(player, "How deadly is this?")).to_have_count(0)

    asked, foes = dialog(page), dialog(page).locator("[name=source]")
    await expect(foes.locator(":checked")).to_have_text("This fight: 4 × Salt Zombie")
    await expect(asked).to_contain_text("so far", **SLOW)
    await button(asked, "Stop").click()
    await expect(asked.get_by_role("status")).to_have_text(re.compile(r"From \d+ fights?\."))
    await check_page(page, "deadliness")

    await foes.select_option(label="Lair: 9 × Cinder Drake")
    lost = asked.locator(".estimate", has_text="Nobody is left standing")
    await expect(lost.locator("b")).to_have_text(re.compile("(100|>?9.)%"), **SLOW)

    await page.set_viewport_size(PHONE)
    await foes.select_option(label="A monster that I name")
    await asked.get_by_label("Monster", exact=True).fill("Cellar Rat")
    await button(asked, "Try it").click()
    await expect(lost.locator("b")).to_have_text(re.compile("^<?.%"), **SLOW)
    await check_page(page, "deadliness-phone")


async def test_a_saved_run_opens_in_the_viewer(server, visit, tmp_path):
    [(_, fight)] = read_variants(STONEHELL, [], None)
    (export := tmp_path / "run.jsonl").write_bytes(b"".join(export_of(fight, 1, 3)))
    page = await visit(f"{server.url}/web/replay/")
    await page.get_by_label("Choose a file").set_input_files(export)
    await expect(page.get_by_role("heading", name="Run 3 of seed 1", level=1)).to_be_visible()
