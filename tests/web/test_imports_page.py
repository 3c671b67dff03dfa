from pathlib import Path

from playwright.async_api import expect

from support.browser import PHONE, check_page, chromium, turn_to, visit  # noqa: F401

FILES = Path(__file__).parents[1] / "server/readers/files"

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


async def referee_s_page(visit, game, *viewport, **options):  # noqa: F811
    page = await visit(game.link(game.referee.token), *viewport, **options)
    await page.get_by_role("navigation").wait_for()
    return page


async def view(game):
    return (await game.referee.query("view"))["view"]


async def test_a_dropped_dungeon_and_a_typed_table_are_shown_and_then_loaded(visit, game):  # noqa: F811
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
    await box.fill("d8 Omens\n1-3 Crows\n4-6 &lt;img src=x&gt;")
    await page.get_by_role("button", name="Preview").click()
    await expect(card.get_by_role("cell", name="<img src=x>")).to_be_visible()
    await card.get_by_role("button", name="Use 1d6").click()
    await card.get_by_label("Name").fill("Portents")
    await check_page(page, "import-table")
    await card.get_by_role("button", name="Load the table").click()
    await expect(card).to_contain_text("Loaded Portents")
    [table] = (await view(game))["dungeon"]["tables"].values()
    assert (table["name"], table["dice"], len(table["rows"])) == ("Portents", "1d6", 2)
