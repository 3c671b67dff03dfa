"""Prompts: a rule stops to ask, and goes on from a named step when the answer comes."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import msgspec
from msgspec import Struct

from rollbook.domain.kernel.changes import Changes, put, remove
from rollbook.domain.kernel.events import Event, reduces
from rollbook.domain.state import Prompt, State

if TYPE_CHECKING:
    from rollbook.domain.kernel.play import Play

Closing = Literal["answered", "dismissed", "lapsed"]

_steps: dict[str, type["Step"]] = {}


class Reply(Struct, frozen=True):
    option: str | None
    text: str | None


class Step(Struct, frozen=True):
    """Where a rule goes on. Its name and fields are stored, so they are as permanent as events."""

    name: ClassVar[str]
    for_party: ClassVar[bool] = False
    """Whether any player in the step's `group` may answer, whichever seat was asked."""
    holds_round: ClassVar[bool] = False
    """Whether players must wait for the answer to begin the next round of the step's `group`."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "name" in vars(cls):
            _steps[cls.name] = cls

    def resume(self, play: "Play", reply: Reply) -> None:
        raise NotImplementedError

    def more_options(self, state: State) -> Mapping[str, str]:
        """Answers besides the logged ones: those that are secret, or that a rule may refuse."""
        return {}

    def about(self, option: str) -> str | None:
        """A line that helps to choose an option."""
        return None

    def asks_for_words(self, option: str) -> str | None:
        """What to ask of whoever chooses an option that means little without their own words."""
        return None

    def on_record(self, option: str, label: str) -> str:
        """What the log says of a chosen option. A secret option's label may say too much."""
        return label

    def moot(self, state: State) -> bool:
        """Whether later play has taken away the point of the question."""
        return False


def step_of(prompt: Prompt) -> Step:
    return msgspec.convert(prompt.data, _steps[prompt.step])


def is_moot(prompt: Prompt, state: State) -> bool:
    return _steps[prompt.step].moot is not Step.moot and step_of(prompt).moot(state)


def options_of(prompt: Prompt, state: State) -> dict[str, str]:
    logged = {option.id: option.label for option in prompt.options}
    return {**step_of(prompt).more_options(state), **logged}


class Asked(Event, tag="asked", frozen=True):
    prompt: Prompt


class PromptClosed(Event, tag="prompt_closed", frozen=True):
    prompt: str
    question: str
    how: Closing
    answer: str | None = None

    @classmethod
    def of(cls, prompt: Prompt, how: Closing, answer: str | None = None) -> "PromptClosed":
        return cls(
            prompt.id, prompt.question, how, answer, rule=prompt.rule, audience=prompt.audience
        )


@reduces(Asked)
def _asked(event: Asked, state: State) -> Changes:
    yield put(event.prompt)


@reduces(PromptClosed)
def _prompt_closed(event: PromptClosed, state: State) -> Changes:
    yield remove(state.prompts[event.prompt])
