"""Finds what is meant for programs in text that is meant for people."""

import json
import re
from pathlib import Path

from msgspec.structs import fields

from rollbook.domain.games import REGISTRY
from rollbook.domain.state import State

# Each of these reads the same to Python and to JavaScript.
_KINDS = {
    "an id": r"\b[0-9a-f]{16}\b",
    "a path": rf"(?<![\w/])/(?:{'|'.join(each.name for each in fields(State))})/\S*",
    "a key": r"\b[a-z0-9]+(?:_[a-z0-9]+)+\b",
    "a rule's id": rf"\b(?:{'|'.join(map(re.escape, REGISTRY.rules))})\b",
    "a validator's words": (
        r"(?:Input|String|List|Tuple|Value|Dictionary) should|Field required|Value error"
        r"|Extra inputs|Expected `|Bad arguments"
    ),
    "a slip": r"\[object \w+\]|\b(?:undefined|NaN|null|UNSET)\b|\w+\((?:id|name)=",
}
JARGON = re.compile("|".join(_KINDS.values()))
_LINK = r"\bhttps?://\S+"

WATCHER = f"""({Path(__file__).with_suffix(".js").read_text()})(
    new RegExp({json.dumps(JARGON.pattern)}, "g"), new RegExp({json.dumps(_LINK)}, "g"))"""


def jargon_in(text):
    return JARGON.findall(re.sub(_LINK, "", text))


class Watch:
    """What the watchers in a test's pages have reported."""

    def __init__(self):
        self._shown = {}
        self._users_own = []

    def hear(self, message):
        if message.type == "debug" and message.text.startswith("jargon "):
            report = json.loads(message.text.removeprefix("jargon "))
            if "typed" in report:
                self.allow(report["typed"])
            else:
                self._shown.setdefault(report["word"], report["text"])

    def allow(self, text):
        """A user's own text stays as it is. What is typed into a page is noticed without this."""
        self._users_own.append(text)

    def findings(self):
        return {
            word: text
            for word, text in self._shown.items()
            if not any(word in own for own in self._users_own)
        }
