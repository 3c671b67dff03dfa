"""A monster as the referee wrote it, for the table's bestiary."""

from typing import Annotated

from pydantic import BeforeValidator, Field, field_validator

from rollbook.domain.content.entries import UNARMOURED
from rollbook.domain.content.fields import Notation
from rollbook.domain.kernel.moves import Strict, Title
from rollbook.domain.material.fields import Prose
from rollbook.domain.material.stat_lines.attacks import MOST_ATTACKS

MOST_MONSTERS = 2_000
MOST_POWERS = 50


def _from_dice_alone(attack: object) -> object:
    return {"damage": attack} if isinstance(attack, str | int) else attack


class AttackPlan(Strict):
    name: Title = "attack"
    count: int = Field(1, ge=1, le=MOST_ATTACKS)
    damage: Notation | None = Field(None, description="None if it only has an effect")


class PowerPlan(Strict):
    name: Title
    text: Prose


class MonsterPlan(Strict):
    name: Title
    hit_dice: int = Field(1, ge=0, le=100, description="0 for less than one")
    hp: Notation | None = Field(None, description="A number or dice; by default a d8 a hit die")
    ac: int = Field(UNARMOURED, ge=-20, le=50, description="Ascending")
    protection: int | None = Field(None, ge=0, le=100, description="Taken off damage, in Odd")
    attacks: list[Annotated[AttackPlan, BeforeValidator(_from_dice_alone)]] = Field(
        [], max_length=MOST_ATTACKS, description="Those of one round; by default one of 1d6"
    )
    attack_bonus: int | None = Field(None, ge=-100, le=100)
    save: int | None = Field(None, ge=0, le=100, description="What its d20 must reach")
    save_under: int | None = Field(None, ge=0, le=100, description="What its d20 must not exceed")
    morale: int | None = Field(None, ge=2, le=12)
    appearing: Notation | None = Field(None, description="A number or dice")
    description: Prose = ""
    powers: list[PowerPlan] = Field([], max_length=MOST_POWERS)
    stat_line: Prose = Field("", description="As it was printed")

    @property
    def hit_points(self) -> str:
        return self.hp or (f"{self.hit_dice}d8" if self.hit_dice else "1d4")

    @field_validator("attacks")
    @classmethod
    def _few_enough(cls, attacks: list[AttackPlan]) -> list[AttackPlan]:
        if sum(attack.count for attack in attacks) > MOST_ATTACKS:
            raise ValueError(f"a monster makes at most {MOST_ATTACKS} attacks a round")
        return attacks
