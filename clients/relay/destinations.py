"""One place that posts go to, at a pace that it will accept."""

import asyncio
import re
import sys
import time

from apprise import Apprise, AppriseAsset, NotifyFormat

from rollbook.clients.sdk.errors import RollbookError
from rollbook.clients.sdk.text import inert

MOST_BYTES = 1_900
"""Under Discord's 2,000 characters. Apprise allows more than ntfy's 4,096 bytes."""
FIRST_WAIT = 5.0
FIRST_WAIT_WHEN_LIMITED = 60.0
LONGEST_WAIT = 3_600.0

_DISCORD_MARKUP = re.compile(r"[\\*_~`|\[]|^[#>-]")


class NotPosted(Exception):
    """A service did not take a post, and the relay was not to wait for it."""


def report(news: str) -> None:
    print(inert(news), file=sys.stderr, flush=True)


class Destination:
    def __init__(self, url: str, number: int, *, every: float, patient: bool) -> None:
        # With a time limit, a post that Discord asked to delay would go out after we gave it up.
        asset = AppriseAsset(service_timeout=0)
        asset.app_id, asset.app_desc = "Rollbook", "Rollbook"
        asset.image_url_mask = asset.image_url_logo = ""
        if not (service := Apprise.instantiate(url, asset=asset)):
            raise RollbookError(
                "invalid",
                f"Destination {number} is not an address that Apprise knows. Give a Discord or "
                "Slack webhook's whole address, or a URL such as ntfy://TOPIC",
            )
        self.url, self.name = url, f"{service.service_name} (destination {number})"
        self.most_bytes: int = min(service.body_maxlen or MOST_BYTES, MOST_BYTES)
        self._is_discord = service.service_name == "Discord"
        self._apprise = Apprise(service, asset=asset)
        self._every, self._patient, self._free_at = every, patient, 0.0

    def literal(self, line: str) -> str:
        """A line that will be shown as it is written. Discord reads even plain text as markup."""
        return _DISCORD_MARKUP.sub(r"\\\g<0>", line) if self._is_discord else line

    async def ready(self) -> None:
        """Wait until it may be posted to again."""
        await asyncio.sleep(self._free_at - time.monotonic())

    async def post(self, text: str) -> None:
        """Return once the service has taken it."""
        await self.ready()
        wait = 0.0
        while trouble := await asyncio.to_thread(self._try, text):
            if not self._patient:
                raise NotPosted(f"{self.name} did not take a post. {trouble}")
            # Apprise passes on the status in words, and keeps Retry-After to itself.
            least = FIRST_WAIT_WHEN_LIMITED if "error=429" in trouble else FIRST_WAIT
            wait = min(max(least, wait * 2), LONGEST_WAIT)
            report(f"{self.name} did not take a post. {trouble} Trying again in {wait:.0f} s.")
            await asyncio.sleep(wait)
        self._free_at = time.monotonic() + self._every

    def _try(self, text: str) -> str | None:
        """What went wrong, if anything did."""
        with self._apprise.notify(text, body_format=NotifyFormat.TEXT) as result:
            if result:
                return None
            return " ".join(entry.message for entry in result.logs()) or "It gave no reason."
