"""An ambush in the pool preset: initiative, Might, morale and wounds.

Start a server with `make run`, and then:

    .venv/bin/python examples/toll_bridge.py [SERVER] [--out FOLDER]

The dice are the server's, so every run tells a different story.
"""

from pathlib import Path

from company import Company, gather, run


async def play(server: str, out: Path) -> Company:
    async with gather(server, "The Toll Bridge", "pool", out) as company:
        referee, mira, tam = company.referee, company.mira, company.tam
        await mira.play(
            "create_character", name="Mira", kin="human", abilities=["Skirmisher", "Brutality"]
        )
        await tam.play("create_character", name="Tam", kin="halfling", abilities=["Second Wind"])
        await tam.play("train", skill="Persuasion", dice=2)
        await tam.play("say", text="Tam tries to talk the toll down.")
        await tam.play("check", ability="cha", skill="Persuasion", needed=4)
        await company.answer_prompts()

        await referee.play("spawn", monster="Cutthroat", count=3)
        await company.fight("first_aid", "skirmish", "attack")
        for player in (mira, tam):
            await company.make(player, "first_aid", "second_wind")
        await referee.play("rest", span="night")
    return company


if __name__ == "__main__":
    run(play, "toll-bridge")
