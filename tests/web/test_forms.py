"""Forms: for moves that the page has never heard of, and under updates."""

import pytest
from pydantic import BaseModel, Field

from support.browser import open_bare
from support.clicks import button

pytestmark = pytest.mark.asyncio(loop_scope="session")


class Rune(BaseModel):
    word: str
    power: int = 1


class Inscribe(BaseModel):
    rune: Rune
    strokes: list[tuple[int, int]]
    tolls: dict[str, int]
    story: str = Field(json_schema_extra={"format": "textarea"})
    loud: bool = True
    witnesses: list[str] = []
    depth: int | None = None


async def test_a_schema_of_records_lists_and_dictionaries_is_filled_in_without_json(server, visit):
    page = await visit(None)
    await open_bare(page, server)
    await page.evaluate(
        """async (schema) => {
            const { fieldsOf } = await import("/web/forms/fields.js");
            window.fields = fieldsOf(schema);
            document.body.replaceChildren(fields.node);
        }""",
        Inscribe.model_json_schema(),
    )
    await page.get_by_label("Word").fill("17")
    strokes, tolls = (page.get_by_role("group", name=name) for name in ("Strokes", "Tolls"))
    await button(strokes, "Add").click()
    for at in range(4):
        await strokes.get_by_role("spinbutton").nth(at).fill(str(at))
    await tolls.get_by_label("Name").fill("__proto__")
    await tolls.get_by_label("Value").fill("-3")
    await page.get_by_label("Story").fill("Two\nlines")
    await page.get_by_label("Loud").uncheck()

    given = await page.evaluate("JSON.stringify(fields.read())")
    assert Inscribe.model_validate_json(given, strict=True).model_dump(exclude_unset=True) == {
        "rune": {"word": "17"},
        "strokes": [(0, 1), (2, 3)],
        "tolls": {"__proto__": -3},
        "story": "Two\nlines",
        "loud": False,
    }


async def test_a_redrawn_list_follows_its_suggestion_until_a_person_has_chosen(server, visit):
    page = await visit(None)
    await open_bare(page, server)
    suggest = """async (suggested) => {
        const { el, redraw } = await import("/web/dom.js");
        const option = (key) => el("option", { key, selected: key === suggested }, key);
        redraw(document.body, el("select", {}, ["Mira", "Tam", "Wren"].map(option)));
        return document.querySelector("select").value;
    }"""
    assert [await page.evaluate(suggest, name) for name in ("Mira", "Tam")] == ["Mira", "Tam"]
    await page.get_by_role("combobox").select_option("Wren")
    assert await page.evaluate(suggest, "Mira") == "Wren"
