"""Questions whose answer is for the referee to tell."""

from collections.abc import Mapping

from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Reply, Step


class Narration(Step, frozen=True):
    """The referee's answer is the whole outcome, and the log already has it."""

    name = "core.narration"

    def resume(self, play: Play, reply: Reply) -> None:
        return


def ask_to_narrate(
    play: Play,
    question: str,
    rule: str,
    options: Mapping[str, str] | None = None,
    *,
    step: Step | None = None,
    holds: tuple[str, ...] = (),
) -> None:
    options = {**(options or {"told": "As told at the table"}), "skip": "Nothing comes of it"}
    play.ask(None, question, step or Narration(), options, rule=rule, free_text=True, holds=holds)
