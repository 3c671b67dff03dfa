"""A first delve in the stonehell preset.

Start a server with `make run`, and then:

    .venv/bin/python examples/first_delve.py [SERVER] [--out FOLDER]

The dice are the server's, so every run tells a different story.
"""

from pathlib import Path

from company import Company, gather, run


async def play(server: str, out: Path) -> Company:
    async with gather(server, "The Salt Stair", "stonehell", out) as company:
        referee, mira, tam = company.referee, company.mira, company.tam
        await mira.play("create_character", name="Mira", playbook="knight")
        await tam.play("create_character", name="Tam", playbook="bandit")
        await referee.play("add_area", name="The Salt Stair", description="White steps lead down.")
        await referee.play(
            "add_area",
            name="The Brine Crypt",
            description="Two stone coffins stand open in a shallow pool.",
            notes="The coffins' owners lie under the water.",
        )
        await referee.play("go", area="The Salt Stair")
        await mira.play("say", text="Mira goes first, shield up.")
        await company.make(tam, "light_torch")
        await company.take_turn("dungeon")
        await referee.play("place_party", area="The Brine Crypt")

        await referee.play("spawn", monster="Zombie (2)", count=2)
        await company.fight("attack")
        await referee.play("treasure", name="The coffins", coins=240, items=["salt crown (300 gp)"])
        await company.take_turn("dungeon")
        await company.make(tam, "scavenge")
        await company.make(mira, "share")
    return company


if __name__ == "__main__":
    run(play, "first-delve")
