"""The replay and audit viewer, at a live table and on a page of its own."""

import re

import pytest
from playwright.async_api import expect

from rollbook.domain.log.chain import genesis
from rollbook.projections.exports import read_export
from rollbook.projections.verification import verify
from support.browser import PHONE, check_page, turn_to
from support.processes import ROOT

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = "<img src=x onerror=alert(1)> \U0001f3b2"
SAMPLE = ROOT / "clients/web/replay/sample.jsonl"


async def press(within, name):
    await within.get_by_role("button", name=name, exact=True).click()


async def expect_counts(page, **counts):
    await expect(page.get_by_role("heading", name="The log is sound")).to_be_visible()
    for name, count in counts.items():
        await expect(page.locator(f".count.{name} .numeral")).to_have_text(str(count))


async def downloaded(page, button):
    async with page.expect_download() as saving:
        await press(page, button)
    return (await (await saving.value).path()).read_bytes()


async def play_a_little(game):
    """Returns the rows at which Mira's two wounds end."""
    referee, mira = game.referee, game.mira
    await mira.play("create_character", [11], name="Mira", playbook="knight")
    await mira.play("roll", dice="3d6")
    await referee.play("roll", dice="1d4 for the trap", hidden=True)
    await referee.play("spawn", monster="Ogre", hp=9)
    await referee.play("harm", target="Mira", amount=2)
    first = referee.seq
    await mira.play("say", text=MARKUP)
    await referee.play("harm", target="Mira", amount=3)
    second = referee.seq
    await mira.play("challenge", seq=second, reason="She had ducked")
    await game.level()
    return first, second


async def test_a_referee_replays_explains_rules_verifies_and_forks(game, visit):
    first, second = await play_a_little(game)
    page = await visit(game.link(game.referee.token))
    await page.evaluate("delete Crypto.prototype.subtle")  # As on a plain http address.
    panel = await turn_to(page, "Replay")
    tale, hp = panel.locator(".tale"), panel.locator(".character [data-path$='/hp']").first
    await expect(tale).to_contain_text("She had ducked")
    await game.referee.play("say", text="It wants your boots", to=[game.mira.seat])
    await expect(tale).to_contain_text("your boots")
    await page.get_by_label("View as").select_option(label="As Tam sees it")
    await expect(tale).to_contain_text("She had ducked")
    await expect(panel).not_to_contain_text("your boots")
    await page.get_by_label("View as").select_option(label="My view")
    await expect(tale).to_contain_text("your boots")

    # The first row of an entry shows all of it.
    await panel.get_by_role("slider").fill(str(first - 1))
    await expect(tale.locator(".telling")).to_contain_text("from 12 HP to 10")
    await expect(hp).to_contain_text("10")
    await press(panel, "Step forward")
    await expect(tale.locator(".telling")).to_have_text(f"Mira says: {MARKUP}")
    await hp.click()
    await expect(page.locator("dialog .change h3")).to_have_text(["12 → 10", "12"])
    await check_page(page, "replay-why")
    await page.keyboard.press("Escape")
    await page.keyboard.press("ArrowRight")
    await expect(tale.locator(".margin-note")).to_contain_text("She had ducked")
    await expect(hp).to_have_class(re.compile("changed"))
    await panel.get_by_role("button", name=re.compile("^Fight")).click()
    await expect(tale).to_contain_text("Enter Ogre")
    await check_page(page, "replay")

    await press(panel, "Rulings")
    await panel.get_by_text("Challenges", exact=True).click()
    await expect(panel.locator(".found > li")).to_have_count(1)
    await game.referee.play("undo", seq=second, reason="So she had")
    await press(panel, "Search")
    await panel.get_by_label("Words").fill("mira DAMAGE")
    await expect(panel.locator(".found:visible > li")).to_have_count(2)
    await expect(panel.locator(".found:visible .retracted")).to_contain_text("from 10 HP to 7")
    await check_page(page, "replay-search")
    await panel.locator(".found:visible").get_by_role("button", name="Replay").last.click()
    await expect(tale).to_contain_text("from 12 HP to 10")

    await press(panel, "Verify")
    await expect_counts(page, verified=0, unrevealed=2, physical=1, redacted=0)
    await check_page(page, "replay-verify")
    await press(panel, "End the game session")
    await expect_counts(page, verified=2, unrevealed=0)

    await press(panel, "Keep")
    assert verify(read_export(await downloaded(page, "Download the export"))).verified == 2
    assert b"She had ducked" in await downloaded(page, "Markdown")
    await panel.get_by_label("Name of the fork").fill("What if")
    await press(panel, f"Fork at row {first}")
    await check_page(page, "replay-keep")
    await panel.get_by_role("link", name="Open What if").click()
    await expect(page.get_by_role("heading", name="What if", level=1)).to_be_visible()
    await expect(page.get_by_role("status", name="Connection")).not_to_contain_text("#2")
    await expect(
        page.locator("[data-path^='/characters'][data-path$='/hp']").first
    ).to_contain_text("10")


