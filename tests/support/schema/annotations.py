"""Reads a schema as a Python type, which the reference page and the typed events both show."""

import json

from support.schema.document import name_of

_PLAIN = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}


def annotation(form, record):
    """`record` gives what to call a definition that the schema refers to."""
    if "$ref" in form:
        return record(name_of(form))
    if "anyOf" in form:
        return _union(form["anyOf"], record)
    if values := form.get("enum") or ([form["const"]] if "const" in form else None):
        words = ("None" if each is None else json.dumps(each) for each in values)
        return f"Literal[{', '.join(words)}]"
    match form.get("type"):
        case "array":
            return f"list[{_union(form.get('prefixItems') or [form.get('items', {})], record)}]"
        case "object":
            values = form.get("additionalProperties")
            return f"dict[str, {annotation(values if isinstance(values, dict) else {}, record)}]"
        case kind:
            return _PLAIN[kind] if kind else "Any"


def _union(forms, record):
    kinds = dict.fromkeys(annotation(each, record) for each in forms)
    return "Any" if "Any" in kinds else " | ".join(sorted(kinds, key=lambda kind: kind == "None"))
