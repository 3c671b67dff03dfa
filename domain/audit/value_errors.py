"""Says in plain words what a value must be to fit its field."""

import re
from typing import Any, get_args

from msgspec import inspect

from rollbook.domain.audit.wording import label_of
from rollbook.domain.errors import excerpt
from rollbook.domain.state import Attitude, Grip, Location, Severity, Status

_ORDERED = {
    frozenset(get_args(each)): each for each in (Attitude, Grip, Location, Severity, Status)
}


def choices_of(kind: inspect.LiteralType) -> tuple[Any, ...]:
    """A literal's values, in their natural order where they have one. msgspec sorts them."""
    return get_args(_ORDERED.get(frozenset(kind.values))) or kind.values


def misfit(hint: Any, value: Any) -> str:
    """Say what a refused value must be, such as "must be a whole number from 0 to 100"."""
    return _fault(inspect.type_info(hint), value) or "cannot be that"


def _fault(kind: inspect.Type, value: Any) -> str | None:
    match kind:
        case inspect.Metadata():
            return _fault(kind.type, value)
        case inspect.UnionType() if value is not None:
            forms = (each for each in kind.types if not isinstance(each, inspect.NoneType))
            return _fault(next(forms), value)
        case inspect.LiteralType() if value not in kind.values:
            return f"must be one of {', '.join(map(str, choices_of(kind)))}"
        case inspect.BoolType() if not isinstance(value, bool):
            return "must be yes or no"
        case inspect.IntType(ge=int(least), le=int(most)):
            fits = type(value) is int and least <= value <= most
            return None if fits else f"must be a whole number from {least:,} to {most:,}"
        case inspect.StrType() if not isinstance(value, str):
            return "must be words"
        case inspect.StrType(pattern=str(pattern), max_length=int(most)):
            fits = len(value) <= most and bool(re.search(pattern, value))
            return None if fits else f"must be one line of up to {most} letters, and not blank"
        case inspect.VarTupleType() | inspect.TupleType():
            return _list_fault(kind, value)
        case inspect.StructType():
            return _record_fault(kind, value)
    return None


def _list_fault(kind: inspect.VarTupleType | inspect.TupleType, value: Any) -> str | None:
    if not isinstance(value, list | tuple):
        return "must be a list"
    if isinstance(kind, inspect.TupleType):
        if len(value) != len(kind.item_types):
            return f"must have {len(kind.item_types)} parts"
        return next(filter(None, map(_fault, kind.item_types, value)), None)
    if kind.max_length and len(value) > kind.max_length:
        return f"may have at most {kind.max_length} entries"
    fault = next(filter(None, (_fault(kind.item_type, each) for each in value)), None)
    return fault and f"has an entry that {fault}"


def _record_fault(kind: inspect.StructType, value: Any) -> str | None:
    fields = {each.name: each for each in kind.fields}
    if not isinstance(value, dict):
        return f"must be given as its parts: {', '.join(map(label_of, fields))}"
    if unknown := [key for key in value if key not in fields]:
        return f"has no part called {excerpt(unknown[0])}"
    for name, field in fields.items():
        if name not in value and field.required:
            return f"needs its {label_of(name)}"
        if name in value and (fault := _fault(field.type, value[name])):
            return f"has a part, {label_of(name)}, that {fault}"
    return None
