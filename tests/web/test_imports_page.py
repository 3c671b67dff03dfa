from pathlib import Path

import pytest
from playwright.async_api import expect

from support.browser import PHONE, check_page

pytestmark = pytest.mark.asyncio(loop_scope="session")

FILES = Path(__file__).parents[1] / "server/importers/files"

DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    for (const type of ["dragover", "drop"])
        document.body.dispatchEvent(new DragEvent(type, {dataTransfer, bubbles: true}));
}"""
PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""


async def referee_s_page(visit, game, *viewport, **options):
    page = await visit(game.link(game.referee.token), *viewport, **options)
    await page.get_by_role("navigation").wait_for()
    return page


async def view(game):
    return (await game.referee.query("view"))["view"]


async def test_a_dropped_dungeon_and_a_typed_table_are_shown_and_then_loaded(visit, game):
    page = await referee_s_page(visit, game)
    await page.evaluate(DROP, ["cistern.json", list((FILES / "cistern.json").read_bytes())])
    card = page.get_by_role("article", name="cistern.json")
    await expect(card).to_contain_text("3 rooms · 1 corridor · 5 passages · 1 secret door")
    await expect(card.get_by_role("img", name="A map of The Cistern")).to_be_visible()
    await check_page(page, "import-dungeon")
    assert (await view(game))["dungeon"]["areas"] == {}
    await card.get_by_role("button", name="Load the dungeon").click()
    await expect(card).to_contain_text("The party stands at its start")
    seen = (await game.mira.query("view"))["view"]["dungeon"]["areas"]
    assert [area["name"] for area in seen.values()] == ["Room 3"]

    box, card = page.get_by_label("Paste a table"), page.get_by_role("article", name="Pasted text")
    await box.fill("d8 Omens\n1-3 Crows\n6-4 Fog")
    await page.get_by_role("button", name="Preview").click()
    await expect(card).to_contain_text("Line 3: the range 6-4 runs backwards")
    await box.fill("d8 Omens\n1-3 Crows\n4-6 Fog")
    await expect(card.get_by_role("button", name="Load the table")).to_be_visible()
    await box.fill("d8 Omens\n1-3 Crows\n4-6 &lt;img src=x&gt;")
    await expect(card.get_by_role("cell", name="<img src=x>")).to_be_visible()
    await card.get_by_role("button", name="Use 1d6").click()
    await card.get_by_label("Name").fill("Portents")
    await card.get_by_role("button", name="Load the table").click()
    await expect(card).to_contain_text("Loaded Portents")
    [table] = (await view(game))["dungeon"]["tables"].values()
    assert (table["name"], table["dice"], len(table["rows"])) == ("Portents", "1d6", 2)


async def test_a_pasted_stat_line_and_dropped_house_rules_reach_the_table(visit, game):
    page = await referee_s_page(visit, game, PHONE, color_scheme="dark")
    toml = "# Zoë’s rules\r\n[weapons]\r\nflail = { damage = 'd8', price = 9 }".encode("utf-16")
    await page.evaluate(DROP, ["house.toml", list(toml)])
    await page.get_by_role("button", name="Play by these rules").click()
    await page.get_by_text("These house rules are now in force").wait_for()
    assert "flail" in (await view(game))["table"]["house_rules"]

    await page.evaluate(PASTE, "2 Mud Men (AC 7, HD 1, hp 3 each, #AT 1, D 1-4)")
    bring_on = page.get_by_role("button", name="Bring on").and_(page.locator(".import-card *"))
    await bring_on.wait_for()
    await check_page(page, "import-monster", axe=False)
    await bring_on.click()
    await expect(bring_on).to_be_hidden()
    foes = (await view(game))["combat"]["foes"].values()
    assert [(foe["ac"], foe["hp"]) for foe in foes] == [(12, 3), (12, 3)]


async def test_a_misread_file_is_read_again_in_the_encoding_that_the_referee_names(visit, game):
    page = await referee_s_page(visit, game, PHONE)
    data = "d2;Result\n1;Wściekły pies\n2;Chłop z widłami".encode("cp1250")
    await page.evaluate(DROP, ["psy.csv", list(data)])
    card = page.get_by_role("article", name="psy.csv")
    menu = card.get_by_label("Encoding")
    await expect(menu).to_have_value("cp1252")
    await menu.select_option(label="Central European (Windows-1250)")
    await expect(card.get_by_role("cell", name="Wściekły pies")).to_be_visible()
    await expect(menu).to_have_value("cp1250")
    await check_page(page, "import-encoding")
    await card.get_by_role("button", name="Load the table").click()
    await expect(card).to_contain_text("Loaded")
    [table] = (await view(game))["dungeon"]["tables"].values()
    assert table["rows"][1]["text"] == "Chłop z widłami"
