"""The referee's previews, warnings and corrections in the terminal."""

from rollbook import connect
from rollbook.clients.terminal.play.state import TableState


async def test_a_referee_previews_a_rewind_is_warned_overturns_and_clears_house_rules(game):
    await game.referee.play("house_rules", toml='weapons.dagger.damage = "d6"')
    await game.mira.play("create_character", [11], name="Mira", playbook="knight")
    blow = (await game.referee.command("harm", {"target": "Mira", "amount": 5}))["first"]
    await game.tam.play("create_character", name="Newcomer", playbook="bandit")
    await game.referee.play("harm", target="Mira", amount=1)
    async with connect(game.link(game.referee.token)) as table:
        state = TableState(table)

        async def typed(words):
            await state.refresh()
            return "\n".join(each.plain for each in await state.obey(words))

        preview = await typed(f"preview {blow}")
        assert "  Mira's HP: 6 → 12\n  The character Newcomer is removed" in preview
        assert preview.endswith(f"undo seq={blow} rewind=yes")
        await typed(f"overturn {blow}")
        assert "\n6 → 11\n" in await typed("why Mira HP")
        ruling = "ruling path=/characters/Mira/hp reason=Why value="
        assert "99 HP, which is more than the maximum of 12" in await typed(f"{ruling}99")
        assert "or Mira dies" in await typed(f"{ruling}0")
        await typed("ruling A mirror turns the gaze")
        assert (await typed("rulings GAZE")).startswith("A mirror turns the gaze  Referee, entry")
        assert await typed("rulings ladder") == "No ruling has those words."
        assert "  Referee rules: A mirror turns the gaze\n" in await typed("recap")
        assert "ruling “A mirror turns the gaze” is removed" in await typed("preview")
        assert await typed("house") == "Weapons\n  dagger: damage d6"
        await typed('house_rules ""')
        assert await typed("house") == "No house rules are in force."


async def test_a_referee_searches_the_bestiary_and_sees_a_foes_powers(game):
    hag = {"name": "Bog Hag", "hp": 9, "powers": [{"name": "Wail", "text": "Mules bolt."}]}
    material = {"name": "Fen", "monsters": [hag, {"name": "Gnat"}]}
    await game.referee.play("load_material", material=material)
    async with connect(game.link(game.referee.token)) as table:
        state = TableState(table)

        async def typed(words):
            await state.refresh()
            return "\n".join(each.plain for each in await state.obey(words))

        assert await typed("monsters mules") == "Bog Hag  1 HD, 9 HP\n   Wail. Mules bolt."
        await typed("spawn Bog Hag")
        assert "Wail. Mules bolt." in await typed("look")
