"""What the referee's whole `moves` query costs, as a fight grows into a crowd."""

from load import Table
from rig import Case, in_turns, run

SIZES = ((4, 15), (40, 150))


async def fight(gateway, store, characters, foes):
    table = await Table.new(gateway)
    referee = table.seats[0]
    for number in range(characters):
        hero = {"name": f"Hero {number}", "playbook": "knight"}
        await table.play(table.seats[1 + number % 5], "create_character", hero)
    for _ in range(foes // 15):
        await table.play(referee, "spawn", {"monster": "Zombie (2)", "count": 15})
    # A hazard die of 6 leaves no question open, which would have every attack refused early.
    await referee.must("command", move="take_turn", args={"kind": "combat"}, faces=[6])

    async def ask():
        return await referee.must("query", what="moves")

    offers = (await ask())["data"]
    assert any(each["move"] == "attack" for each in offers["moves"])
    count = len(offers["moves"]) + len(offers["overridable"])
    return Case(
        f"{characters} characters and {foes} foes ({count} offers)", [ask], (gateway, store)
    )


async def main(rig):
    gateway = rig.server(store := rig.store())
    few, crowd = [await fight(gateway, store, *size) for size in SIZES]
    await in_turns([few, crowd], rounds=9)
    few.report()
    crowd.report(few)


if __name__ == "__main__":
    run(main)
