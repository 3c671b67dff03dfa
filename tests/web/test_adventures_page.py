from pathlib import Path

import pytest
from playwright.async_api import expect

from support.browser import PHONE, check_page
from support.pdfs import column, pdf

pytestmark = pytest.mark.asyncio(loop_scope="session")

WEIR = Path(__file__).parents[1] / "server/importers/files/weir.md"


async def brought(visit, game, name, content, *viewport):
    page = await visit(game.link(game.referee.token), *viewport)
    await page.get_by_role("navigation").wait_for()
    await page.evaluate(
        """([name, bytes]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }""",
        [name, list(content)],
    )
    return page, page.get_by_role("article", name=name), page.get_by_role("dialog")


async def test_an_adventure_is_corrected_in_its_preview_and_loads_whole(visit, game):
    page, card, dialog = await brought(visit, game, "weir.md", WEIR.read_bytes())
    keep = dialog.get_by_role("button", name="Keep the changes")
    await expect(card).to_contain_text("4 rooms · 3 passages · 2 monsters · 2 tables")
    await expect(card.locator("li li")).to_have_text("One holds a key.")
    await check_page(page, "import-adventure")

    await card.get_by_role("button", name="Correct Wheel Pit").click()
    await dialog.get_by_label("Name").fill("Race")
    await dialog.get_by_label("How many").fill("3")
    await dialog.get_by_role("button", name="Add a passage").click()
    await dialog.get_by_role("combobox", name="To", exact=True).last.select_option(
        label="2: Wheel Pit"
    )
    await keep.click()
    await expect(dialog).to_contain_text("cannot lead from a room to itself")
    await check_page(page, "import-correcting")
    await dialog.get_by_role("combobox", name="To", exact=True).last.select_option(
        label="Entrance: The Towpath"
    )
    await keep.click()

    await card.locator("summary", has_text="2 monsters").click()
    await card.get_by_role("button", name="Correct Weir Hag").click()
    await dialog.get_by_label("Name").fill("Mill Hag")
    await dialog.get_by_label("Hit points").fill("9")
    await keep.click()
    await card.locator("summary", has_text="Random Encounters").click()
    await card.get_by_role("button", name="Correct row 2").click()
    await dialog.get_by_label("Result").fill("A splash")
    await keep.click()
    await card.get_by_role("button", name="Correct Random Encounters").click()
    await dialog.get_by_label("Name").fill("Visitors")
    await keep.click()
    await card.get_by_role("button", name="Correct the start").click()
    await dialog.get_by_label("The party starts in").select_option(label="2: Race")
    await keep.click()
    await card.get_by_role("button", name="Load the dungeon").click()
    await expect(card).to_contain_text("The party stands at its start")

    await game.referee.play("bring_on")
    view = (await game.referee.query("view"))["view"]
    foes, dungeon = view["combat"]["foes"].values(), view["dungeon"]
    assert [(foe["kind"], foe["hp"]) for foe in foes] == [("Mill Hag", 9)] * 3
    assert len(dungeon["passages"]) == 4
    last_rows = {table["name"]: table["rows"][-1]["text"] for table in dungeon["tables"].values()}
    assert last_rows == {"Rumours": "The wheel turns by night", "Visitors": "A splash"}


async def test_a_pdf_s_pages_are_chosen_and_its_prose_is_kept_as_text(visit, game):
    foreword = ["This book was written over a winter, and it owes", "much to those who played."]
    book = pdf(column(foreword), column(["d4 Omens", "1-2 Crows wheel", "3-4 Fog rises"]), [])
    page, card, _ = await brought(visit, game, "moor.pdf", book, PHONE)

    async def choose(pages, shown):
        await card.get_by_label("Pages to read").fill(pages)
        await card.get_by_role("button", name="Read them").click()
        await expect(card).to_contain_text(shown)

    await choose("3", "Those pages are a scan")
    await choose("1", "Keep it in the notebook")
    await card.get_by_role("button", name="Keep it in the notebook").click()
    await expect(card).to_contain_text("The text is in your notebook")
    assert "those who played" in str(await game.referee.query("view"))
    assert "those who played" not in str(await game.mira.query("view"))
    await choose("2", "Fog rises")
    await check_page(page, "import-pdf")
    await card.get_by_role("button", name="Load the table").click()
    await expect(card).to_contain_text("Loaded Omens")
