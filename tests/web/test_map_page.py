"""The map on the web page."""

import pytest
from playwright.async_api import expect

from support.browser import PHONE, check_page, turn_to
from support.clicks import button, dialog
from support.dungeons import dungeon, grid

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = "<b>Crypt</b>"


async def open_map(page):
    panel = await turn_to(page, "Map")
    await expect(panel.locator(".map-viewport")).to_have_css("position", "absolute")
    return panel


def drawn(panel, title):
    """An area or a passage on the map, by its tooltip."""
    return panel.locator("[data-place]").filter(has=panel.page.locator(f"title:text-is('{title}')"))


async def touch(place, part):
    box = await place.locator(part).bounding_box()
    await place.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


async def map_of(wire):
    return (await wire.query("view"))["view"]["dungeon"]


async def where(wire):
    held = await map_of(wire)
    return held["areas"][held["groups"]["party"]["area"]]["name"]


async def save(page):
    await button(dialog(page), "Save").click()
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def test_a_player_taps_a_door_to_go_through_it_and_the_fog_lifts(game, visit):
    await game.mira.play("create_character", name="Mira", playbook="knight")
    await game.referee.play("load_starter")
    await game.referee.play("take_turn", [3], kind="dungeon")
    page = await visit(game.link(game.mira.token), PHONE, color_scheme="dark")
    panel = await open_map(page)
    await expect(panel.locator(".map-room")).to_have_count(1)
    await expect(button(panel, "Go on: east door")).to_be_visible()
    await touch(drawn(panel, "east door, closed"), ".map-reach")
    await expect(panel.get_by_role("heading", name="Weighing hall")).to_be_visible()
    await expect(panel.locator(".map-room")).to_have_count(2)

    await expect(button(panel, "Begin the next dungeon turn")).to_contain_class("primary")
    await game.referee.play("take_turn", [3], kind="dungeon")
    await button(panel, "Go on: north door").click()
    await expect(button(panel, "Force: north door")).to_be_visible()
    await check_page(page, "map-phone")
    sheet, tools = [await panel.locator(it).bounding_box() for it in (".map-frame", ".map-zoom")]
    assert tools["y"] >= sheet["y"] + sheet["height"]
    await touch(drawn(panel, "Gate yard"), ".map-tint")
    await expect(panel.get_by_role("heading", name="Gate yard")).to_be_visible()
    assert await where(game.referee) == "Gate yard"

    await game.referee.play("take_turn", [3], kind="dungeon")
    await game.mira.play("explore")
    await expect(panel.locator(".awaited")).to_contain_text("Waiting for the referee")
    [prompt] = (await game.referee.query("view"))["view"]["prompts"]
    await game.referee.play("dismiss", prompt=prompt)
    await game.referee.play("spawn", monster="Zombie (2)")
    await button(panel, "To the fight").click()
    await expect(page.get_by_role("article", name="Zombie")).to_be_visible()


async def test_a_large_map_draws_what_is_in_sight_and_more_when_it_is_moved(game, visit):
    await game.referee.play("load_material", material=grid(225, 15))
    await game.referee.play("place_party", area="112")
    panel = await open_map(await visit(game.link(game.referee.token), PHONE))
    await expect(drawn(panel, "Room-113-")).to_be_visible()
    assert await panel.locator(".map-room").count() <= 25
    for _ in range(10):
        await panel.locator(".map-viewport").press("ArrowRight")
    await expect(drawn(panel, "Room-118-")).to_be_in_viewport()


async def test_the_referee_draws_two_rooms_joins_them_and_reveals_one(game, visit):
    page = await visit(game.link(game.referee.token))
    panel = await open_map(page)

    async def draw(name, corner, other):
        await button(panel, "Draw a room").click()
        frame = await panel.locator(".map-viewport").bounding_box()
        for (x, y), then in ((corner, page.mouse.down), (other, page.mouse.up)):
            view = (await panel.locator(".map-viewport svg").get_attribute("viewBox")).split()
            scale = frame["width"] / float(view[2])
            at = (x + 0.5 - float(view[0])) * scale, (y + 0.5 - float(view[1])) * scale
            await page.mouse.move(frame["x"] + at[0], frame["y"] + at[1])
            await then()
        await dialog(page).get_by_label("Name").fill(name)
        await save(page)

    await draw("Hall", (-4, -1), (-1, 1))
    await game.referee.play("edit_area", area="Hall", zone="Cellars")
    await draw(MARKUP, (1, -1), (3, 1))
    assert [area["zone"] for area in (await map_of(game.referee))["areas"].values()] == [
        "cellars"
    ] * 2
    await touch(drawn(panel, "Hall"), ".map-tint")
    await button(panel, "Join it to").click()
    await touch(drawn(panel, MARKUP), ".map-tint")
    await dialog(page).get_by_text("Locked", exact=True).click()
    await save(page)
    await button(panel, "Reveal").click()
    await expect(button(panel, "Hide")).to_be_visible()
    await button(panel, "Edit").click()
    await dialog(page).get_by_label("Description").fill("Cold.")
    await save(page)
    await check_page(page, "map-drawn")

    known = await map_of(game.mira)
    [hall] = known["areas"].values()
    [door] = known["passages"].values()
    assert (hall["shape"], hall["description"]) == ([[-4, -1, 4, 3]], "Cold.")
    assert (door["at"], door["state"], hall["exits"][door["id"]]) == ([0, 0], "closed", "east door")

    await panel.get_by_role("button", name="east door").first.click()
    await button(panel, "Edit").click()
    await dialog(page).get_by_role("checkbox", name="Secret").check()
    await save(page)
    [door] = (await map_of(game.referee))["passages"].values()
    assert (door["secret"], door["fastening"]) == (True, "locked")


async def test_a_map_with_no_shapes_is_laid_out_and_its_tables_roll(game, visit):
    ways = [("Hall", name) for name in "ABCDEFGHI"] + [("A", "B"), ("I", None)]
    tables = [{"name": "Omens", "rows": ["A crow", "A crow"]}]
    await game.referee.play("load_material", material={**dungeon(*ways), "tables": tables})
    page = await visit(game.link(game.referee.token))
    panel = await open_map(page)
    await button(panel, "Start at Hall").click()
    await expect(panel.locator(".map-marker")).to_have_count(1)
    plates = await panel.locator(".map-plate").evaluate_all(
        "(all) => all.map((each) => `${each.x.baseVal.value} ${each.y.baseVal.value}`)"
    )
    assert len(set(plates)) == 10

    panel = await turn_to(page, "Random")
    await panel.get_by_label("Test dungeon").select_option(label="Omens")
    await button(panel, "Roll openly").click()
    await expect(panel.locator(".notice")).to_contain_text("A crow")
    await check_page(page, "random-tables")
    held = await map_of(game.referee)
    assert [zone["encounters"] for zone in held["zones"].values()] == list(held["tables"])
