"""The recap, the page of a disputed entry, and the names of downloads."""

import asyncio

import pytest

from rollbook import connect
from rollbook.domain.core.table.sessions import open_session, reveal_secrets
from rollbook.domain.log.draw import Secrets, commitment
from support.auditing import VIEWERS, archive_of, ask
from support.delve import SECRETS
from support.dungeons import Expedition, dungeon
from support.processes import Server
from support.witnessing import Device


@pytest.fixture
def evening():
    delve = Expedition(dungeon(("Hall", "Crypt"), ("Crypt", "Vault")))
    delve.bandit()
    delve.play("place_party", area="Vault")
    delve.play("undo")
    delve.play("place_party", area="Crypt")
    delve.play("spawn", monster="Ghoul", hp=6, count=2)
    delve.combat_turn()
    delve.rule("Ghoul #2", "hp", 731)
    delve.play("harm", target="Ghoul", amount=9)
    delve.rule("Tam", "status", "dead")
    delve.play("ruling", reason="A mirror turns the gaze")
    delve.play(
        "ruling", path="/characters/Mira/coins", value=delve["Mira"].coins + 40, reason="Pay"
    )
    return delve


async def recap(delve, seat, **args):
    told = await ask(archive_of(delve, VIEWERS[seat]), "recap", **args)
    return {each["title"]: each["lines"] for each in told["sections"]}


async def test_a_recap_tells_what_stands_and_keeps_secrets(evening):
    told = await recap(evening, "p1")
    rulings = told.pop("What was ruled")
    assert told == {
        "Where the party went": ["The party came to Crypt by way of Hall."],
        "Whom it fought": ["Ghoul ×2: 1 slain, 1 still there."],
        "Who fell": ["Tam died."],
        "What was gained": ["The party gained 40 gp."],
        "Where things stand": [
            "The party: at Crypt, in the middle of a fight.",
            "Mira: 12 of 12 HP.",
        ],
    }
    assert "REF rules: A mirror turns the gaze" in rulings
    assert "731" not in str(rulings)
    assert "731" in str(await recap(evening, "ref"))

    journal = (await ask(archive_of(evening, VIEWERS["p1"]), "journal"))["text"]
    assert journal.index("Tam died.") < journal.index("As it happened") < journal.index("Enter ")


async def test_a_recap_can_begin_where_someone_left(evening):
    left = len(evening.log)
    evening.rule("Mira", "level", 2)
    assert list(await recap(evening, "p1", after=left)) == [
        "Whom it fought",
        "What was gained",
        "What was ruled",
        "Where things stand",
    ]
    assert "Who fell" in await recap(evening, "p1", after=len(evening.log))


async def page(delve, seq, seat="p1"):
    found = await ask(archive_of(delve, VIEWERS[seat]), "dispute", seq=seq, format="markdown")
    return found.get("text") or found["message"]


async def test_a_disputed_entry_comes_with_its_proof_its_rule_and_like_rulings(evening):
    evening.play("ruling", reason="Ladders count as two slots")
    seq = len(evening.log) + 1
    evening.play("check", by="p1", character="Mira", ability="wis")
    evening.play("challenge", by="p1", seq=seq, reason="I held up my <b>mirror</b>")
    evening.play("ruling", reason="No mirror is proof against ghouls")
    text = await page(evening, seq + 1)
    assert all(words in text for words in ("Not proved yet", r"\<b\>mirror", "turns the gaze"))
    assert not any(words in text for words in ("Ladders", "proof against", "731"))

    evening.play("end_session")
    for event in reveal_secrets(evening.state.table, {commitment(SECRETS.open): SECRETS.open}):
        evening.append(event)
    evening.append(open_session(Secrets(b"a" * 32, b"b" * 32)))
    text = await page(evening, seq)
    assert ("Proved: " in text, SECRETS.open.hex() in text) == (True, True)


async def test_a_hidden_entry_has_a_page_for_players_once_it_is_disclosed(evening):
    seq = len(evening.log) + 1
    evening.play("roll", dice="1d20+731", hidden=True)
    assert "is hidden" in await page(evening, seq)
    disclosure = len(evening.log) + 1
    evening.play("disclose", seq=seq, entry=True)
    assert "731" in await page(evening, seq) == await page(evening, disclosure)


@pytest.mark.parametrize(
    ("what", "args"), [("export", {}), ("journal", {}), ("dispute", {"seq": 1})]
)
async def test_a_referees_download_is_named_as_such(evening, what, args):
    whole = archive_of(evening)
    own = (await ask(archive_of(evening, VIEWERS["p1"]), what, **args))["name"]
    assert own.startswith("the-salt-stair")
    assert (await ask(whole, what, **args))["name"] == f"REFEREE-ONLY-{own}"
    assert (await ask(whole, what, seat="p1", **args))["name"] == own


@pytest.fixture
def patient(scratch, store):
    """A gateway whose wait for witnesses no slow machine can outlast."""
    running = Server(scratch(), "--redis", store.url, witness_seconds=30)
    yield running
    running.stop()


async def test_witnessed_dice_are_proved_at_once_and_hidden_ones_when_shown(patient, start_game):
    game = await start_game(patient, dice_witness="on")

    async def proof(seq):
        return (await game.mira.query("dispute", seq=seq))["text"]

    async with connect(game.link(game.referee.token)) as referee:
        device = await Device(game.tam).pledge()
        rows = []
        for hidden in (False, True):
            rows.append(referee.seq + 1)
            rolling = asyncio.create_task(referee.play("roll", dice="1d20", hidden=hidden))
            await device.called()
            await device.answer()
            await rolling
        await referee.play("disclose", seq=rows[1], entry=True)
    for seq in rows:
        assert "Proved: the sealed key" in await proof(seq)
