"""Forms for moves that the page has never heard of."""

from playwright.async_api import expect
from pydantic import BaseModel, Field

from support.clicks import button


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
    page = await visit(server.url)
    await expect(button(page, "Start the table")).to_be_visible()
    await page.evaluate(
        """async (schema) => {
            const { fieldsOf } = await import("/web/forms/fields.js");
            window.fields = fieldsOf(schema);
            document.querySelector("main").replaceChildren(fields.node);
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
