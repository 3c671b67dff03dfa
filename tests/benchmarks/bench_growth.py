"""How much the store grows for the same play beside a 5,000-area dungeon, against none."""

from rig import cpu, run

from rollbook import connect, create_table
from support.dungeons import grid

AREAS, ROLLS, JUMPS = 5_000, 5_000, 10


def held(store, table_id):
    """The bytes of each of a table's keys."""
    keys = store.client.keys(f"rollbook:{{{table_id}}}:*")
    return {
        key.rpartition(b":")[2].decode(): store.client.memory_usage(key, samples=0) for key in keys
    }


async def growth(gateway, store, name, material):
    invites = await create_table(gateway.url, name)
    async with connect(invites.referee) as table:
        await table.play("create_character", name="Mira", playbook="knight")
        if material:
            await table.play("load_material", material=material)
            await table.play("place_party", area="0")
        # Past the first snapshot and the first index, which hold the dungeon once each.
        while table.seq < 600:
            await table.play("roll", dice="1d20+3")
        before = held(store, invites.table)
        for _ in range(ROLLS):
            await table.play("roll", dice="1d20+3")
        grown = {key: size - before.get(key, 0) for key, size in held(store, invites.table).items()}
        spent = cpu(gateway, store)
        for jump in range(1, JUMPS + 1):
            await table.view_at(table.seq * jump // (JUMPS + 1))
        jump_ms = 1000 * (cpu(gateway, store) - spent) / JUMPS
    snapshots = grown["snapshots"] + grown.get("parts", 0)
    print(
        f"{name}: {sum(before.values()) / 1e6:.1f} MB at first, and {sum(grown.values()) / 1e6:.2f}"
        f" MB more after {ROLLS:,} rolls, of which snapshots are {snapshots / 1e6:.2f} MB."
        f" A jump takes {jump_ms:.1f} ms of CPU."
    )
    return sum(grown.values())


async def main(rig):
    gateway = rig.server(store := rig.store())
    bare = await growth(gateway, store, "No dungeon", None)
    large = await growth(gateway, store, f"{AREAS:,} areas", grid(AREAS, 50))
    print(f"Ratio: {large / bare:.2f}")


if __name__ == "__main__":
    run(main)
