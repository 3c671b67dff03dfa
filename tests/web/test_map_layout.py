"""Where the page draws areas that have no shape, on seeded random keys."""

import json
import random
from itertools import pairwise

import msgspec
import pytest

from support.browser import open_bare
from support.delve import Delve
from support.dungeons import dungeon

pytestmark = pytest.mark.asyncio(loop_scope="session")

WAYS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
WAYS |= {"north-east": (1, -1), "south-west": (-1, 1), "north-west": (-1, -1), "south-east": (1, 1)}
NAMES = {way: f"{name} door" for name, way in WAYS.items()}
CHARTS = """async (text) => {
    const { chartOf, levelsOf } = await import("/web/map/chart.js");
    return JSON.parse(text).map((dungeon) => {
        const { rooms, ways } = chartOf(dungeon, levelsOf(dungeon)[0]);
        return {
            rooms: Object.fromEntries([...rooms.values()].map((it) => [it.area.name, it.body])),
            lines: ways.map(({ line }) => line),
        };
    });
}"""


def sign(number):
    return (number > 0) - (number < 0)


def random_key(seed, size):
    """Rooms that could be drawn, with loops, long passages and some that name no bearing."""
    rng, places, joined = random.Random(seed), [(0, 0)], {}
    while len(places) < size:
        (x, y), far = (start := rng.choice(places[-6:])), rng.choice([1, 1, 2, 3])
        across, down = rng.choice(list(NAMES)[: rng.choice([4, 4, 4, 8])])
        if (end := (x + far * across, y + far * down)) not in places:
            places.append(end)
        joined[start, end] = (across, down)
    for _ in range(size // 4):
        start, end = rng.sample(places, 2)
        way = (sign(end[0] - start[0]), sign(end[1] - start[1]))
        joined[start, end] = rng.choice([way, None])
    passages = []
    for (start, end), way in joined.items():
        names = {"name": NAMES[way], "back": NAMES[-way[0], -way[1]]} if way else {}
        passages.append((f"Room {places.index(start)}", f"Room {places.index(end)}", names))
    return passages


def explored(passages, seed, count):
    """The referee's and the players' maps, once so many areas have been shown."""
    delve, rng = Delve(), random.Random(seed)
    delve.play("load_material", material=dungeon(*passages))
    shown = []
    for _ in range(count):
        near = {end for each in passages if {*each[:2]} & {*shown} for end in each[:2]}
        shown.append(rng.choice(sorted(near - {*shown})) if shown else "Room 0")
        delve.play("reveal", place=shown[-1])
    return [delve.state.dungeon, delve.folds.public.dungeon]


def under_a_room(chart):
    """The points of lines that lie inside rooms."""
    points = (
        (x + (across - x) * step / 60, y + (down - y) * step / 60)
        for line in chart["lines"]
        for (x, y), (across, down) in pairwise(line)
        for step in range(61)
    )
    boxes = chart["rooms"].values()
    return [
        (x, y)
        for x, y in points
        if any(
            0.01 < x - left < w - 0.01 and 0.01 < y - top < h - 0.01 for left, top, w, h in boxes
        )
    ]


def astray(chart, passages):
    """The passages whose far end is not on the side that they name."""
    rooms = chart["rooms"]
    return [
        (start, end, names["name"])
        for start, end, names in passages
        if names and start in rooms and end in rooms
        for axis, wanted in enumerate(WAYS[names["name"].removesuffix(" door")])
        if wanted and sign(rooms[end][axis] - rooms[start][axis]) != wanted
    ]


@pytest.fixture
def charts(server, visit):
    async def of(dungeons):
        page = await visit(None)
        await open_bare(page, server)
        return await page.evaluate(CHARTS, msgspec.json.encode(dungeons).decode())

    return of


async def test_lines_avoid_rooms_bearings_hold_and_viewers_agree(charts):
    keys = [random_key(seed, 18) for seed in range(8)]
    maps = [explored(key, seed, count) for seed, key in enumerate(keys) for count in (0, 10)]
    drawn = iter(await charts([each for pair in maps for each in pair]))
    for key in keys:
        unexplored, _, referee, players = (next(drawn) for _ in range(4))
        assert [under_a_room(each) for each in (unexplored, referee, players)] == [[], [], []]
        assert astray(unexplored, key) == astray(players, key) == []
        assert len(players["rooms"]) == 10
        assert players["rooms"].items() <= referee["rooms"].items()
        assert len({json.dumps(box) for box in referee["rooms"].values()}) == 18


async def test_exploring_a_passage_further_moves_no_room(charts):
    key = [(f"Room {number // 2}", f"Room {number + 1}", {}) for number in range(14)]
    drawn = await charts([explored(key, 1, count)[1] for count in range(1, 16)])
    for before, after in pairwise(drawn):
        assert before["rooms"].items() < after["rooms"].items()


async def test_a_key_that_contradicts_itself_is_still_drawn(charts):
    east = {"name": "east door", "back": "west door"}
    key = [(f"Room {number}", f"Room {(number + 1) % 5}", east) for number in range(5)]
    [chart] = await charts(explored(key, 0, 0)[:1])
    assert (len(astray(chart, key)), under_a_room(chart)) == (1, [])
