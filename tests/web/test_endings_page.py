"""A group that is wiped out, and an evening that ends."""

import pytest
from playwright.async_api import expect

from support.browser import PHONE, check_page
from support.clicks import button

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_rescuers_see_the_foes_and_the_evening_ends_until_someone_plays_on(game, visit):
    play, scouts = game.referee.play, {"group": "The scouts"}
    await game.mira.play("create_character", [11], name="Aldric", playbook="knight")
    await game.tam.play("create_character", [11], name="Brenna", playbook="knight")
    await play("load_starter")
    await play("split_party", characters=["Brenna"])
    await play("place_party", area="Weighing hall", **scouts)
    await play("spawn", monster="Rat", hp=3, **scouts)
    await game.referee.command("take_turn", {"kind": "combat", **scouts}, faces=[5], roll_rest=True)
    await play("close_in", character="Brenna", foes=["Rat"])
    desk = await visit(game.link(game.referee.token))
    phone = await visit(game.link(game.mira.token), PHONE)
    await expect(desk.get_by_role("article", name="Rat")).to_contain_text("In melee with Brenna")
    await expect(desk.locator(".hazard")).to_have_text("A sign")
    await expect(desk.locator(".play")).to_contain_text("Hidden here. The high pan: 40 gp")
    await play("ruling", path="/characters/Brenna/status", value="dead", reason="Rats")
    await play("place_party", area="Weighing hall", group="party")

    await expect(phone.get_by_role("article", name="Rat")).not_to_contain_text("In melee")
    await expect(phone.locator(".play")).to_contain_text("Also here: Brenna (dead)")
    await expect(phone.locator(".play")).not_to_contain_text("Hidden here")
    await check_page(phone, "rescuer")
    await check_page(desk, "rescue", axe=False)
    await expect(button(desk, "Bring the party")).to_be_in_viewport(ratio=0.9)
    await button(desk, "Bring the party into the fight").click()
    await expect(button(phone, "Attack").first).to_be_visible()

    line = phone.get_by_role("status", name="Whose move")
    await play("end_session")
    await expect(line).to_have_text("The session has ended")
    await expect(phone.get_by_label("Just now")).to_contain_text("The game session ends.")
    await game.tam.play("say", text="Good night")
    await phone.reload()
    await expect(line).to_have_text("The session has ended")
    await check_page(phone, "session-ended")
    await game.mira.play("pass")
    await expect(line).to_have_text("The foes act")
