"""Sentences about rulings, challenges, undo and the rest of the referee's record."""

import json

from rollbook.domain.audit.challenges import Challenged, ChallengeSettled
from rollbook.domain.audit.continuing import Continued
from rollbook.domain.audit.disclosures import Disclosed
from rollbook.domain.audit.rulings import Overturned, Ruled
from rollbook.domain.audit.undoing import Restored, Undone
from rollbook.domain.audit.wording import Wording, flag_words, owned
from rollbook.domain.core.prompts.precedents import PrecedentDropped, PrecedentKept
from rollbook.domain.kernel.changes import path_of
from rollbook.domain.kernel.events import decode_event
from rollbook.domain.kernel.rulebook import RULES
from rollbook.domain.kernel.titles import move_title
from rollbook.domain.log.canonical import canonical
from rollbook.projections.sentences.registry import aside, sentence, tells


def _because(reason: str | None) -> str:
    return f" Reason: {reason}" if reason else ""


@tells(Ruled)
def _ruled(event: Ruled) -> str:
    amends = f", amending entry {event.amends}" if event.amends else ""
    return f"{event.by} rules that {_change(event)}{amends}.{_because(event.reason)}"


def _change(event: Ruled) -> str:
    path, words, what = path_of(event.path), Wording(), event.what
    old, new = (text and json.loads(text) for text in (event.old, event.new))
    # The event has the owner's name only as the start of `what`, which ends in the field's own.
    owner = what.removesuffix(f"'s {path[-1].replace('_', ' ')}")
    if owner != what and not isinstance(new or old, dict):
        if flag_words(path) and new is not None:
            return f"{owner} is {words.value(path, new)}"
        what = f"{owner}'s {words.label(owned(path))}"
    if event.new is None:
        return f"{what} is removed"
    if event.old is None:
        return (
            f"{what} is added" if isinstance(new, dict) else f"{what} is {words.value(path, new)}"
        )
    if isinstance(old, dict) and isinstance(new, dict):
        return f"{what} is changed ({words.difference(path, old, new)})"
    return f"{what} is {words.value(path, new)}, not {words.value(path, old)}"


@tells(Overturned)
def _overturned(event: Overturned) -> str:
    if event.target:
        blow = f"the blow at {event.target.name} in entry {event.amends}"
        return f"{event.by} rules that {blow} is a {event.outcome}.{_because(event.reason)}"
    return f"{event.by} rules on the outcome of entry {event.amends}: {event.reason}"


@tells(Undone)
def _undone(event: Undone) -> str:
    verb = "rewinds to before" if event.rewind else "undoes"
    move = aside(event.move and move_title(event.move).lower())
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
    rule = RULES.get(event.precedent.rule)
    return f"Kept as a precedent{aside(rule.title if rule else None)}: {event.precedent.label}"


@tells(PrecedentDropped)
def _precedent_dropped(event: PrecedentDropped) -> str:
    return f"No longer a precedent: {event.label}"


@tells(Continued)
def _continued(event: Continued) -> str:
    return f"The game goes on at a new table{aside(event.name)}."
