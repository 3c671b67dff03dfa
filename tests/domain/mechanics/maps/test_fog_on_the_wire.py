"""Nothing unexplored is in any byte that a player or a spectator is sent."""

import json

ROOMS = 12
ROUTE = [1, 2, 6, 5, 6]
"""Rooms lie four to a row. The party starts in 0."""
HAZARDS = [[5], [1], [4, 6], [4, 4], [1]]


def squares(number):
    """Far from the origin, so that a coordinate is as recognisable as a word."""
    return 710_000 + number % 4 * 1_001, 930_000 + number // 4 * 1_001


def key():
    """A TOML key in which every secret has a mark of its own."""
    lines = ['name = "The maze"', 'notes = "never-story"', 'encounters = "never-table"']
    for number in range(ROOMS):
        x, y = squares(number)
        lines.append(f"""
            [[areas]]
            id = "never-key-{number}"
            name = "Name-{number}-"
            description = "Sight-{number}-"
            notes = "never-note-{number}"
            zone = "never-zone"
            shape = [[{x}, {y}, 1000, 1000]]
            trap = "{"never-trap" if number in (2, 7) else ""}"
            foes = [{{ monster = "never-foe (2)" }}]
            treasure = [{{ name = "never-hoard", coins = 424242, hidden = true }}]
            features = [{{ name = "never-fuse", countdown = 9, then = "never-bang" }}]
        """)
        for other in (number + 1, number + 4):
            if other < ROOMS and (other % 4 or other == number + 4):
                secret = other == number + 4 and number != 2
                lines.append(f"""
                    [[passages]]
                    from = "never-key-{number}"
                    to = "never-key-{other}"
                    kind = "{"secret" if secret else "closed"}"
                    name = "{"never-door" if secret else f"door {number}+{other}"}"
                    notes = "never-latch"
                """)
    lines.append('[[zones]]\nname = "never-zone"')
    lines.append('[[tables]]\nname = "never-table"\nrows = ["2 never-ghouls", "1 never-rat"]')
    return "\n".join(lines)


def unexplored(dungeon, visited):
    """Every mark that the party has no right to, having been in these rooms."""
    marks = {"never-", "424242", *dungeon["zones"], *dungeon["tables"]}
    rooms = {int(area["name"].split("-")[1]): area for area in dungeon["areas"].values()}
    for number in set(rooms) - visited:
        marks |= {rooms[number]["id"], f"Name-{number}-", f"Sight-{number}-"}
        marks |= {str(each) for each in squares(number)}
    marks -= {str(each) for number in visited for each in squares(number)}
    seen = {id for number in visited for id in rooms[number]["exits"]}
    passages = dungeon["passages"].values()
    return marks | {each["id"] for each in passages if each["secret"] or each["id"] not in seen}


async def pry(wire):
    """Ask all that a curious player can ask. The replies are kept with the rest."""
    await wire.log()
    for what, args in (
        ("moves", {}),
        ("view", {"at": wire.seq}),
        ("view", {"at": wire.seq - 4}),
        ("why", {"path": "/dungeon/areas"}),
        ("why", {"path": "/dungeon/tables"}),
        *(("why", {"path": f"/dungeon/areas/{id}/notes"}) for id in wire.view["dungeon"]["areas"]),
    ):
        await wire.ask("query", what=what, args=args)
    await wire.command("go", {"area": "the last room"})


async def test_a_party_that_walks_an_imported_dungeon_is_sent_nothing_unexplored(game):
    referee, mira = game.referee, game.mira
    read = await referee.query("preview", name="maze.toml", text=key())
    await referee.play("load_material", material=read["material"])
    await mira.play("create_character", name="Mira", playbook="knight")
    await referee.play("place_party", area="Name-0-")

    async def settle():
        """The referee answers with options that the map offers, and that tell nothing."""
        await game.level()
        while asked := [
            each for each in referee.view["prompts"].values() if each["audience"] is None
        ]:
            offers = (await referee.query("moves"))["moves"]
            ids = [
                each["args"].get("option") or ""
                for each in offers
                if each["args"].get("prompt") == asked[0]["id"]
            ]
            option = next(id for id in ids if id.startswith(("hint", "feature", "told")))
            await referee.play("answer", prompt=asked[0]["id"], option=option)
        await game.level()

    visited = {0}
    for room, faces in zip(ROUTE, HAZARDS, strict=True):
        await referee.command("take_turn", {"kind": "dungeon"}, faces=faces, roll_rest=True)
        await settle()
        here = mira.view["dungeon"]["areas"][mira.view["dungeon"]["groups"]["party"]["area"]]
        ends = sorted((room, int(here["name"].split("-")[1])))
        await mira.play("go", passage="door {}+{}".format(*ends))
        visited.add(room)
        await settle()

        secrets = unexplored(referee.view["dungeon"], visited)
        newcomer = await game.join("player", name=f"Latecomer {len(game.wires)}")
        await game.level()
        for wire in (mira, game.spectator, newcomer):
            await pry(wire)
            sent = "".join(wire.received)
            assert [mark for mark in secrets if mark in sent] == []
            assert all(f"Sight-{number}-" in sent for number in visited)
    assert all(mark in json.dumps(referee.view) for mark in secrets)
    told = {row["event"]["type"] for row in referee.rows}
    assert told >= {"table_rolled", "trap_met", "feature_turned"}
