"""People read the game's words. Every test page is watched for others; here it is provoked."""

import pytest
from playwright.async_api import expect

from rollbook.domain.games import PRESETS, STONEHELL
from support.browser import open_bare, turn_to, visits
from support.clicks import (
    button,
    caught_up,
    dialog,
    make_character,
    sit_down,
    start_table,
    submit,
)
from support.games import WHOLE_GAMES

pytestmark = pytest.mark.asyncio(loop_scope="session")

# Opens each move's form, and sends it with its needed boxes empty, then with nonsense in every box.
# The browser's own checks are turned off, so that the server's answer shows. The buttons work after
# their list has closed, which saves fetching it for each. Gives the number of complaints.
SPOIL_EACH = """async (moves, skipped) => {
    const until = async (done) => {
        while (!done()) await new Promise((wake) => setTimeout(wake, 5));
    };
    const typed = "input:not([type=radio], [type=checkbox]), textarea";
    let complaints = 0;
    for (const move of moves) {
        if (skipped.includes(JSON.parse(move.dataset.key)[0])) continue;
        move.click();
        const form = document.querySelector("dialog[open] form:has(.error)");
        for (const spoilt of form ? [false, true] : []) {
            for (const fold of form.querySelectorAll("details")) fold.open = true;
            const boxes = [...form.querySelectorAll(typed)];
            if (!form.closest("[open]") || !boxes.some((box) => spoilt || box.required)) continue;
            for (const box of boxes) box.value = !spoilt ? "" : box.type === "number" ? -1e7 : " ";
            form.noValidate = true;
            form.requestSubmit();
            await until(() => !form.ariaBusy);
            complaints += Boolean(form.querySelector(".error").textContent);
        }
        for (const each of document.querySelectorAll("dialog[open]")) each.close();
    }
    return complaints;
}"""
JARGON = [
    "Mira hits 2ce36c2c9e9e5547",
    "There is nothing at /characters/mira/hp",
    "The option free_turn",
    "The rule hazard.turn",
    "Input should be a valid integer",
]


async def test_the_watcher_fails_a_test_whose_page_showed_jargon_for_a_moment(chromium, server):
    with pytest.raises(AssertionError) as failure:
        async with visits(chromium) as visit:
            page = await visit(None)
            await open_bare(page, server)
            await page.evaluate(
                """async (texts) => {
                    const { toast } = await import("/web/overlays.js");
                    for (const text of texts) toast(text);
                    toast("All is well");
                }""",
                JARGON,
            )
    assert [text for text in JARGON if f"in: {text}" not in str(failure.value)] == []


@pytest.mark.parametrize("preset", WHOLE_GAMES)
async def test_every_form_and_its_complaints_are_in_plain_words(preset, server, visit):
    referee = await visit(server.url)
    await start_table(referee, preset=preset, starter=True)
    player = await visit(await referee.get_by_label("Link", exact=True).input_value())
    await sit_down(player, "Ann")
    await make_character(player, "Mira")
    await caught_up(referee, player)
    await button(referee, "Bring on a monster").click()
    await button(dialog(referee), "Bridge Ogre").click()
    await submit(referee)

    await button(referee, "All moves").click()
    await expect(button(dialog(referee), "Harm")).to_be_visible()
    # The forms that a preset shares with Stonehell are tried there.
    shared = [move.name for move in PRESETS[preset].moves if move in STONEHELL.moves]
    skipped, least = ([], 30) if preset == STONEHELL.name else (shared, 1)
    moves = dialog(referee).locator("section button")
    assert await moves.evaluate_all(SPOIL_EACH, skipped) >= least

    for page in (referee, player):
        for tab in await page.get_by_role("navigation", name="Panels").get_by_role("button").all():
            await tab.click()
    replay = await turn_to(referee, "Replay")
    await expect(replay.locator(".tale")).not_to_be_empty()
