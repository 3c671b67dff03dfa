"""Precedents: a ruling that is kept, and offered again when the same rule next asks."""

from collections.abc import Iterator

from rollbook.domain.errors import NotFound
from rollbook.domain.kernel.changes import Changes, put, remove
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Command, Id, Offer, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Reply, options_of
from rollbook.domain.kernel.registry import REGISTRY
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.kernel.wording import aside
from rollbook.domain.state import Audience, Prompt, Seat, State
from rollbook.domain.state.docket import Precedent

RULEBOOK = Rulebook()
PRECEDENT = RULEBOOK.glue(
    "core.precedent",
    "Precedents",
    "The referee may keep a ruling. It is offered first when the same rule asks again, and binds "
    "nobody.",
)


class DropPrecedent(Command):
    """Stop offering a precedent."""

    precedent: Id

    def find(self, state: State) -> Precedent:
        if self.precedent not in state.docket.precedents:
            raise NotFound("There is no such precedent: it may have been dropped already")
        return state.docket.precedents[self.precedent]

    def audience(self, state: State, seat: Seat) -> Audience:
        return self.find(state).audience


class PrecedentKept(Event, tag="precedent_kept", frozen=True):
    """The referee's answer is kept as a precedent."""

    precedent: Precedent

    def reduce(self, state: State) -> Changes:
        yield put(self.precedent)

    def sentence(self) -> str:
        rule = REGISTRY.rules.get(self.precedent.rule)
        return f"Kept as a precedent{aside(rule.title if rule else None)}: {self.precedent.label}"


class PrecedentDropped(Event, tag="precedent_dropped", frozen=True):
    """A precedent stops applying."""

    precedent: str
    label: str

    def reduce(self, state: State) -> Changes:
        yield remove(state.docket.precedents[self.precedent])

    def sentence(self) -> str:
        return f"No longer a precedent: {self.label}"


def keep(play: Play, rule: str, reply: Reply, label: str, audience: Audience) -> None:
    kept = play.state.docket.precedents.values()
    if any((p.rule, Reply(p.option, p.text), p.audience) == (rule, reply, audience) for p in kept):
        return
    precedent = Precedent(
        id=play.new_id("precedent", audience),
        rule=rule,
        option=reply.option,
        text=reply.text,
        label=label,
        audience=audience,
    )
    play.emit(PrecedentKept(precedent, rule=PRECEDENT, audience=audience))


def precedents_for(prompt: Prompt, state: State) -> Iterator[Precedent]:
    """The precedents that can answer a prompt, latest first.

    One tap must not make a secret one public.
    """
    for kept in reversed(state.docket.precedents.values()):
        if (
            kept.rule == prompt.rule
            and kept.audience in (None, prompt.audience)
            and (kept.option in options_of(prompt, state) if kept.option else prompt.free_text)
        ):
            yield kept


def _offers(state: State, seat: Seat) -> Iterator[Offer]:
    if kept := state.docket.precedents:
        yield Offer(choices={"precedent": {id: each.label for id, each in kept.items()}})


@decides(
    "drop_precedent",
    DropPrecedent,
    PRECEDENT,
    title="Drop a precedent",
    referee_only=True,
    offers=_offers,
)
def drop_precedent(play: Play, command: DropPrecedent) -> None:
    kept = command.find(play.state)
    play.emit(PrecedentDropped(kept.id, kept.label, rule=PRECEDENT, audience=kept.audience))
