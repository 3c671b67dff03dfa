"""Random play with a meddling referee, and exports of a table that has no server."""

import json
import random
from functools import partial

import msgspec

from rollbook.domain.core.table.sessions import open_session
from rollbook.domain.errors import Rejection
from rollbook.domain.games import PRESETS
from rollbook.domain.log.canonical import canonical
from rollbook.domain.log.chain import genesis, leaf_of
from rollbook.domain.log.draw import Secrets
from rollbook.projections.exports import Header, export_line, read_export
from rollbook.projections.history import LOG_QUERIES
from rollbook.projections.history.archive import Archive
from rollbook.projections.visibility import PUBLIC, REFEREE, Viewer
from support.bot import Bot

VIEWERS = {
    "ref": Viewer("referee", "ref"),
    "p1": Viewer("player", "p1"),
    "p2": Viewer("player", "p2"),
    "spectator": PUBLIC,
}


def plain(value):
    return json.loads(msgspec.json.encode(value))


def game_part(view):
    """A view without what is never rolled back."""
    view = plain(view)
    for name in ("session", "session_open", "commitment", "hidden_commitment"):
        del view["table"][name]
    del view["table"]["seat_requests"], view["table"]["former_seats"]
    del view["table"]["invite_revocations"], view["seats"], view["docket"]["challenges"]
    return view


class Meddler(Bot):
    """Also makes the moves about the past. Unlike an offer, one of these may be refused."""

    _undone = ()

    def next_move(self, offers, view, seat, rows):
        """A move, its arguments and its override. `rows` is the length of the log.

        `offers` is the answer to `moves`, or a function that gives it for one move.
        """
        rng, referee = self.rng, view["seats"][seat]["role"] == "referee"
        recent = max(1, rows - int(rng.expovariate(1 / 15)))
        if referee and self._undone and rng.random() < 0.2:
            return "undo", {"seq": self._undone.pop()}, None
        if rng.random() < (0.3 if referee else 0.08):
            tries = self._meddling(view, recent) if referee else []
            move, args = rng.choice(
                [*tries, ("challenge", {"seq": recent, "reason": "Surely not"})]
            )
            self._undone = [rows + 1] if move == "undo" else self._undone
            return move, args, None
        if callable(offers):
            table = view["table"]
            names = PRESETS[table["preset"]].fitted(table["options"]).moves_by_name
            offer, args, override = self.choose_by_asking(names, offers, view, seat)
        else:
            offer, args, override = self.choose(offers, view, seat)
        return offer["move"], args, override

    def _meddling(self, view, recent):
        tries = [("undo", {}), *[("undo", {"seq": recent, "reason": "A slip"})] * 4]
        tries += [("undo", {"seq": recent, "rewind": True})] * 2
        tries.append(("amend", {"amends": recent, "reason": "It went otherwise"}))
        group = next(iter(view["dungeon"]["groups"]))
        changes = [{"path": f"/dungeon/groups/{group}/conditions/lost", "value": {"name": "Lost"}}]
        changes += [{"path": f"/characters/{id}/level", "add": 1} for id in view["characters"]][:1]
        changes += [{"path": f"/combat/foes/{id}/ac", "add": 1} for id in view["combat"]["foes"]]
        reasoned = {"amends": recent, "reason": "Overlooked", "precedent": "core.ruling"}
        tries.append(("amend", {"changes": changes, **reasoned}))
        tries.append(("ruling", {"reason": f"So it goes from entry {recent}"}))
        for id in list(view["docket"].get("rulings", ()))[:1]:
            tries.append(("revise_ruling", {"ruling": id, "text": f"Not before entry {recent}"}))
            tries.append(("withdraw_ruling", {"ruling": id}))
        tries += (("uphold", {"challenge": id}) for id in list(view["docket"]["challenges"])[:1])
        tries += (("drop_precedent", {"precedent": id}) for id in view["docket"]["precedents"])
        return tries


def meddle(delve, seed, moves):
    """Play on at random. Yields the events of each command, and the bot that chose it."""
    rng = random.Random(seed)
    bot = Meddler(rng)
    for _ in range(moves):
        seat = rng.choice(["ref", "ref", "p1", "p2"])
        view = plain(delve.folds.of(VIEWERS[seat]))
        move, args, override = bot.next_move(
            partial(delve.offers, seat), view, seat, len(delve.log)
        )
        try:
            decided = delve.decide(move, args, by=seat, override=override)
        except Rejection:
            continue
        events = [delve.append(event) for event in decided]
        if move == "end_session":
            delve.append(open_session(Secrets(rng.randbytes(32), rng.randbytes(32))))
        yield events, bot


def export_of(delve, viewer=REFEREE):
    pin = delve.records[-1].pin
    header = Header(
        table="table",
        origin="table",
        role=viewer.role,
        seat=viewer.seat,
        seq=pin.seq,
        head=pin.head.hex(),
    )
    return b"".join(map(export_line, [header, *(entry.row(viewer) for entry in delve.records)]))


def archive_of(delve, viewer=REFEREE):
    return Archive(read_export(export_of(delve, viewer)))


async def ask(archive, what, page_bytes=2**20, **args):
    """A query's data, or the code and message of its error."""
    try:
        return plain(await LOG_QUERIES[what].read(what, args).run(archive.reader(page_bytes)))
    except Rejection as error:
        return {"code": error.code, "message": error.message}


async def pages(archive, what, **args):
    found = [await ask(archive, what, **args)]
    while found[-1]["next"]:
        found.append(await ask(archive, what, **args | found[-1]["next"]))
    return found


def values_of(export):
    return [json.loads(line) for line in export.splitlines()]


def file_of(values):
    return "".join(json.dumps(value) + "\n" for value in values).encode()


def rechained(values):
    """What a careful forger makes: the rows numbered again, and the header fitted to them."""
    header, *rows = values
    pin = genesis(header["origin"])
    for row in rows:
        pin = pin.then(row["public"], leaf_of(bytes.fromhex(row["salt"]), canonical(row["event"])))
        row["seq"] = pin.seq
    return file_of([{**header, "seq": pin.seq, "head": pin.head.hex()}, *rows])
