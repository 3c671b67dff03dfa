"""A quick fight in the odd preset, against rows of dice that everyone can see.

Start a server with `make run`, and then:

    .venv/bin/python examples/dead_in_the_cellar.py [SERVER] [--out FOLDER]

The dice are the server's, so every run tells a different story.
"""

from pathlib import Path

from company import Company, gather, run


async def play(server: str, out: Path) -> Company:
    async with gather(server, "The Dead in the Cellar", "odd", out) as company:
        referee = company.referee
        await company.mira.play("create_character", name="Mira", playbook="deserter")
        await company.tam.play("create_character", name="Tam", playbook="duellist")

        await referee.play("spawn", monster="Salt Zombie", count=2)
        for foe in referee.view["combat"]["foes"]:
            await referee.play("reveal_foe", foe=foe)
        await company.fight("first_aid", "attack")
        await referee.play("rest", span="turn")
    return company


if __name__ == "__main__":
    run(play, "dead-in-the-cellar")
