"""The material that comes with Rollbook."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

from rollbook.domain.material.plans import Material


@cache
def shipped(name: Literal["starter", "encounters"]) -> Material:
    text = files(__package__).joinpath(f"{name}.toml").read_text(encoding="utf-8")
    return Material.model_validate(tomllib.loads(text))
