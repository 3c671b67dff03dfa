"""Fixed values of log format 1. If one changes, old logs no longer verify."""

import pytest

from rollbook.domain.log.canonical import canonical
from rollbook.domain.log.chain import chained, genesis, leaf_of
from rollbook.domain.log.draw import commitment, face
from support.vectors import HEAD, SECRETS, lines

TEN_DICE = [4, 6, 6, 8, 10, 12, 20, 100, 1, 3]


def test_the_commitment_to_a_secret_of_zeros():
    expected = "ad3a3c5083c3480fdb9b1e3791f48f2a1de78488481c446c8e762f279a42cec9"
    assert commitment(bytes(32)) == expected


@pytest.mark.parametrize(
    ("secret", "actor", "id", "sides", "faces"),
    [
        (0, "s2", "9f2c", TEN_DICE, [1, 3, 2, 2, 9, 5, 17, 80, 1, 2]),
        (1, "s2", "9f2c", TEN_DICE, [3, 2, 4, 5, 2, 3, 4, 32, 1, 3]),
        (0, "s29", "f2c", [20] * 6, [2, 20, 4, 14, 3, 14]),
        (0, "s2", "würfel-🎲", [20] * 6, [8, 10, 1, 20, 18, 4]),
        pytest.param(0, "s2", "c407", [10**6] * 2, [134336, 15344], id="a biased draw is skipped"),
    ],
)
def test_faces(secret, actor, id, sides, faces):
    assert [face(SECRETS[secret], actor, id, *die) for die in enumerate(sides)] == faces


@pytest.mark.parametrize(
    ("fields", "salt", "leaf"),
    [
        (
            {
                "args": {
                    "b": [{"z": 1, "a": None}, [], {}],
                    "a": True,
                    "B": False,
                    "_": "",
                    "10": 1,
                    "9": 2,
                    "": 0,
                    "a b": 3,
                }
            },
            "fb9f0157850d5bc6dd57b4ccd71d9a09",
            "106a14de1031c68ec5a67ef45dd81f2075fefb3a1d04950652e481e19f337e2c",
        ),
        (
            {"args": {"text": "Zo\xeb Zoe\u0308 \u9f8d \U0001f3b2 \u2028\u2029\x85\xa0\ufeff"}},
            "1dda45301605a5ee3bafa48e5dee98d5",
            "195a6702ece6bcc09dc9690e4d87715e44bcd4d4ed887a027b05d2c990222b46",
        ),
        (
            {"args": {"text": "\x00\x01\x08\t\n\x0b\x0c\r\x1f\x7f \"\\/ <&>'"}},
            "9789b6994d1d517aca4125dc7faf4313",
            "a526c7ed143076712183ad6ef0755b4fee29084633dece322b96e6d251f3d9cb",
        ),
        (
            {
                "at": 1798178289000,
                "args": {"n": [0, -1, 1000000000000000, 9007199254740991, -9007199254740991]},
            },
            "7349bf1e7b90053d69b84f5489117114",
            "44f07ff7f6778822ffcda6b73ee7d652a8072203d677e0753cc2a0e1dbcc5ae5",
        ),
    ],
    ids=["key order", "text beyond ASCII", "control characters", "integers"],
)
def test_leaves_of_canonical_events(fields, salt, leaf):
    event = canonical({"type": "declared", "rule": "core.dice", **fields})
    assert leaf_of(bytes.fromhex(salt), event).hex() == leaf


def test_the_first_and_last_heads_of_the_reference_log():
    first = "24b05ded78993acc26872856ec235a3b2f992d5efd0d356bf4a040608c4b3cbb"
    assert genesis("salt-stair").head.hex() == first
    assert lines()[0]["head"] == HEAD


@pytest.mark.parametrize("salt", [b"", bytes(15), bytes(range(16)), bytes(17)])
def test_a_run_of_rows_is_chained_as_each_would_be_alone(salt):
    start, events = genesis("salt-stair"), [b"{}", b'{"text":"%s"}' % (b"x" * 300)]
    leaves = [leaf_of(salt, event) for event in events]
    first = start.then(True, leaves[0])
    heads = [first.head, first.then(False, leaves[1]).head]
    assert chained(start, [salt, salt], events, [True, False]) == (leaves, heads)
