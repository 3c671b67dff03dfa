"""Chapters, search, why, dice statistics and journals."""

import random
from collections import Counter
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from rollbook.domain.core.table.sessions import open_session
from rollbook.domain.log.draw import Secrets
from rollbook.projections.history.dice import strangest
from support.auditing import VIEWERS, archive_of, ask, pages
from support.delve import Delve

NASTY = "<script>x</script> [a](javascript:x) ![b](c) **b** `c` ~~d~~ http://e.org &amp;\n# f\x1b"


@pytest.fixture(scope="module")
def story():
    delve = Delve()
    delve.knight()
    delve.bandit()
    delve.play("say", by="p1", text=NASTY)
    delve.play("spawn", monster="Ogre", hp=731, count=2)
    delve.combat_turn()
    delve.play("harm", target="Mira", amount=2)
    delve.play("harm", target="Tam", amount=5)
    delve.play("undo", reason="The wrong target")
    delve.play("end_fight", override="They flee")
    delve.play("end_session")
    delve.append(open_session(Secrets(b"2" * 32, b"3" * 32)))
    delve.play("say", by="p2", text="The key is under the mat", to=[])
    delve.rule("Mira", "hp", 3)
    delve.play("end_session")
    delve.append(open_session(Secrets(b"4" * 32, b"5" * 32)))
    return delve


@pytest.fixture(scope="module")
def log(story):
    return archive_of(story)


def row_of(story, tag):
    return next(seq for seq, e in enumerate(story.log, 1) if e.__struct_config__.tag == tag)


async def test_chapters_are_the_sessions_fights_and_turns(story, log):
    chapters = (await ask(log, "chapters"))["chapters"]
    titles = ["Session 1", "Fight: Ogre ×2", "Round 1", "Session 2", "Session 3"]
    assert [chapter["title"] for chapter in chapters] == titles
    first, fight, turn, second, third = ((each["seq"], each["last"]) for each in chapters)
    assert first == (1, row_of(story, "session_closed"))
    assert fight == (row_of(story, "fight_began"), row_of(story, "fight_ended"))
    assert turn == (row_of(story, "turn_began"), fight[1])
    assert (second[0], third[1]) == (first[1] + 1, len(story.log))
    assert (await ask(log, "chapters", session=2))["chapters"] == chapters[3:4]
    assert "latest is 3" in (await ask(log, "chapters", session=4))["message"]


@pytest.mark.parametrize(
    ("filters", "moves"),
    [
        ({"character": "tam", "kind": "harm"}, ["harm"]),
        ({"actor": "P1"}, ["say", "create_character"]),
        ({"rule": "core.undo"}, ["undo"]),
        ({"rule": "core", "kind": "undo"}, ["undo"]),
        ({"rule": "pool"}, []),
        ({"kind": "ruled"}, ["ruling"]),
        ({"text": "MAT key"}, ["say"]),
        ({"text": "MAT key", "seat": "p1"}, []),
        ({"kind": "spawn", "seat": "spectator"}, []),
    ],
)
async def test_the_chronicle_is_filtered_within_what_the_viewer_may_read(log, filters, moves):
    entries = (await ask(log, "chronicle", **filters))["entries"]
    assert [entry["move"] for entry in entries] == moves


@pytest.mark.parametrize(
    ("filters", "meant"),
    [
        ({"rule": "core.und"}, "core.undo"),
        ({"rule": "hazzard"}, "hazard"),
        ({"kind": "rol"}, "roll"),
    ],
)
async def test_a_mistyped_filter_is_refused_with_what_was_meant(log, filters, meant):
    refusal = await ask(log, "chronicle", **filters)
    assert refusal["code"] == "invalid"
    assert refusal["message"].endswith(f"did you mean {meant}?")


