"""Properties of seeded random games in which the referee undoes, rewinds and rules."""

import json
import random
from itertools import pairwise

import pytest
from msgspec import UNSET

from rollbook.domain.audit.undoing import Undone
from rollbook.domain.errors import Refused
from rollbook.domain.games import PRESETS, REGISTRY
from rollbook.domain.kernel.changes import path_of, value_at
from rollbook.projections.recheck import recheck
from support.auditing import VIEWERS, archive_of, ask, game_part, meddle, pages, plain
from support.delve import Delve


class Game:
    def __init__(self, preset):
        self.delve, self.rng = Delve(PRESETS[preset]), random.Random(preset)
        self.held = {len(self.delve.log): self.delve.folds.copy()}
        """Everyone's state after each command."""
        self.commands = []
        for events, bot in meddle(self.delve, f"meddled {preset}", 220):
            self.bot = bot
            self.commands.append((max(self.held), events))
            self.held[len(self.delve.log)] = self.delve.folds.copy()
        self.exports = {seat: archive_of(self.delve, viewer) for seat, viewer in VIEWERS.items()}


@pytest.fixture(scope="module")
def games():
    return [Game(preset) for preset in PRESETS]


def same_game(folds, others):
    return all(game_part(folds.of(v)) == game_part(others.of(v)) for v in VIEWERS.values())


def test_the_games_reach_every_kind_of_meddling(games):
    reached = {type(event) for game in games for event in game.delve.log}
    ours = ("rollbook.domain.audit", "rollbook.domain.core.prompts.precedents")
    kinds = {tag: kind for tag, kind in REGISTRY.events.items() if kind.__module__.startswith(ours)}
    unreached = {tag for tag, kind in kinds.items() if kind not in reached}
    assert unreached == {"continued", "disclosed", "witnessed", "witness_missed"}
    undos = [event for game in games for event in game.delve.log if isinstance(event, Undone)]
    ways = {"rewind" if e.rewind else "redo" if e.move == "undo" else "undo" for e in undos}
    assert ways == {"undo", "redo", "rewind"}


def test_no_undo_leaves_anything_that_belongs_to_what_is_gone(games):
    for state in (folds.referee for game in games for folds in game.held.values()):
        groups, areas = state.dungeon.groups, state.dungeon.areas
        assert {each.group for each in state.characters.values()} <= groups.keys()
        assert {each.group for each in state.combat.foes.values()} <= state.combat.fights.keys()
        assert {each.area for each in groups.values()} <= {None, *areas}
        assert {id for each in areas.values() for id in each.exits} <= state.dungeon.passages.keys()


def test_each_export_replays_to_the_view_that_its_seat_held(games):
    for game in games:
        for seq in game.rng.sample(sorted(game.held), 8):
            for seat, viewer in VIEWERS.items():
                assert game.exports[seat].folds_after(seq).referee == game.held[seq].of(viewer)


def test_a_rewind_gives_everyone_the_view_from_before_its_entry(games):
    rewinds = [
        (game, before, events)
        for game in games
        for before, events in game.commands
        if any(isinstance(event, Undone) and event.rewind for event in events)
    ]
    assert len(rewinds) >= len(games)
    for game, before, events in rewinds:
        then = game.held[max(seq for seq in game.held if seq < events[1].of)]
        assert same_game(game.held[before + len(events)], then)


@pytest.mark.parametrize("preset", PRESETS)
def test_undoing_the_latest_command_restores_every_view_and_undoing_that_brings_it_back(preset):
    delve = Delve(PRESETS[preset])
    before, undone = delve.folds.copy(), set()
    for events, _ in meddle(delve, preset, 120):
        after, declared = delve.folds.copy(), events[0]
        try:
            undo = delve.play("undo", seq=declared.last)
        except Refused as refusal:
            assert "never rolled back" in refusal.message
            assert same_game(after, before)
        else:
            assert same_game(delve.folds, before), declared
            delve.play("undo", seq=undo[0].last)
            assert same_game(delve.folds, after), declared
            undone.add(declared.move)
        before = delve.folds.copy()
    assert len(undone) > 10


def test_todays_rules_decide_every_command_as_it_was_decided(games):
    for game in games:
        report = recheck(game.exports["ref"])
        assert (report.commands, report.differences) == (len(game.commands), [])


def paths_in(value, path=""):
    for key, inner in value.items() if isinstance(value, dict) else ():
        yield f"{path}/{key}"
        yield from paths_in(inner, f"{path}/{key}")


def paths_of(game, count):
    views = [plain(game.held[seq].referee) for seq in game.rng.sample(sorted(game.held), 3)]
    return game.rng.sample(sorted({path for view in views for path in paths_in(view)}), count)


async def test_a_seat_learns_nothing_from_the_whole_log_that_its_own_export_would_not_say(games):
    for game in games:
        questions = [("why", {"path": path}) for path in paths_of(game, 25)]
        questions += [("why", {"path": path}) for path in ("/dungeon", "/combat", "/docket")]
        questions += [(what, {}) for what in ("chapters", "docket", "dice", "view")]
        questions += [("chronicle", {"limit": 200}), ("chronicle", {"text": "secret"})]
        questions += [("journal", {"session": 1, "format": f}) for f in ("markdown", "html")]
        secrets = game.bot.kept_from("p1", plain(game.delve.folds.public))
        told = json.dumps(await pages(game.exports["p1"], "chronicle"))
        for what, args in questions:
            answer = await ask(game.exports["ref"], what, seat="p1", **args)
            assert answer == await ask(game.exports["p1"], what, **args), (what, args)
            assert not [word for word in secrets if word in json.dumps(answer) and word not in told]


async def test_why_names_just_the_commands_across_which_a_value_changed(games):
    for game in games:
        ends = sorted(game.held)
        for path in paths_of(game, 12):
            for seat in ("ref", "p1"):
                held = [value_at(game.held[e].of(VIEWERS[seat]), path_of(path)) for e in ends]
                found = await ask(game.exports[seat], "why", path=path, limit=200)
                rows = [change["seq"] for change in found.get("changes", ())]
                for (start, old), (end, new) in pairwise(zip(ends, held, strict=True)):
                    if old != new and not found["next"]:
                        assert any(start < row <= end for row in rows), (path, end)
                if all(type(each) in (int, str, bool) or each is UNSET for each in held):
                    steps = [(c.get("old"), c.get("new")) for c in found.get("changes", ())]
                    assert all(a[1] == b[0] for a, b in pairwise(steps)), path
                    assert (steps[-1][1] if steps else found.get("value")) == found.get("value")


async def test_pages_of_the_chronicle_hold_every_readable_row_once_in_either_order(games):
    game = games[0]
    for seat, viewer in VIEWERS.items():
        readable = [seq for seq, event in enumerate(game.delve.log, 1) if viewer.may_read(event)]
        both = [
            await pages(
                game.exports[seat], "chronicle", oldest_first=way, limit=limit, page_bytes=room
            )
            for way, limit, room in ((True, 7, 2**20), (False, 200, 9000))
        ]
        onwards, backwards = ([e for page in each for e in page["entries"]] for each in both)
        assert onwards == backwards[::-1]
        assert [line["seq"] for entry in onwards for line in entry["lines"]] == readable
