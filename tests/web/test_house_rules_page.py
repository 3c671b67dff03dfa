import pytest
from playwright.async_api import expect

from support.browser import PHONE, check_page, turn_to
from support.clicks import button, submit

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_house_rules_are_read_by_all_and_cleared_by_the_referee(game, visit):
    toml = 'weapons.dagger.damage = "d6"\nweapons.club = false\nmonsters.Grue.level = 3'
    await game.referee.play("house_rules", toml=toml)
    player = await visit(game.link(game.mira.token), PHONE)
    seen = (await turn_to(player, "Table")).get_by_role("region", name="House rules")
    await expect(seen).to_contain_text("Dagger: damage d6")
    await expect(seen).to_contain_text("Club: taken out of the game")
    await expect(seen).not_to_contain_text("Grue")
    await expect(seen.get_by_role("button")).to_have_count(0)

    page = await visit(game.link(game.referee.token))
    rules = (await turn_to(page, "Table")).get_by_role("region", name="House rules")
    await expect(rules).to_contain_text("Grue: level 3")
    await check_page(page, "house-rules")
    await button(rules, "Clear them").click()
    await submit(page)
    await expect(rules).to_contain_text("None are in force")
    await expect(seen).to_have_count(0)
