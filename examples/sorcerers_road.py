"""A journey in the hexagram preset: mettle, and magic that can misfire.

Start a server with `make run`, and then:

    .venv/bin/python examples/sorcerers_road.py [SERVER] [--out FOLDER]

The dice are the server's, so every run tells a different story.
"""

from pathlib import Path

from company import Company, gather, run


async def play(server: str, out: Path) -> Company:
    async with gather(server, "The Sorcerer's Road", "hexagram", out) as company:
        await company.mira.play("create_character", name="Mira", playbook="warrior")
        await company.tam.play("create_character", name="Tam", playbook="sorcerer")
        await company.take_turn("wilderness")

        await company.referee.play("spawn", monster="Grey Wolf")
        await company.fight("cast", "attack")
        await company.take_turn("haven")
        for player in (company.mira, company.tam):
            await company.make(player, "recover")
    return company


if __name__ == "__main__":
    run(play, "sorcerers-road")
