"""The quick way to read a command takes nothing that the thorough way reads differently."""

import random

from rollbook.server.settings import Settings
from rollbook.server.transport import validation

USUAL = [(b"type", b'"command"'), (b"id", b'"i"'), (b"move", b'"m"')]
KEYS = rb"type id move args commitment faces roll_rest on_behalf_of override what t\u0079pe".split()
VALUES = [
    *rb'"command" "query" "" null true 1 1.0 1e999 [] [1] {} {"a":1,"a":[2.5]}'.split(),
    *(b'{"a":"\\ud800"}', b'"\xff"', b'{"\xff":1}', b'{"a":%d}' % 10**30, b'"%s"' % (b"a" * 65)),
    *(b'{"a":%s%s}' % (b"[" * depth, b"]" * depth) for depth in (2, 3)),
    b'{"a":"%s"}' % (b"a" * 201),
]


def test_both_ways_read_the_same_command():
    rng, settings, taken = random.Random(1), Settings(max_nesting=4, max_text=200), 0
    for _ in range(20_000):
        pairs = [pair for pair in USUAL if rng.random() < 0.95]
        pairs += [(rng.choice(KEYS), rng.choice(VALUES)) for _ in range(rng.randrange(4))]
        rng.shuffle(pairs)
        message = b"{%s}" % b",".join(b'"%s":%s' % pair for pair in pairs)
        if quick := validation.plain_command(message, settings):
            taken += 1
            thorough = validation.request_of(validation.decode(message, settings), settings)
            assert repr(quick) == repr(thorough), message
    assert taken > 1000
