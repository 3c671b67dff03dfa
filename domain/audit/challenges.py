"""Challenges: a player disputes an entry, and the referee upholds, amends or retracts it."""

from collections.abc import Container, Iterator
from typing import Literal

from msgspec import UNSET
from pydantic import Field

from rollbook.domain.audit.past_entries import RowNumber, row_at
from rollbook.domain.audit.standing_rulings import find_ruling, ruling_choices
from rollbook.domain.errors import NotFound, Refused
from rollbook.domain.kernel.changes import Changes, put, remove
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Id, Offer, Text, decides
from rollbook.domain.kernel.past import AuditCommand
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.kernel.wording import because
from rollbook.domain.state import Seat, State
from rollbook.domain.state.docket import Challenge

RULEBOOK = Rulebook()
CHALLENGE = RULEBOOK.glue(
    "core.challenge",
    "Challenges",
    "Anyone at the table may dispute an entry of the chronicle. Play goes on, and the challenge "
    "stays open until the referee upholds the entry, amends it or undoes it.",
)
MOST_OPEN = 10

Verdict = Literal["upheld", "amended", "retracted"]


class Dispute(AuditCommand):
    """Dispute an entry of the chronicle."""

    seq: RowNumber = Field(description="The number of the entry")
    reason: Text
    cites: Id | None = Field(None, title="A standing ruling that bears on it")


class Uphold(AuditCommand):
    """Let a challenged entry stand."""

    challenge: Id
    reason: Text | None = None


class Challenged(Event, tag="challenged", frozen=True):
    """Someone challenges an entry."""

    challenge: Challenge

    def reduce(self, state: State) -> Changes:
        yield put(self.challenge)

    def sentence(self) -> str:
        challenge = self.challenge
        citing = f", citing the ruling “{challenge.cites}”" if challenge.cites else ""
        return f"{challenge.by} challenges entry {challenge.entry}{citing}: {challenge.reason}"


class ChallengeSettled(Event, tag="challenge_settled", frozen=True, kw_only=True):
    """A challenge gets its verdict."""

    challenge: str
    entry: int
    challenger: str
    by: str
    verdict: Verdict
    reason: str | None = None

    def reduce(self, state: State) -> Changes:
        yield remove(state.docket.challenges[self.challenge])

    def sentence(self) -> str:
        settles = f"{self.by} settles {self.challenger}'s challenge"
        return f"{settles}: entry {self.entry} is {self.verdict}.{because(self.reason)}"


def _challenge_offers(state: State, seat: Seat) -> Iterator[Offer]:
    yield Offer(choices={"cites": ruling_choices(state)})


@decides("challenge", Dispute, CHALLENGE, offers=_challenge_offers)
def challenge(play: Play, command: Dispute) -> None:
    seat, audience = play.seat, row_at(play, command.seq).event.audience
    if not (audience is None or seat.referee or seat.id in audience):
        raise Refused(CHALLENGE, f"Entry {command.seq} is hidden from you; challenge its outcome")
    own = [each for each in play.state.docket.challenges.values() if each.seat == seat.id]
    if any(each.entry == command.seq for each in own):
        raise Refused(CHALLENGE, f"Your challenge to entry {command.seq} is still open")
    if len(own) >= MOST_OPEN:
        raise Refused(CHALLENGE, f"A seat may have at most {MOST_OPEN} challenges open")
    made = Challenge(
        id=play.new_id("challenge", audience),
        entry=command.seq,
        seat=seat.id,
        by=seat.name,
        reason=command.reason,
        audience=audience,
        cites=find_ruling(play.state, command.cites).text if command.cites else UNSET,
    )
    play.emit(Challenged(made, rule=CHALLENGE, audience=audience))


def _uphold_offers(state: State, seat: Seat) -> Iterator[Offer]:
    for each in state.docket.challenges.values():
        yield Offer(f"Uphold entry {each.entry} against {each.by}", {"challenge": each.id})


@decides("uphold", Uphold, CHALLENGE, referee_only=True, offers=_uphold_offers)
def uphold(play: Play, command: Uphold) -> None:
    if command.challenge not in play.state.docket.challenges:
        raise NotFound("That challenge is not open: it may have been settled already")
    _settle(play, play.state.docket.challenges[command.challenge], "upheld", command.reason)


def settle_challenges(play: Play, rows: Container[int], verdict: Verdict) -> None:
    for each in play.state.docket.challenges.values():
        if each.entry in rows:
            _settle(play, each, verdict, None)


def _settle(play: Play, challenge: Challenge, verdict: Verdict, reason: str | None) -> None:
    play.emit(
        ChallengeSettled(
            challenge=challenge.id,
            entry=challenge.entry,
            challenger=challenge.by,
            by=play.seat.name,
            verdict=verdict,
            reason=reason,
            rule=CHALLENGE,
            audience=challenge.audience,
        )
    )
