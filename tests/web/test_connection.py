"""clients/web/connection.js, used as its manual says."""

import json

import pytest
import pytest_asyncio

from support.browser import open_bare

pytestmark = pytest.mark.asyncio(loop_scope="session")

OPEN = """async ([link, options]) => {
    const { Connection } = await import("/web/connection.js");
    window.table = new Connection(link, options);
    window.rows = [];
    window.warnings = [];
    table.on("update", ({ events }) => rows.push(...events));
    table.on("warning", (warning) => warnings.push(warning));
    await table.ready;
}"""


@pytest_asyncio.fixture(loop_scope="session")
async def page(visit):
    return await visit(None)


async def connect(page, game, token, **options):
    await open_bare(page, game.server)
    await page.evaluate(OPEN, [game.link(token), options])


async def said(game):
    events = (row["event"] for row in await game.referee.log())
    return [event["text"] for event in events if event["type"] == "said"]


async def test_an_invite_makes_one_seat_whose_view_follows_the_server(game, page):
    await connect(page, game, "referee", name="Wren")
    # This name becomes a key of the view, and to JavaScript it is no ordinary key.
    await page.evaluate("table.play('add_condition', {target: 'party', name: '__proto__'})")
    await page.evaluate("table.play('add_condition', {target: 'party', name: 'a/b~c'})")
    await page.evaluate("table.play('end_condition', {target: 'party', name: 'a/b~c'})")

    answer = await game.referee.query("view")
    assert json.loads(await page.evaluate("JSON.stringify(table.view)")) == answer["view"]
    assert await page.evaluate("table.pin.seq") == answer["seq"]
    assert await page.evaluate("warnings") == []
    again = await game.join((await page.evaluate("table.link")).partition("#")[2])
    assert again.view["seats"][again.seat]["name"] == "Wren"


async def test_moves_keep_their_order_through_the_rate_limit(store, start_server, game, page):
    strict = start_server("--redis", store.url, "--rate-limit", 40, rate_burst=1)
    await open_bare(page, strict)
    await page.evaluate(OPEN, [f"{strict.url}/t/{game.table}#{game.mira.token}", {}])
    lines = [f"Line {number}" for number in range(25)]
    await page.evaluate("(all) => Promise.all(all.map((text) => table.play('say', {text})))", lines)
    assert await said(game) == lines


async def test_a_sleeper_misses_no_row_and_repeats_no_move(game, page, line):
    await line.tap(page)
    await connect(page, game, game.mira.token)
    start = await page.evaluate("table.pin.seq")

    line.go_deaf()
    await page.evaluate("void (window.ack = table.play('say', {text: 'Sent, never acked'}))")
    await game.tam.reach(start + 1)
    await game.tam.play("say", text="Said meanwhile")
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    assert (await page.evaluate("ack"))["first"] == start + 1
    assert await said(game) == ["Sent, never acked", "Said meanwhile"]
    assert await page.evaluate("rows") == (await game.mira.log())[start:]
    assert await page.evaluate("warnings") == []


async def test_a_row_that_does_not_lead_to_the_head_is_reported(game, page, line):
    await line.tap(page)
    await connect(page, game, game.mira.token)
    line.edit = lambda frame: frame.replace("the truth", "a lie")
    await game.tam.play("say", text="the truth")
    await page.evaluate("table.query('view')")
    assert [each["kind"] for each in await page.evaluate("warnings")] == ["history"]


async def test_a_pin_from_another_history_and_another_devices_roll_are_reported(game, page):
    await connect(page, game, game.mira.token, pin={"seq": 2, "head": "0" * 64})
    await page.evaluate("table.play('roll', {dice: 'd6'})")
    await game.mira.play("roll", dice="d6")
    await page.evaluate("table.query('view')")
    assert [each["kind"] for each in await page.evaluate("warnings")] == ["history", "roll"]


async def test_a_failure_has_its_code_and_holds_up_no_later_move(game, page):
    await connect(page, game, game.mira.token)
    outcomes = await page.evaluate(
        """async () => {
            const code = (move) => move.then(() => "done", (refusal) => refusal.code);
            const codes = await Promise.all([
                code(table.play("spawn", {monster: "Rat"})),
                code(table.play("say", {text: "x".repeat(9_000_000)})),
                code(table.play("say", {text: "Still here"})),
            ]);
            table.close();
            return [...codes, await code(table.play("say", {text: "Gone"}))];
        }"""
    )
    exported = await page.evaluate("import('/web/connection.js').then(Object.keys)")
    assert exported == ["Connection", "Refusal"]
    assert outcomes == ["forbidden", "too_large", "done", "closed"]
    assert await said(game) == ["Still here"]
