"""The gateway's settings. Each can be given in the environment as ROLLBOOK_<NAME>."""

from functools import cached_property
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from rollbook.domain.dice.expression import DiceLimits


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ROLLBOOK_", env_ignore_empty=True, frozen=True)

    host: str | None = None
    port: int = Field(8765, ge=0, le=65535)
    lan: bool = False
    public_url: str | None = None
    host_key: str | None = Field(None, min_length=1, repr=False)
    data: Path = Field(default_factory=lambda: user_data_path("rollbook", appauthor=False))
    redis: str | None = Field(None, repr=False)
    replicas: NonNegativeInt = 0
    trusted_proxies: Annotated[tuple[IPv4Network | IPv6Network, ...], NoDecode] = (
        IPv4Network("127.0.0.0/8"),
        IPv6Network("::1"),
    )

    rate_limit: NonNegativeFloat = 20
    rate_burst: PositiveInt | None = None
    max_frame_bytes: PositiveInt = 256 * 1024
    max_import_bytes: PositiveInt = 8 * 1024 * 1024
    max_uploading_bytes: PositiveInt = 128 * 1024 * 1024
    max_picture_bytes: PositiveInt = 128 * 1024 * 1024
    max_open_bytes: PositiveInt = 48 * 1024 * 1024
    max_opened_bytes: PositiveInt = 64 * 1024 * 1024
    max_nesting: int = Field(32, ge=4, le=200)
    max_text: int = Field(10_000, ge=100)
    max_dice: PositiveInt = DiceLimits().dice
    max_sides: int = Field(DiceLimits().sides, ge=100, le=2**32)
    max_seats: PositiveInt = 200
    max_spectators: PositiveInt = 1_000
    max_unsent_bytes: PositiveInt = 4 * 1024 * 1024
    max_page_bytes: PositiveInt = 1024 * 1024
    join_seconds: PositiveFloat = 10
    max_connections: PositiveInt = 500
    tables_per_hour: PositiveInt = 60
    failed_joins_per_minute: PositiveInt = 20
    cpu_share: float = Field(0.2, ge=0, le=1)

    snapshot_every: PositiveInt = 500
    sweep_seconds: PositiveFloat = 1
    roll_call_seconds: PositiveFloat = 5
    witness_seconds: PositiveFloat = 0.75
    ping_seconds: PositiveFloat = 20
    idle_seconds: PositiveFloat = 60
    drain_seconds: PositiveFloat = 8

    @field_validator("trusted_proxies", mode="before")
    @classmethod
    def _networks(cls, given: object) -> object:
        if not isinstance(given, str):
            return given
        return () if given == "none" else [ip_network(each.strip()) for each in given.split(",")]

    @field_validator("public_url")
    @classmethod
    def _site(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.netloc or parts.path.strip("/"):
            raise ValueError("give a site with no path, such as https://rollbook.example.org")
        return f"{parts.scheme}://{parts.netloc.lower()}"

    @property
    def listen_on(self) -> str:
        return self.host or ("0.0.0.0" if self.lan else "127.0.0.1")

    @property
    def site(self) -> str:
        """Where links that are made at the terminal lead."""
        return self.public_url or f"http://127.0.0.1:{self.port}"

    @cached_property
    def dice_limits(self) -> DiceLimits:
        return DiceLimits(self.max_dice, self.max_sides)

    @property
    def burst(self) -> float:
        return self.rate_burst or max(1, 3 * self.rate_limit)
