"""The reference log of format 1: two game sessions and a fork, with fixed secrets and salts."""

import json

from rollbook.domain.log.canonical import canonical
from rollbook.domain.log.chain import genesis, leaf_of
from rollbook.domain.log.draw import commitment

SECRETS = [
    bytes.fromhex("7702d47fa907713f4242293a4fc173ab3aabd6d0a6b836e328f86ff69492578d"),
    bytes.fromhex("1c1d9057b4fbf625f0f198293ff01d59c6100003c48e77c1cecf386afee2bf81"),
    bytes.fromhex("064d0a44d5ea064d092ae2e58be9c60bfde155a8451919df436a4bbb179d482e"),
    bytes.fromhex("9f5c82f3665f603f08afd14ed183f52aa7de649e75124a3091e2ffe2fe3d866c"),
]
OPEN, HIDDEN, SECOND_OPEN, SECOND_HIDDEN = map(commitment, SECRETS)
SALTS = """
    dc90cf07de907ccc64636ceddb38e552 dbc4579ae2b3ab293213f42bb852706e
    ba76992a6079074311285334177ddda5 51e0ed5c000f3205a88bca9498b39922
    cc4efc6ae0d270fd4816cceea255e959 ae37d7031bfe91f3f544e197fba8d144
    2ab204d76cdcec4609d290441fed2eec 132f322bdc46f8e326c11756a7136103
    966af28110260703f8c0577eb7bdbe16 c4fa968a1f153361523d4a5b24ccbfc6
    d109b006e6d7f49e31145866aa5b589b ed68b5515855537ab29028c7975d75cb
    0aeee6a92dcaa89d75abf74aea9600d0 3ba34a197e698c8825e4ee1328d90331
    dd726a7a24ca7c6e046ec31b1e3993e7 5e72c6c74017a93c59544fa90b742a07
    8f732f87457510d9afc66edce74224f2 3ab5a42d1f4695c3a1de841f46777611
    18f8a64ee7f7b124516566c707adfa93 47edb4d13b026f76a1310c950012810e
""".split()  # noqa: SIM905
HEAD = "af6e0d64320a265c86868d6142a38cb8c05e24de4d62395a2586833dd87f8565"


def session(type, **fields):
    return {"type": type, "rule": "core.session", **fields}


def declared(actor, id, dice, second, last, **more):
    args = {"dice": dice, "hidden": "audience" in more}
    at = 1798178290000 + 1000 * second
    fields = {"actor": actor, "id": id, "move": "roll", "args": args, "at": at, "last": last}
    return {"type": "declared", "rule": "core.table", **fields, **more}


def dice(actor, id, sides, faces, type="dice_rolled", **more):
    fields = {"actor": actor, "id": id, "sides": sides, "faces": faces}
    return {"type": type, "rule": "core.dice", **fields, **more}


EVENTS = [
    session("session_opened", open=OPEN, hidden=HIDDEN),
    declared("s2", "a1", "1d20+1d4 # Zo\u00eb\u2028\U0001f3b2", 2, 3, commitment=OPEN),
    dice("s2", "a1", [20, 4], [17, 4]),
    declared("s1", "b1", "1d6", 4, 5, audience=[]),
    dice("s1", "b1", [6], [3], audience=[]),
    declared("s2", "a2", "2d8", 6, 7, audience=["s2"]),
    dice("s2", "a2", [8, 8], [2, 4], audience=["s2"]),
    declared("s2", "a3", "3d6", 9, 10, faces=[4], roll_rest=True),
    dice("s2", "a3", [6], [4], type="dice_entered"),
    dice("s2", "a3", [6, 6], [2, 3]),
    declared("s1", "b2", "", 11, 12, move="end_session", args={}, rule="core.session"),
    session("session_closed"),
    session("secret_revealed", secret=SECRETS[0].hex()),
    session("secret_revealed", secret=SECRETS[1].hex(), audience=[]),
    session("session_opened", open=SECOND_OPEN, hidden=SECOND_HIDDEN),
    declared("s2", "a4", "d%", 16, 17),
    dice("s2", "a4", [100], [45]),
    session("continued", table="salt-stair-2"),
    session("session_closed"),
    session(
        "session_opened",
        open="a61fb5057ef6c343aea432d21214ae78924b475b4939ebd532b700216348709d",
        hidden="049943308dc86e6db2b8307d3979bc7fb92c8d72386d3b6fc384e8df10d322aa",
    ),
]


def lines(events=EVENTS, seat=None):
    """An export with a sound chain: the referee's, or with `seat` a player's."""
    pin, rows = genesis("salt-stair"), []
    for index, event in enumerate(events):
        salt, public = SALTS[index % len(SALTS)], "audience" not in event
        leaf = leaf_of(bytes.fromhex(salt), canonical(event))
        pin = pin.then(public, leaf)
        readable = public or seat in (None, *event["audience"])
        body = {"salt": salt, "event": event} if readable else {"leaf": leaf.hex()}
        rows.append({"seq": pin.seq, "public": public, **body})
    header = {"format": "rollbook-log", "version": 1, "table": "salt-stair-2"}
    header |= {"origin": "salt-stair", "role": "player" if seat else "referee", "seat": seat}
    return [{**header, "seq": pin.seq, "head": pin.head.hex()}, *rows]


def text(values):
    return "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values)
