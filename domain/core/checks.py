"""Ability checks, in whatever style the preset makes them, and advantage."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from pydantic import Field

from rollbook.domain.core.lookup import acting_character, for_each_character
from rollbook.domain.core.turns import require_standing
from rollbook.domain.errors import Invalid, Refused
from rollbook.domain.kernel.moves import Command, Id, Offer, decides
from rollbook.domain.kernel.play import Faces, Play
from rollbook.domain.kernel.preset import Check
from rollbook.domain.kernel.rulebook import glue, rule
from rollbook.domain.state import Character, Dice, State

ABILITY_CHECK = rule(
    "check.ability",
    "Ability checks",
    "A check sets a d20 against one ability score.",
    "Roll the score or less to pass. A 1 always passes and a 20 always fails. A modifier is "
    "added to the score.",
)
ADVANTAGE = glue(
    "core.advantage",
    "Advantage and disadvantage",
    "Roll two dice; advantage keeps the one that serves you better, and disadvantage the other. "
    "Having both, from however many causes, is the same as having neither.",
)
PHYSICAL = glue(
    "core.physical",
    "Physical rolls",
    "Attack rolls and checks of STR, DEX or CON are physical. Damage rolls never are.",
)
_PHYSICAL_ABILITIES = ("str", "dex", "con")


class MakeCheck(Command):
    """Make an ability check."""

    character: Id | None = None
    ability: Id
    modifier: int = Field(0, ge=-20, le=20)
    edge: Literal["advantage", "disadvantage"] | None = None


class Edge(Struct, frozen=True):
    """Why a d20 is rolled twice, if it is."""

    sign: int = 0
    reasons: tuple[str, ...] = ()

    @property
    def dice(self) -> Dice:
        return Dice(2 if self.sign else 1, 20)

    def natural(self, faces: Faces, *, low_is_better: bool = False) -> int:
        return min(faces) if (self.sign > 0) == low_is_better else max(faces)

    @property
    def note(self) -> str | None:
        if not self.sign:
            return None
        name = "advantage" if self.sign > 0 else "disadvantage"
        return f"{name}: {', '.join(self.reasons)}" if self.reasons else name


def physical_edge(
    play: Play, character: Character, *, advantage: bool = False, disadvantage: bool = False
) -> Edge:
    reasons = tuple(filter(None, (burden(character) for burden in play.preset.burdens)))
    return Edge(advantage - (disadvantage or bool(reasons)), reasons)


def edge_of(play: Play, character: Character, check: Check) -> Edge:
    if check.ability not in _PHYSICAL_ABILITIES:
        return Edge(check.advantage - check.disadvantage)
    return physical_edge(
        play, character, advantage=check.advantage, disadvantage=check.disadvantage
    )


def passes(play: Play, character: Character, ability: str, purpose: str) -> bool:
    return play.preset.check(play, character, Check(ability, purpose)).passed


def _offers(state: State, character: Character) -> Iterator[Offer]:
    abilities = {ability: ability.upper() for ability in character.scores}
    yield Offer(f"{character.name}: make a check", choices={"ability": abilities})


@decides("check", MakeCheck, ABILITY_CHECK, rolls=True, offers=for_each_character(_offers))
def check(play: Play, command: MakeCheck) -> None:
    character, ability = acting_character(play, command.character), command.ability.lower()
    if ability not in character.scores:
        raise Invalid(f"ability must be one of {', '.join(character.scores)}")
    if character.dead:
        raise Refused(ABILITY_CHECK, f"{character.name} is dead")
    require_standing(play, character)
    asked = Check(
        ability,
        "check",
        command.modifier,
        advantage=command.edge == "advantage",
        disadvantage=command.edge == "disadvantage",
    )
    play.preset.check(play, character, asked)
