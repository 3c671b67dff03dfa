"""The web page, in a real Chromium."""

import os
import re
import signal

import pytest
from playwright.async_api import async_playwright, expect

MARKUP = "<img src=x onerror=alert(1)><b>Mira</b>"
PHONE = {"width": 390, "height": 844}
DESK = {"width": 1360, "height": 900}


@pytest.fixture
async def visit(program):
    """Opens a link in a browser of its own, and fails the test on any error in the console."""
    chromium = program("chromium", "chromium-browser", "google-chrome")
    errors = []

    def note(message):
        if message.type == "error" and "WebSocket connection" not in message.text:
            errors.append(message.text)

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        expect.set_options(timeout=30_000)

        async def open_page(link, viewport=DESK):
            page = await browser.new_page(viewport=viewport)
            page.on("console", note)
            page.on("pageerror", lambda error: errors.append(error.stack))
            await page.goto(link)
            return page

        yield open_page
        await browser.close()
    assert errors == []


async def start_table(page):
    await page.get_by_label("Table name").fill("The Salt Stair")
    await page.locator("#create").get_by_label("Your name").fill("Referee")
    await page.get_by_role("button", name="Start the table").click()


async def invite(referee, role):
    return await referee.get_by_label(f"Invite a {role}").input_value()


async def sit_down(page, name):
    await page.locator("#door").get_by_label("Your name").fill(name)
    await page.get_by_role("button", name="Sit down").click()


async def open_move(page, label):
    summary = page.locator(".move > summary", has_text=re.compile(f"^{re.escape(label)}$"))
    form = summary.locator("..")
    if await form.get_attribute("open") is None:
        await summary.click()
    return form


async def fill_faces(form, faces):
    if await form.locator(".extras").get_attribute("open") is None:
        await form.get_by_text("Real dice", exact=True).click()
    await form.get_by_label("Faces").fill(faces)


async def make(page, label, faces=None, **fields):
    form = await open_move(page, label)
    for name, value in fields.items():
        field = form.get_by_label(re.compile(f"^{name}"))
        is_list = await field.evaluate("element => element.tagName") == "SELECT"
        await (field.select_option(label=value) if is_list else field.fill(value))
    if faces:
        await fill_faces(form, faces)
    await form.get_by_role("button").click()
    return form


def chronicle(page):
    return page.get_by_role("log")


async def snap(page, name):
    """Set SCREENSHOTS to a folder to look at the pages."""
    if folder := os.environ.get("SCREENSHOTS"):
        await page.screenshot(path=f"{folder}/{name}.png", full_page=True)


async def test_a_table_is_created_joined_and_played_by_clicks(server, visit):
    referee = await visit(server.url)
    await snap(referee, "home")
    await start_table(referee)
    player = await visit(await invite(referee, "player"), PHONE)
    await expect(player.locator("#door")).to_contain_text("The Salt Stair as a player")
    await snap(player, "door")
    await sit_down(player, "Mira")
    spectator = await visit(await invite(referee, "spectator"))

    await make(player, "Make a Knight", faces="11", Name="Mira")
    await make(referee, "Add area", Name="Crypt", Description="Wet steps.", Notes="A false floor")
    await make(referee, "Go", Area="Crypt")
    await make(referee, "Spawn", Monster="Zombie (2)", Row="[[3,5],[4,1]]")
    await make(player, "Take a combat turn", faces="3")
    attack = await open_move(player, "Mira: attack Zombie")
    await expect(attack).to_contain_text("First 1d20: Mira's attack")
    await make(player, "Mira: attack Zombie", faces="15, 1")
    await expect(referee.locator("#fight")).to_contain_text("[1/3, 4/1]")
    await make(referee, "Foes attack Mira")

    block = player.get_by_role("button", name="Block")
    await expect(block).to_contain_text("70% avoids the blow, 30% out of stamina")
    await expect(spectator.locator("#waiting")).to_contain_text("How does Mira defend")
    for name, page in (("referee", referee), ("player", player), ("spectator", spectator)):
        await snap(page, name)
    await fill_faces(player.locator("#prompts"), "14 3")
    await block.click()

    for page in (referee, player, spectator):
        await expect(chronicle(page)).to_contain_text("Mira takes it all on the shield.")
        await expect(page.locator("#dungeon")).to_contain_text("Wet steps.")
        assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    await expect(referee.locator("#dungeon")).to_contain_text("A false floor")
    for page in (player, spectator):
        assert not re.search("false floor|4/1", await page.content())
    await expect(spectator.locator("#moves")).to_be_hidden()


