"""The page's Markdown is held against markdown-it-py, which reads referees' files."""

import re

import pytest
from markdown_it import MarkdownIt

pytestmark = pytest.mark.asyncio(loop_scope="session")

RENDER = """async (texts) => {
    const main = document.querySelector("script[src]").src;
    const { prose } = await import(new URL("markdown.js", main));
    return texts.map((text) => prose(text).innerHTML);
}"""
TEXTS = [
    "A **bold** and _slanted_ word, and ***both***.",
    "**Lore**: _Dining Hall_. _Smell_.",
    "**a _b_ c** and *d **e** f* and `1d6*2`",
    "max_hp_now and 2 * 3 * 4, with \\*stars\\* and a lone ** mark",
    "- One\n  - Under **it**\n    - Deeper\n- Two\n\nAfter.",
    "Before:\n- a\n\n- b\n\n1. c\n2. d\n   - e",
    "> Read *this*\n> aloud\n\nThen ____ this\n\n---",
    "<img src=x onerror=alert(1)> <b>no</b> <script>alert(1)</script>",
]


def bare(html):
    return re.sub(r'</?p>| value="\d+"| /(?=>)|\s', "", html)


async def test_lists_and_emphasis_become_elements_and_tags_stay_text(visit, game):
    page = await visit(game.link(game.referee.token))
    parser = MarkdownIt("commonmark", {"html": False})
    shown = await page.evaluate(RENDER, TEXTS)
    assert [bare(html) for html in shown] == [bare(parser.render(text)) for text in TEXTS]
    typed = ["1d6*10 or 2d6*10", "[a](javascript:alert(1))", "one\ntwo"]
    assert await page.evaluate(RENDER, typed) == [f"<p>{text}</p>" for text in typed]
    [deep] = await page.evaluate(RENDER, ["> " * 5_000 + "end"])
    assert deep.count("<blockquote>") == 9
