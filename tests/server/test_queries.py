async def test_events_come_in_pages_bounded_in_rows_and_bytes(store, start_server, start_game):
    game = await start_game(start_server("--redis", store.url, max_page_bytes=15_000))
    for _ in range(3):
        await game.mira.play("say", text="a" * 10_000)
    by_rows = await game.mira.query("events", after=1, limit=2)
    by_bytes = await game.mira.query("events", after=5)
    assert ([row["seq"] for row in by_rows["events"]], by_rows["more"]) == ([2, 3], True)
    assert (by_rows["next"], by_bytes["next"]) == ({"after": 3}, {"after": 6})
    assert ([row["seq"] for row in by_bytes["events"]], by_bytes["more"]) == ([6], True)
    assert (await game.mira.log())[5:] == game.mira.rows[-6:]
    assert await game.mira.query("events", after=99) == {"events": [], "next": None, "more": False}


async def test_why_gives_each_change_with_its_dice_and_rule(game):
    await game.mira.play("create_character", [11], name="Mira", playbook="knight")
    await game.mira.play("take_turn", [2], kind="dungeon")
    await game.mira.play("answer", prompt=next(iter(game.mira.view["prompts"])), option="press_on")
    path = f"/characters/{next(iter(game.mira.view['characters']))}/hp"
    await game.referee.play("ruling", path=path, value=3, reason="A pit")

    made, tired, ruled = (await game.spectator.query("why", path=path))["changes"]
    assert ["old" in made, made["new"], tired["new"], ruled["old"], ruled["new"]] == [
        False,
        12,
        11,
        11,
        3,
    ]
    assert "11 on a d12" in made["lines"][1]["text"]
    assert tired["lines"][-1]["rule"] == "hazard.harm"
    assert ruled["lines"][-1]["text"] == "Referee rules that Mira's HP is 3, not 11. Reason: A pit"
    earlier = await game.spectator.query("why", path=path, before=ruled["seq"])
    assert earlier["changes"] == [made, tired]


async def test_why_knows_nothing_that_its_asker_may_not(game):
    await game.referee.play("spawn", monster="Rat")
    path = f"/combat/foes/{next(iter(game.referee.view['combat']['foes']))}/row"
    assert len((await game.referee.query("why", path=path))["changes"]) == 1
    assert (await game.mira.ask("query", what="why", args={"path": path}))["code"] == "not_found"


async def test_a_rule_says_whose_it_is(game):
    authors, ours = [await game.spectator.query("rule", id=id) for id in ("rows.turn", "core.dice")]
    assert (authors["source"], ours["source"], ours["reading"]) == ("author", "glue", None)
    assert "old health" in authors["reading"]


async def test_a_spectator_has_no_moves(game):
    assert (await game.spectator.query("moves"))["moves"] == []
