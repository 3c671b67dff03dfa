"""The SDK's one exception."""

from collections.abc import Mapping
from typing import Any


class RollbookError(Exception):
    """The server turned a request down, or could not be reached."""

    code: str
    """An error code of the protocol, or `closed` once the table has been left."""
    message: str
    details: Mapping[str, Any]
    """The error's other fields, such as `rule`, `sides` and `purpose`."""

    def __init__(self, code: str, message: str, details: Mapping[str, Any] | None = None) -> None:
        super().__init__(code, message, details)
        self.code, self.message, self.details = code, message, details or {}

    def __str__(self) -> str:
        return self.message


def checked(reply: dict[str, Any]) -> dict[str, Any]:
    if reply["type"] != "error":
        return reply
    details = {key: reply[key] for key in reply.keys() - {"type", "id", "code", "message"}}
    raise RollbookError(reply["code"], reply["message"], details)
