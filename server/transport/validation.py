"""Reads a frame from a client, within the limits. Nothing unchecked gets past here."""

import json
import re
from typing import Any, get_args

import msgspec
from pydantic import TypeAdapter, ValidationError

from rollbook.domain.errors import Invalid, TooLarge, explain
from rollbook.domain.kernel.moves import Text, Title
from rollbook.server.frames import Command, Create, Fork, Join, Query, Request
from rollbook.server.settings import Settings

IMPORT_MOVES = ("load_material", "house_rules")
IMPORT_GROWTH = 4
"""How many times the largest file a frame may be. A file grows as it is read into a plan."""

_TYPES: dict[str, type[Request]] = {kind.__struct_config__.tag: kind for kind in get_args(Request)}
_HALF_A_CHARACTER = re.compile(r"[\ud800-\udfff]")
_TITLE: TypeAdapter[str] = TypeAdapter(Title)
_TEXT: TypeAdapter[str] = TypeAdapter(Text)
# Of a union, because only then must a frame give its type.
_command = msgspec.json.Decoder(Command | Query).decode


class NotText(Invalid):
    """A text frame is not UTF-8. RFC 6455, section 8.1, has the connection closed for this."""


def plain_command(message: bytes, settings: Settings) -> Command | None:
    """Decode a command that is too short and simple to need further checks, or return None."""
    if (
        len(message) > settings.max_text
        or len(message) > settings.max_frame_bytes
        or message.count(b"{") + message.count(b"[") > settings.max_nesting
    ):
        return None
    try:
        request = _command(message)
    except ValueError:
        return None
    if type(request) is not Command:
        return None
    plain = request.faces is None and request.on_behalf_of is None and request.override is None
    return request if plain and request.throws is None else None


def decode(message: bytes, settings: Settings) -> dict[str, Any]:
    try:
        text = message.decode()
        frame = msgspec.json.decode(text)
    except UnicodeDecodeError:
        raise NotText("The frame is not UTF-8") from None
    except RecursionError:
        raise _too_deep(settings) from None
    except msgspec.DecodeError as error:
        raise _unreadable(text, error) from None
    if not isinstance(frame, dict):
        raise Invalid("A frame must be a JSON object")
    return frame


def _unreadable(message: str, error: msgspec.DecodeError) -> Invalid:
    """The error for a frame that is not JSON, with its id if a laxer parser can find one.

    Without the id, a client would resend for ever.
    """
    cause = f"The frame is not JSON. {error}"
    try:
        frame = json.loads(message)
    except (ValueError, RecursionError):
        frame = None
    if not isinstance(frame, dict):
        return Invalid(cause)
    if _HALF_A_CHARACTER.search(json.dumps(frame, ensure_ascii=False)):
        cause = "Text holds half of a character, such as an emoji that was cut in two"
    request_id = id_of(frame)
    if request_id is None or _HALF_A_CHARACTER.search(request_id):
        return Invalid(cause)
    return Invalid(cause, id=request_id)


def id_of(frame: dict[str, Any]) -> str | None:
    given = frame.get("id")
    return given if isinstance(given, str) and 1 <= len(given) <= 64 else None


def oversized(settings: Settings) -> TooLarge:
    return TooLarge(
        f"A frame may be at most {settings.max_frame_bytes:,} bytes, "
        f"and a referee's import {largest(settings):,}"
    )


def largest(settings: Settings) -> int:
    """The size limit for a referee's import, whether it comes as one frame or in parts."""
    return max(settings.max_frame_bytes, IMPORT_GROWTH * settings.max_import_bytes)


def is_import(frame: dict[str, Any]) -> bool:
    """Whether it carries a whole file, for which a referee may pass the usual limits."""
    if frame.get("type") == "query":
        return frame.get("what") == "preview"
    return frame.get("type") == "command" and frame.get("move") in IMPORT_MOVES


def uploaded_request(message: bytes, settings: Settings, *, referee: bool) -> Request:
    """Read a request that came in parts. It has the limits that it would have had as one frame."""
    frame = decode(message, settings)
    importing = referee and is_import(frame)
    if not importing and len(message) > settings.max_frame_bytes:
        raise oversized(settings)
    return request_of(frame, settings, importing=importing)


def request_of(frame: dict[str, Any], settings: Settings, *, importing: bool = False) -> Request:
    if importing or frame.get("type") == "open":
        file, longest = "args" if importing else "text", largest(settings)
        _check_sizes([frame.get(file)], settings, 1, longest)
        _check_sizes({**frame, file: None}, settings, 1, settings.max_text)
    else:
        _check_sizes(frame, settings, 1, settings.max_text)
    if not isinstance(kind := frame.get("type"), str) or kind not in _TYPES:
        raise Invalid(f"A frame's type must be one of {', '.join(_TYPES)}")
    try:
        request: Request = msgspec.convert(frame, _TYPES[kind])
    except msgspec.ValidationError as error:
        raise Invalid(f"Bad {kind} frame. {str(error)[:200]}") from None
    match request:
        case Create():
            request.name = _checked(_TITLE, "name", request.name)
        case Join(name=str(name)) | Fork(name=str(name)):
            request.name = _checked(_TITLE, "name", name)
        case Command():
            if request.on_behalf_of is not None:
                request.on_behalf_of = _checked(_TITLE, "on_behalf_of", request.on_behalf_of)
            if request.override is not None:
                _checked(_TEXT, "override", request.override)
            if request.faces is not None and request.throws is not None:
                raise Invalid("Send faces or throws, not both")
            named = sum(len(throw.faces) for throw in request.throws or ())
            if len(request.faces or ()) + named > settings.max_dice:
                raise TooLarge(f"A command may have at most {settings.max_dice:,} dice")
    return request


def _checked(adapter: TypeAdapter[str], field: str, value: str) -> str:
    try:
        return adapter.validate_python(value)
    except ValidationError as error:
        raise Invalid(f"{field}: {explain(error, [])}") from None


def _check_sizes(
    value: dict[str, Any] | list[Any], settings: Settings, depth: int, longest: int
) -> None:
    if depth > settings.max_nesting:
        raise _too_deep(settings)
    for item in (*value, *value.values()) if isinstance(value, dict) else value:
        if isinstance(item, str):
            if len(item) > longest:
                raise TooLarge(f"Text may be at most {longest:,} characters long")
        elif isinstance(item, (dict, list)):
            _check_sizes(item, settings, depth + 1, longest)


def _too_deep(settings: Settings) -> TooLarge:
    return TooLarge(f"A frame's nesting may be at most {settings.max_nesting} deep")
