"""What becomes of a tap when the line is silent or down, or the game has gone on."""

import pytest
from playwright.async_api import expect

from support.browser import DESK, PHONE, check_page, open_bare, turn_to
from support.clicks import button, caught_up, dialog, find_move, line_state, press, say

pytestmark = pytest.mark.asyncio(loop_scope="session")


class Outage:
    """A network that can swallow frames in both directions, or in one."""

    def __init__(self):
        self.out = self.back = True

    async def tap(self, page):
        def route(socket):
            gateway = socket.connect_to_server()
            gateway.on_message(lambda frame: self.back and socket.send(frame))
            socket.on_message(lambda frame: self.out and gateway.send(frame))

        await page.route_web_socket("**/ws", route)

    async def end(self, page):
        # A real socket never goes on after losing a frame.
        await expect(line_state(page)).to_have_text("Reconnecting…")
        self.out = self.back = True
        await page.evaluate("dispatchEvent(new Event('online'))")


async def seated(game, visit, viewport=PHONE):
    await game.mira.play("create_character", name="Mira", playbook="knight")
    page, outage = await visit(None, viewport), Outage()
    await outage.tap(page)
    await page.goto(game.link(game.mira.token))
    await caught_up(page)
    return page, outage


def unsent(page):
    return page.get_by_role("status", name="Unsent moves")


async def made(game, move):
    events = (row["event"] for row in await game.referee.log())
    return [each for each in events if each["type"] == "declared" and each["move"] == move]


async def test_an_attack_tapped_on_a_dead_line_does_not_fire_in_a_later_round(game, visit):
    page, outage = await seated(game, visit)
    await game.referee.play("spawn", monster="Ogre", hp=300)
    await game.referee.play("take_turn", [3], kind="combat")
    attack = button(page, "Attack").first
    await expect(attack).to_be_enabled()
    await caught_up(page)

    outage.out = outage.back = False
    await attack.click()
    assert await attack.get_attribute("data-taken") is not None
    await expect(unsent(page)).to_contain_text("Mira: Attack")
    await expect(unsent(page)).to_contain_text("May already have arrived")
    await expect(line_state(page)).to_have_text("Reconnecting…")
    await check_page(page, "unsent-attack")
    await game.referee.play("take_turn", [3], kind="combat")
    outage.out = outage.back = True
    await page.reload()

    await expect(page.locator(".toast")).to_contain_text("The turn has changed")
    assert await made(game, "attack") == []
    await press(page, attack)
    assert len(await made(game, "attack")) == 1


async def test_a_retry_is_one_move_and_a_withdrawn_one_is_told_truly(game, visit):
    page, outage = await seated(game, visit)
    await game.referee.play("take_turn", [3], kind="dungeon")
    await expect(page.locator(".panel-layout")).to_have_attribute("data-seq", str(game.referee.seq))
    form = await find_move(page, "Something else")
    await form.get_by_label("What").fill("dig")

    outage.back = False
    await form.locator("button.primary").click()
    await expect(dialog(page).get_by_text("Mira: Something else · dig")).to_be_visible()
    await check_page(page, "unsent-in-a-form")
    await page.keyboard.press("Escape")
    await turn_to(page, "Chronicle")
    for words in ("Anyone there?", "Never mind", "Anyone there?"):
        await say(page, words)
    await expect(unsent(page).get_by_role("listitem")).to_have_count(3)
    await expect(unsent(page).get_by_text("Not sent yet")).to_have_count(2)
    await check_page(page, "unsent-moves")
    await button(unsent(page), "Withdraw Say · Never mind").click()
    await button(unsent(page), "Withdraw Mira").click()
    await expect(page.locator(".toast")).to_contain_text("If it had already arrived")
    await outage.end(page)

    await expect(page.locator(".toast")).to_contain_text("Too late to withdraw")
    await expect(unsent(page)).to_be_empty()
    assert [each["args"]["text"] for each in await made(game, "say")] == ["Anyone there?"]
    assert len(await made(game, "full_move")) == 1


async def test_shopping_again_on_a_dead_line_buys_one_lantern(game, visit):
    page, outage = await seated(game, visit)
    await game.referee.play("grant", to="Mira", coins=50)
    await expect(page.locator(".panel-layout")).to_have_attribute("data-seq", str(game.referee.seq))
    outage.out = outage.back = False
    for _ in range(2):
        await button(page, "Buy something").click()
        await dialog(page).get_by_label("Search").fill("gives light")
        await dialog(page).locator(".chip:visible", has_text="lantern").click()
        await dialog(page).locator("button.primary").click()
        await expect(unsent(page).get_by_role("listitem")).to_contain_text(["lantern"])
        await page.keyboard.press("Escape")
    await expect(unsent(page).get_by_role("listitem")).to_have_count(1)
    await check_page(page, "unsent-lantern", axe=False)
    await outage.end(page)
    await expect(unsent(page)).to_be_empty()
    assert len(await made(game, "buy")) == 1


async def test_ones_own_moves_follow_each_other_but_a_second_tap_is_no_second_turn(game, visit):
    await game.mira.play("create_character", name="Mira", playbook="knight")
    page = await visit(None)
    await open_bare(page, game.server)
    outcomes = await page.evaluate(
        """async (link) => {
            const { Connection } = await import("/web/connection.js");
            const { Outbox } = await import("/web/table/sending/outbox.js");
            const table = new Connection(link);
            await table.ready;
            const [outbox, as_of] = [new Outbox(table), table.pin.seq];
            const tap = (move, args, faces) => outbox
                .post({ move, args, extras: { as_of, faces } })
                .then(() => "done", ({ message }) => message.slice(0, 20));
            const turn = () => tap("take_turn", { kind: "dungeon" }, [3]);
            const quick = await Promise.all([turn(), turn(), tap("full_move", { what: "dig" })]);
            return [...quick, await turn()];
        }""",
        game.link(game.mira.token),
    )
    assert outcomes == ["done", "done", "done", "The turn has changed"]
    assert len(await made(game, "take_turn")) == 1


async def test_the_chronicles_dice_obey_hidden(game, visit):
    page, _ = await seated(game, visit, DESK)
    await (await turn_to(page, "Dice")).get_by_label("Hidden").check()
    await page.reload()
    strip = page.locator(".chronicle .dice-strip")
    await expect(strip.get_by_text("In secret")).to_be_visible()
    await press(page, strip.get_by_title("Roll a d20"))
    await (await turn_to(page, "Dice")).get_by_label("Hidden").uncheck()
    await press(page, strip.get_by_title("Roll a d20"))
    assert [each["args"]["hidden"] for each in await made(game, "roll")] == [True, False]
