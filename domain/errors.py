"""The ways a request can be turned down. Each class carries its error code in the protocol."""

from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from pydantic import ValidationError
    from pydantic_core import ErrorDetails


class Rejection(Exception):
    """A request that changes nothing, with a message fit to show its sender."""

    code: ClassVar[str]

    def __init__(self, message: str, **details: object) -> None:
        super().__init__(message)
        self.message = message
        self.details = details


class Invalid(Rejection):
    code = "invalid"


class Unauthorized(Rejection):
    code = "unauthorized"


class Forbidden(Rejection):
    code = "forbidden"


class NotFound(Rejection):
    code = "not_found"


class TooLarge(Rejection):
    code = "too_large"


class RateLimited(Rejection):
    code = "rate_limited"


class Unavailable(Rejection):
    """The outcome is unknown, so the sender should resend the same id."""

    code = "unavailable"


class Refused(Rejection):
    code = "refused"

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(message, rule=rule)
        self.rule = rule


class FacesNeeded(Rejection):
    code = "faces_needed"

    def __init__(self, sides: int, purpose: str) -> None:
        super().__init__(
            f"Roll a d{sides} ({purpose}) and add it to faces, or send roll_rest",
            sides=sides,
            purpose=purpose,
        )


class ImpossibleFace(Invalid):
    def __init__(self, sides: int, purpose: str, face: int) -> None:
        super().__init__(f"A d{sides} ({purpose}) cannot show {face}")


def excerpt(text: str, length: int = 40) -> str:
    """Quote a user's text in a message without echoing all of it."""
    return repr(text if len(text) <= length else text[:length] + "…")


def reason_of(fault: "ErrorDetails") -> str:
    """A validator's own words, without what pydantic puts before them."""
    return fault["msg"].removeprefix("Value error, ")


def explain(error: "ValidationError", known: list[str]) -> str:
    """Name each bad field and what is wrong with it."""
    faults = []
    for fault in error.errors()[:5]:
        where = ".".join(str(part)[:40] for part in fault["loc"])
        reason = reason_of(fault)
        if fault["type"] == "extra_forbidden":
            reason = f"unknown; expected {', '.join(known) or 'none'}"
        faults.append(f"{where}: {reason}" if where else reason)
    return "; ".join(faults)
