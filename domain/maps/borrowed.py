"""What the map needs from spawning, loot and turns."""

from importlib import import_module
from importlib.util import find_spec

from rollbook.domain import spawning
from rollbook.domain.core import turns
from rollbook.domain.kernel.play import Play
from rollbook.domain.state import Group


def bring_on(play: Play, group: Group, monster: str, count: int) -> None:
    if own := getattr(spawning, "bring_on", None):
        own(play, group, monster, count)
    else:
        args = {"monster": monster, "count": count, "group": group.id}
        spawning.spawn.decide(play, spawning.spawn.read(args))


def check_monster(play: Play, monster: str, count: int) -> None:
    if own := getattr(spawning, "check_monster", None):
        own(play, monster, count)
    else:
        vars(spawning)["_read_monster"](spawning.spawn.read({"monster": monster, "count": count}))


def leave_treasure(play: Play, group: Group, name: str, coins: int, items: list[str]) -> None:
    if find_spec("rollbook.domain.core.loot"):
        import_module("rollbook.domain.core.loot").leave_treasure(play, group, name, coins, items)


def require_group_move(play: Play, group: Group, kind: str) -> None:
    if own := getattr(turns, "require_group_move", None):
        own(play, group, kind)
        return
    turns.require_turn(play, group, kind)
    turns.wait_for_group(play, group)
    play.require(
        not group.moved, turns.TURN, f"This turn's move is spent; take another {kind} turn"
    )
