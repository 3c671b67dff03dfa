"""The browser's verifier, on the logs that the Python one is tested with."""

import hashlib
import hmac
import random
import re
from base64 import b64encode

import pytest
import pytest_asyncio
from msgspec.structs import asdict

from rollbook.domain.log.chain import Pin
from rollbook.domain.log.draw import face
from rollbook.projections.exports import BadLog, export_line, read_export
from rollbook.projections.verification import verify
from support.browser import open_bare
from support.tampered import BAD_FILES, DISCLOSURE, FORGED, RESAVED, SHORT, UNREADABLE
from support.vectors import EVENTS, SECRETS, lines, session, text
from support.witnessed_log import FORGERIES, SOUND

pytestmark = pytest.mark.asyncio(loop_scope="session")

CHECK = """async (cases) => {
    const { readExport } = await import("/web/replay/export-format.js");
    const { exportProof } = await import("/web/replay/export-reader.js");
    return Promise.all(cases.map(async ([data, pins]) => {
        try {
            const log = readExport(Uint8Array.from(atob(data), (c) => c.charCodeAt(0)));
            const { awaiting, ...report } = await exportProof(log, pins)(() => {});
            return { ok: true, ...report };
        } catch (error) {
            if (!("seq" in error)) throw error;
            return { ok: false, seq: error.seq, error: error.message };
        }
    }));
}"""


@pytest_asyncio.fixture(loop_scope="session")
async def page(visit, server):
    opened = await visit(None)
    await open_bare(opened, server)
    await opened.evaluate("delete Crypto.prototype.subtle")  # As on a plain http address.
    return opened


async def in_browser(page, files, pins=()):
    pins = [{"seq": pin.seq, "head": pin.head.hex()} for pin in pins]
    return await page.evaluate(CHECK, [[b64encode(data).decode(), pins] for data in files])


async def agreed(page, files, pins=()):
    """What the browser finds, once Python has found the same."""
    reports = await in_browser(page, files, pins)
    for data, report in zip(files, reports, strict=True):
        try:
            assert report == asdict(verify(read_export(data), pins))
        except BadLog as bad:
            assert (report["ok"], report["seq"]) == (False, bad.seq), (bad, report)
    return reports


def saved(values):
    return text(values).encode()


def pin_at(seq, events=EVENTS):
    return Pin.parse(f"{seq}:{lines(events[:seq])[0]['head']}")


async def test_bad_files_are_refused_at_the_same_row_or_line_and_for_the_same_reason(page):
    reports = await agreed(page, [saved(values) for _, values in BAD_FILES.values()])
    for (reason, (seq, _)), report in zip(BAD_FILES.items(), reports, strict=True):
        assert (report["seq"], reason in report["error"]) == (seq, True), report

    reports = await agreed(page, [data for data, _ in UNREADABLE])
    for (_, reason), report in zip(UNREADABLE, reports, strict=True):
        assert re.search(reason, report["error"])

    header, *rows = lines()
    exported = [export_line(row) for row in rows]
    exported[2] = exported[2].replace(b"[17,4]", str(FORGED["faces"]).encode())
    exported[1] = exported[1].replace(b"1d20", b"2d20")
    [report] = await agreed(page, [saved([header]) + b"".join(exported)])
    assert report["error"] == "Row 2: it has been changed since it was exported"


async def test_sound_files_give_the_same_counts_and_only_a_pin_catches_a_rewrite(page):
    awkward = session("said", keys={"10": 1, "9": 2, "__proto__": 3}, text='\x00\x7f"\\\U0001f3b2')
    stories = [lines(seat="s2"), lines([*EVENTS[:5], DISCLOSURE], seat="s2"), lines([awkward])]
    reports = await agreed(page, [*RESAVED.values(), *map(saved, stories)])
    assert all(report["ok"] for report in reports)

    files = [saved(lines()), saved(SHORT), saved(lines([*EVENTS[:3], awkward]))]
    reports = await agreed(page, files, [pin_at(0), pin_at(4)])
    assert [(each["ok"], each["seq"]) for each in reports] == [(True, 20), (False, 4), (False, 4)]


async def test_the_two_verifiers_agree_on_witnessed_dice(page):
    reports = await agreed(page, [saved(values) for values, _ in SOUND.values()])
    assert [each["witnessed"] for each in reports] == [count for _, count in SOUND.values()]
    reports = await agreed(page, [saved(values) for *_, values in FORGERIES])
    for (reason, seq, _), report in zip(FORGERIES, reports, strict=True):
        assert (report["seq"], reason in report["error"]) == (seq, True), report


async def test_the_two_verifiers_agree_on_files_damaged_at_random(page):
    rng, sound = random.Random(6), saved(lines())

    def damaged():
        at, extra = rng.randrange(len(sound)), rng.choice(['"', *"0179af,:{}[] -.e\\\n", ""])
        return sound[:at] + extra.encode() + sound[at + rng.randrange(2) :]

    reports = await agreed(page, [damaged() for _ in range(300)])
    assert {report["ok"] for report in reports} == {True, False}


async def test_hashes_and_faces_match_at_every_padding_and_when_a_draw_is_repeated(page):
    key, sides = SECRETS[0], [2**31 + 1] * 20 + [2**32, 1, 6]
    found = await page.evaluate(
        """async ([key, secret, sides]) => {
            const { hmac, sha256 } = await import("/web/replay/sha256.js");
            const { facesOf } = await import("/web/replay/chain.js");
            const messages = [...Array(200).keys()].map((n) => Uint8Array.from(Array(n).keys()));
            return [
                messages.map((message) => [...sha256(message)]),
                messages.map((message) => [...hmac(Uint8Array.from(key), message)]),
                facesOf(secret, { actor: "Zoë", id: "a1", sides }),
            ];
        }""",
        [list(key), key.hex(), sides],
    )
    messages = [bytes(range(length)) for length in range(200)]
    assert found == [
        [list(hashlib.sha256(message).digest()) for message in messages],
        [list(hmac.digest(key, message, "sha256")) for message in messages],
        [face(key, "Zoë", "a1", index, size) for index, size in enumerate(sides)],
    ]