async def test_the_referee_answers_in_words_rules_and_overrides(game, visit):
    await game.mira.play("create_character", [11], name="Mira", playbook="knight")
    await game.mira.play("light_torch")
    await game.mira.play("take_turn", [1], kind="dungeon")
    page = await visit(game.link(game.referee.token))

    await page.get_by_label("Words, for all to read").fill("Three goblins")
    await page.keyboard.press("Enter")
    await expect(chronicle(page)).to_contain_text("What does the party meet? — Three goblins")
    await page.locator("#party").get_by_text("Path").click()
    path = re.search(r"/characters/\w+/hp", await page.locator("#party").inner_text())[0]
    await make(page, "Ruling", Path=path, Value="3", Reason="A pit")
    await expect(page.locator("#party")).to_contain_text("3 of 12 HP")
    await make(page, "Mira: light a torch (by override)", Reason="Two lights")
    await expect(page.locator("#party")).to_contain_text("torches × 1")
    await make(page, "New link", Seat="Tam")
    tam = await visit(await page.get_by_label("New link for Tam").input_value())
    await expect(tam.get_by_role("status")).to_have_text("Tam, player")


async def test_text_stays_text_and_a_refusal_keeps_what_was_typed(game, visit):
    page = await visit(game.link("player"), PHONE)
    await sit_down(page, MARKUP)
    await make(page, "Say", Text=MARKUP)
    await expect(chronicle(page)).to_contain_text(f"{MARKUP} says: {MARKUP}")
    assert await page.locator("img, b").count() == 0

    form = await make(page, "Roll", Dice="5d6>4")
    await expect(form.get_by_role("alert")).to_contain_text("type 5d6>=4 or 5d6>=5")
    await expect(form.get_by_label(re.compile("^Dice"))).to_have_value("5d6>4")


async def test_typing_and_focus_survive_updates(game, visit):
    page = await visit(game.link(game.mira.token))
    text = (await open_move(page, "Say")).get_by_label("Text")
    await text.fill("Half a sent")
    await game.join("player", name="Wren")
    await expect(page.get_by_label("Wren")).to_be_visible()
    await expect(text).to_be_focused()
    await expect(text).to_have_value("Half a sent")


async def test_a_reload_or_a_second_look_at_the_invite_keeps_the_seat(game, visit):
    page = await visit(game.link("player"))
    await sit_down(page, "Wren")
    await expect(page.get_by_role("status")).to_have_text("Wren, player")
    await page.reload()
    await expect(page.get_by_role("status")).to_have_text("Wren, player")
    await page.goto(game.server.url)
    await expect(page.locator("#known")).to_contain_text("The Salt Stair as Wren")
    await page.goto(game.link("player"))
    await page.get_by_role("link", name="Return to your seat as Wren").click()
    await expect(page.get_by_role("status")).to_have_text("Wren, player")
    assert len((await game.referee.query("view"))["view"]["seats"]) == 4


async def test_a_page_that_revokes_its_own_links_moves_to_the_new_one(game, visit):
    page = await visit(old := game.link(game.mira.token))
    form = await open_move(page, "New link")
    await form.get_by_label("Revoke").check()
    await form.get_by_role("button").click()
    new = await page.get_by_label("New link for Mira").input_value()
    assert page.url == new != old
    await page.reload()
    await expect(page.get_by_role("status")).to_have_text("Mira, player")


async def test_earlier_entries_are_loaded_on_request(game, visit):
    for number in range(160):
        await game.mira.play("say", text=f"Line {number}.")
    page = await visit(game.link("spectator"))
    await expect(chronicle(page)).to_contain_text("Line 159.")
    await expect(chronicle(page)).not_to_contain_text("Line 0.")
    await page.get_by_role("button", name="Earlier entries").click()
    await expect(chronicle(page).get_by_text(re.compile(r"Line \d+\."))).to_have_count(160)


async def test_a_move_made_while_the_server_is_down_is_made_once(store, start_server, visit):
    server = start_server("--redis", store.url, "--host-key", "sesame")
    page = await visit(server.url)
    await start_table(page)
    await expect(page.locator("#notice")).to_contain_text("needs a host_key")
    await page.get_by_label("Host key").fill("sesame")
    await start_table(page)
    await open_move(page, "Say")

    server.stop(signal.SIGKILL)
    await expect(page.get_by_role("status")).to_contain_text("Connection lost")
    await make(page, "Say", Text="Is anyone there?")
    server.start()
    await expect(page.get_by_role("status")).to_have_text("Referee, referee")
    await make(page, "Roll", faces="4", Dice="d6")
    await expect(chronicle(page)).to_contain_text("1d6 [4] = 4")
    await expect(chronicle(page).get_by_text("Is anyone there?")).to_have_count(1)


@pytest.mark.parametrize(("token", "message"), [("", "cut short"), ("wrong", "not one of this")])
async def test_a_bad_link_says_what_is_wrong(game, visit, token, message):
    page = await visit(game.link(token))
    await expect(page.locator("#notice")).to_contain_text(message)
