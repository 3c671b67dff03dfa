"""A delve in B/X: a fight in the starter dungeon, treasure carried home, and a level.

Start a server with `make run`, and then:

    .venv/bin/python examples/the_kings_silver.py [SERVER] [--out FOLDER]

The dice are the server's, so every run tells a different story.
"""

from pathlib import Path

from company import Company, gather, run

TAM = {"str": 9, "dex": 16, "con": 13, "int": 11, "wis": 8, "cha": 12}


async def play(server: str, out: Path) -> Company:
    async with gather(server, "The King's Silver", "bx", out) as company:
        referee = company.referee
        await company.mira.play("create_character", name="Mira", playbook="fighter")
        await company.tam.play(
            "enter_character",
            name="Tam",
            playbook="thief",
            level=2,
            scores=TAM,
            items=["sword", "leather", "6 torches"],
        )
        await referee.play("load_starter")
        await company.make(company.tam, "light_torch")
        await company.tam.play("save", against="death")

        await referee.play("spawn", monster="Kobold Digger", count=2)
        await referee.play("surprise")
        await company.fight("attack")

        await referee.play("treasure", name="The kobolds' find", coins=3000)
        await company.make(referee, "share")
        await company.take_turn("haven")
        for player in (company.mira, company.tam):
            await company.make(player, "level_up")
    return company


if __name__ == "__main__":
    run(play, "the-kings-silver")