async def test_why_tells_of_an_undo_and_of_any_moment(story, log):
    found = await ask(log, "why", path="/characters/Tam/hp")
    steps = [(c["move"], c.get("old"), c["new"], c["retracted"]) for c in found["changes"]]
    assert steps == [
        ("create_character", None, 10, False),
        ("harm", 10, 5, True),
        ("undo", 5, 10, False),
    ]
    assert (found["value"], found["changes"][1]["what"]) == (10, "Tam's hp")
    then = await ask(log, "why", path=found["path"], at=found["changes"][1]["seq"], limit=1)
    assert (then["value"], then["changes"]) == (5, found["changes"][1:2])
    paged = await pages(log, "why", path=found["path"], limit=1)
    assert [change for page in paged[::-1] for change in page["changes"]] == found["changes"]


async def test_why_reaches_into_lists_and_up_to_whole_things(delve):
    delve.play("spawn", monster="Zombie", row=[[3, 5], [2, 1]])
    delve.rule("Zombie", "row", [[3, 6], [2, 1]])
    log, zombie = archive_of(delve), "/combat/foes/Zombie"
    attack = (await ask(log, "why", path=f"{zombie}/row/0/1"))["changes"]
    assert [change["new"] for change in attack] == [5, 6]
    assert (await ask(log, "why", path=zombie))["changes"][-1]["what"] == "Zombie's row"


async def test_only_the_referee_may_look_through_another_seat(story):
    own = archive_of(story, VIEWERS["p1"])
    assert (await ask(own, "view", seat="p2"))["code"] == "forbidden"
    assert await ask(own, "view", seat="p1") == await ask(own, "view")


async def test_loaded_dice_are_called_unusual_and_drawn_ones_are_not(delve):
    delve.play("roll", by="p1", dice="600d6")
    delve.play("roll", [20, 19, 20, 18] * 5, by="p2", dice="20d20")
    delve.play("roll", [3] * 3, dice="3d8", hidden=True)
    found = await ask(archive_of(delve), "dice", seat="p1")
    fair, loaded = found["dice"]
    assert (fair["rolls"], sum(fair["counts"]), fair["unusual"]) == (600, 600, False)
    assert (loaded["typed"], loaded["mean"], loaded["unusual"]) == (True, 19.25, True)
    assert "they run high, averaging 19.2 against 10.5" in loaded["reading"]
    assert "P2's typed-in d20" in found["reading"]
    assert (await ask(archive_of(delve), "dice"))["dice"][2]["reading"] == "Too few rolls to say."


@pytest.mark.parametrize(("sides", "rolls"), [(2, 10), (6, 12), (6, 100), (20, 40)])
def test_fair_dice_are_no_more_often_strange_than_the_chance_says(sides, rolls):
    rng = random.Random(sides)
    tallies = (Counter(rng.choices(range(1, sides + 1), k=rolls)) for _ in range(1500))
    assert sum(strangest(tally, sides)[0] < 0.05 for tally in tallies) < 1500 * 0.05


def test_a_face_that_never_shows_is_noticed_although_the_mean_is_right():
    chance, oddity = strangest(Counter({1: 25, 2: 20, 4: 30, 5: 25, 6: 20}), 6)
    assert oddity == "3 came up never in 120 rolls"
    assert chance == pytest.approx(2 * 2 * 6 * (5 / 6) ** 120)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.addresses = Counter(), "", []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        self.addresses += (value for name, value in attributes if name in ("href", "src"))

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("format", ["markdown", "html"])
async def test_a_journal_tells_one_session_and_keeps_text_as_text(log, format):
    async def journal(**args):
        text = "".join(page["text"] for page in await pages(log, "journal", format=format, **args))
        markdown = MarkdownIt("commonmark").enable("strikethrough")
        return text, Page(markdown.render(text) if format == "markdown" else text)

    whole, page = await journal(session=1, seat="p2")
    assert NASTY.replace("\n", " ").rstrip("\x1b") in page.text
    assert (page.tags["h1"], page.tags["script"], page.tags["s"] + page.tags["del"]) == (1, 0, 1)
    assert all(address.startswith("#") for address in page.addresses)
    assert all(words in page.text for words in ("Fight: Ogre ×2", "Mira: 10 of 12 HP", "As P2 saw"))
    assert "731 " not in page.text
    assert (await journal(session=1, seat="p2", page_bytes=900))[0] == whole
    _, latest = await journal()
    assert ("session 2" in latest.text, "under the mat" in latest.text) == (True, True)
