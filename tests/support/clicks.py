"""What people do on the web page, by what they would read on it."""

import re

from playwright.async_api import expect

from support.browser import turn_to


def button(within, name):
    """The button whose words begin so. Odds may follow them."""
    return within.get_by_role("button", name=re.compile(rf"^{re.escape(name)}(?!\w)"))


def dialog(page):
    return page.get_by_role("dialog").last


def chronicle(page):
    return page.get_by_role("log")


def line_state(page):
    return page.get_by_role("status", name="Connection")


async def start_table(page, name="The Salt Stair", preset=None, starter=False):
    await page.get_by_label("Table name").fill(name)
    if preset:
        await page.locator(f"[name=preset][value={preset}]").check()
    await page.get_by_label("Begin in the starter dungeon").set_checked(starter)
    await button(page, "Start the table").click()


async def read_link(page):
    """The link in the open dialog, which is then closed."""
    link = await dialog(page).get_by_label("Link", exact=True).input_value()
    await close_dialog(page)
    return link


async def close_dialog(page):
    await dialog(page).get_by_role("button", name="Close", exact=True).click()


async def invite(referee, words):
    await button(await turn_to(referee, "Table"), words).click()
    link = await read_link(referee)
    await turn_to(referee, "Play")
    return link


async def sit_down(page, name):
    await page.get_by_label("Your name").fill(name)
    await button(page, "Sit down").click()


async def make_character(page, name, calling=0):
    form = page.get_by_role("form", name="Make your character")
    await form.get_by_label("Character's name").fill(name)
    if await form.locator("[name=calling]").count():
        await form.locator("[name=calling]").nth(calling).check()
    await button(form, "Join the party").click()
    await expect(form).to_be_hidden()


async def find_move(page, label):
    """Open a move's form from the list of them all."""
    await button(page, "All moves").click()
    await button(dialog(page), label).first.click()
    return dialog(page)


async def submit(page):
    """Send the open dialog's form, which must be accepted."""
    await dialog(page).locator("button.primary").click()
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def say(page, text):
    await page.get_by_label("Say", exact=True).fill(text)
    await button(page, "Send").click()


async def _settled(page):
    return int(await page.locator(".panel-layout:not([data-seq=null])").get_attribute("data-seq"))


async def caught_up(*pages):
    """Wait until all have drawn the latest row that any has."""
    latest = max([await _settled(page) for page in pages])
    # A page may have gone further by now.
    reached = "(seq) => Number(document.querySelector('.panel-layout')?.dataset.seq) >= seq"
    for page in pages:
        await page.wait_for_function(reached, arg=latest)


async def press(page, target):
    """Click what makes a move, and wait until the page has drawn its outcome."""
    before = await _settled(page)
    await target.click()
    await page.locator(f".panel-layout:not([data-seq=null], [data-seq='{before}'])").wait_for()
