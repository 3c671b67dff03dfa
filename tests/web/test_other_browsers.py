"""A short game in WebKit, which every iPhone browser is, and in Firefox."""

import pytest
from playwright.async_api import expect
from selenium.webdriver.common.actions.action_builder import ActionBuilder

import rollbook
from support import webdrivers
from support.browser import DESK, PHONE
from support.clicks import button, dialog, make_character

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture(params=["webkit", "firefox"])
def browser(request, program, scratch):
    with getattr(webdrivers, request.param)(program, scratch()) as driver:
        yield request.param, driver


async def begin_fight(link):
    async with rollbook.connect(link) as table:
        # Whatever she rolled, no blow may put Mira's life at stake, which would take another die.
        [mira] = table.view["characters"]
        for field in ("max_hp", "hp"):
            await table.play("ruling", path=f"/characters/{mira}/{field}", value=40, reason="Hardy")
        await table.play("spawn", monster="Ogre", hp=90, damage="1d2")
        await table.play("take_turn", kind="combat", faces=[3], roll_rest=True)


async def test_a_short_game(browser, server):
    name, driver = browser
    person = webdrivers.Person(driver)
    driver.set_window_size(**DESK)
    driver.get(server.url)
    person.field("Table name").send_keys("The Salt Stair")
    person.check_page(f"{name}-home")
    person.press("Start the table")
    invite = person.field("Link").get_property("value")
    referee = driver.current_url

    # Another name for the host has another storage, as another person's phone would.
    driver.set_window_size(**PHONE)
    driver.get(invite.replace("127.0.0.1", "localhost"))
    person.field("Your name").send_keys("Robin")
    person.press("Sit down")
    person.field("Character's name").send_keys("Mira")
    person.click("//label[.//input[@name='calling']][contains(., 'Knight')]")
    person.check_page(f"{name}-character")
    person.press("Join the party")
    person.reads("Nettles")
    person.check_page(f"{name}-place")
    gap, capital = driver.execute_script(
        """const style = getComputedStyle(document.querySelector(".opening"), "::first-letter");
        const size = style.getPropertyValue("-webkit-initial-letter") || style.initialLetter;
        return [style.marginRight, size?.startsWith("2") ?? false];"""
    )
    assert capital or gap == "0px"

    person.press("Dice")
    person.click("//label[.//input[@name='real']]")
    person.press("Play")
    await begin_fight(referee)
    person.press("Attack")
    person.reads("What does the d20 show?")
    outside = ActionBuilder(driver)
    outside.pointer_action.move_to_location(5, 5).click()
    outside.perform()
    person.has_no_dialog()

    person.press("Attack")
    person.press("19 on a d20")
    person.reads("What does the d10 show?")
    person.check_page(f"{name}-real-dice")
    person.press("7 on a d10")
    person.press("Use these dice")
    person.has_no_dialog()

    async with rollbook.connect(referee) as table:
        await table.play("foes_attack", target="Mira")
    person.reads("How does Mira defend")
    driver.refresh()
    person.reads("How does Mira defend")
    person.check_page(f"{name}-prompt")
    person.press("Fight off")
    person.press("5 on a d10")
    person.press("Use these dice")
    person.has_no_dialog()
    person.press("Map")
    select = "const style = getComputedStyle(arguments[0]); return style.webkitUserSelect"
    assert driver.execute_script(select, person.find("//*[@class='map-viewport']")) == "none"
    person.check_page(f"{name}-map")

    driver.set_window_size(**DESK)
    driver.get(referee)
    person.reads("Ogre")
    person.check_page(f"{name}-referee")
    async with rollbook.connect(referee) as table:
        rows = (await table.query("events", limit=1000))["events"]
    typed = [row["event"]["faces"] for row in rows if row["event"]["type"] == "dice_entered"]
    assert typed[-2:] == [[19, 7], [5]]


async def test_the_page_does_without_what_safari_16_lacks(game, visit):
    page = await visit(None, PHONE)
    await page.add_init_script(
        """delete Map.groupBy; delete Object.groupBy; delete Promise.withResolvers;
        delete HTMLElement.prototype.togglePopover;"""
    )
    await page.goto(game.link(game.mira.token))
    await make_character(page, "Mira")
    await button(page, "All moves").click()
    await expect(button(dialog(page), "Make a check").first).to_be_visible()
    await page.evaluate("import('/web/overlays.js').then(({toast}) => toast('A passing note'))")
    await expect(page.get_by_text("A passing note")).to_be_in_viewport()