async def test_a_player_sees_no_secret_and_catches_a_server_that_changes_its_story(
    game, visit, line
):
    await play_a_little(game)
    page = await visit(None, PHONE, color_scheme="dark")
    await line.tap(page)
    await page.goto(game.link(game.mira.token))
    await press(await turn_to(page, "Table"), "Replay")
    await expect(page.locator(".stage")).to_contain_text("Ogre")
    await expect(page.locator(".before")).not_to_contain_text("for the trap")
    await expect(page.locator(".stage .foe [data-path$='/hp']")).to_have_count(0)
    await press(page, "Verify")
    hidden = sum("event" not in row for row in await game.mira.log())
    await expect_counts(page, verified=0, unrevealed=1, physical=1, redacted=hidden)
    await expect(page.get_by_text("1 roll can be checked once the referee ends")).to_be_visible()
    await expect(page.get_by_role("button", name="End the game session")).to_have_count(0)
    await check_page(page, "replay-verify-phone", axe=False)

    await page.get_by_text("Check against a pin").click()
    await page.get_by_placeholder("SEQ:HEAD").fill(f"3:{game.mira.head}")
    await press(page, "Check")
    await expect(page.locator(".verdict")).to_contain_text("Row 3: the log up to here is not")
    line.edit = lambda frame: frame.replace('"faces":[11]', '"faces":[12]')
    await page.get_by_placeholder("SEQ:HEAD").fill(str(genesis(game.table)))
    await press(page, "Check")
    await expect(page.locator(".verdict")).to_contain_text("one of them has been changed")


async def test_the_sample_plays_by_itself_and_a_damaged_export_is_refused(server, visit, tmp_path):
    export = read_export(SAMPLE.read_bytes())
    report = verify(export)
    page = await visit(server.url, PHONE, reduced_motion="no-preference")
    await page.get_by_role("link", name="sample game").click()
    await expect(page.locator(".before li").first).to_be_visible()
    await press(page, "Pause")
    await page.get_by_role("slider").fill(str(report.seq))
    await expect(page.locator(".tale")).to_contain_text(f"Row {report.seq}")
    await check_page(page, "sample-phone", axe=False)

    await page.locator(".stage [data-rule]:not([data-path])").first.click()
    await expect(page.locator("dialog")).to_contain_text(re.compile("own rule|author's rule"))
    await page.keyboard.press("Escape")

    await press(page, "Dice")
    rolls = [row.event for row in export.rows if row.event["type"] == "dice_rolled"]
    d20s = sum(roll["sides"].count(20) for roll in rolls)
    whole = page.get_by_role("region", name="The whole table")
    await expect(whole.get_by_role("heading", name=f"d20 {d20s} rolls")).to_be_visible()
    await check_page(page, "sample-dice-phone")
    await press(page, "Verify")
    await expect_counts(page, verified=report.verified, unrevealed=0, physical=report.physical)

    await page.goto(f"{server.url}/web/replay/")
    damaged = tmp_path / "damaged.jsonl"
    damaged.write_bytes(SAMPLE.read_bytes().replace(b'"name":"Mira"', b'"name":"Myra"', 1))
    await page.get_by_label("Choose a file").set_input_files(damaged)
    await expect(page.locator(".verdict")).to_contain_text("Row 4: it has been changed")
    await check_page(page, "export-refused-phone", axe=False)
    damaged.write_bytes(SAMPLE.read_text("utf-8").encode("utf-16"))
    await page.get_by_label("Choose a file").set_input_files(damaged)
    await expect(page.get_by_role("heading", name="The Drowned Mint", level=1)).to_be_visible()
