"""The notebook, characters' files and rolled amounts in the terminal."""

import pytest

from rollbook import connect
from rollbook.clients.sdk.lines.fields import InputError
from rollbook.clients.terminal.play.state import TableState


async def test_pages_notes_files_and_dice_are_typed(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    await game.mira.play("create_character", [11], name="Mira", playbook="knight")
    async with connect(game.link(game.referee.token)) as table:
        state = TableState(table)

        async def typed(words):
            await state.refresh()
            return "\n".join(each.plain for each in await state.obey(words))

        await typed('write_page "The Abbot" text="Is a ghoul" topic=person')
        assert await typed("notebook ghoul") == "The Abbot  person, secret\n Is a ghoul"
        assert await typed("notebook dragon") == "No page has those words."
        await typed("harm Mira 2d1 + 1")
        await typed("write_notes Mira notes=Owes Tam")
        assert (await typed("sheet Mira")).endswith("Notes\n Owes Tam")
        assert await typed("export Mira") == "Mira is saved in Mira.character.json."
        with pytest.raises(InputError, match="File exists"):
            await typed("export Mira")
        await typed("bring Mira.character.json")
        assert [each["hp"] for each in table.view["characters"].values()] == [9, 9]
