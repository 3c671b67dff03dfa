"""Sentences about rulings, challenges, undo and the rest of the referee's record."""

from rollbook.domain.audit.challenges import Challenged, ChallengeSettled
from rollbook.domain.audit.continuing import Continued
from rollbook.domain.audit.disclosures import Disclosed
from rollbook.domain.audit.rulings import Overturned, Ruled
from rollbook.domain.audit.undoing import Restored, Undone
from rollbook.domain.core.precedents import PrecedentDropped, PrecedentKept
from rollbook.domain.kernel.events import decode_event
from rollbook.domain.log.canonical import canonical
from rollbook.projections.sentences.registry import aside, sentence, tells


def _because(reason: str | None) -> str:
    return f" Reason: {reason}" if reason else ""


@tells(Ruled)
def _ruled(event: Ruled) -> str:
    amends = f", amending entry {event.amends}" if event.amends else ""
    if event.old is None:
        change = f"{event.what} is added, as {event.new}"
    elif event.new is None:
        change = f"{event.what} is removed"
    else:
        change = f"{event.what} is {event.new}, not {event.old}"
    return f"{event.by} rules that {change}{amends}.{_because(event.reason)}"


@tells(Overturned)
def _overturned(event: Overturned) -> str:
    return f"{event.by} rules on the outcome of entry {event.amends}: {event.reason}"


@tells(Undone)
def _undone(event: Undone) -> str:
    verb = "rewinds to before" if event.rewind else "undoes"
    move = aside(event.move and event.move.replace("_", " "))
    return f"{event.by} {verb} entry {event.of}{move}.{_because(event.reason)}"


@tells(Restored)
def _restored(event: Restored) -> str:
    count, kind = len(event.values), "value" if event.public else "hidden value"
    return f"1 {kind} is put back." if count == 1 else f"{count or 'No'} {kind}s are put back."


@tells(Disclosed)
def _disclosed(event: Disclosed) -> str:
    hidden = sentence(decode_event(canonical(event.event)))
    return f"The referee shows hidden row {event.of}: {hidden}"


@tells(Challenged)
def _challenged(event: Challenged) -> str:
    challenge = event.challenge
    return f"{challenge.by} challenges entry {challenge.entry}: {challenge.reason}"


@tells(ChallengeSettled)
def _challenge_settled(event: ChallengeSettled) -> str:
    settles = f"{event.by} settles {event.challenger}'s challenge"
    return f"{settles}: entry {event.entry} is {event.verdict}.{_because(event.reason)}"


@tells(PrecedentKept)
def _precedent_kept(event: PrecedentKept) -> str:
    return f"Kept as a precedent for {event.precedent.rule}: {event.precedent.label}"


@tells(PrecedentDropped)
def _precedent_dropped(event: PrecedentDropped) -> str:
    return f"No longer a precedent: {event.label}"


@tells(Continued)
def _continued(event: Continued) -> str:
    return f"The game goes on at a new table{aside(event.name)}."
