"""What a form for a ruling offers: a value's choices, and what may follow from a new one."""

from collections.abc import Iterator
from typing import Any

from msgspec import UNSET, Struct, inspect

from rollbook.domain.audit.value_errors import choices_of
from rollbook.domain.audit.wording import Wording, capitalised, flag_words, label_of
from rollbook.domain.kernel.changes import pointer
from rollbook.domain.kernel.registry import preset_of
from rollbook.domain.state import MOST, Body, Character, Foe, Path, State

Json = dict[str, Any]

_NOT_TYPED = {"plugins", "bound_to", "effects", "skill", "mark"}
"""Fields that hold an id or a key, which a form leaves as they are."""
_LAST_DIE = [[1, 2]]


class Sequel(Struct):
    """One way to go on from a ruling, as more `changes` for `amend`."""

    label: str
    changes: list[Json]


def schema_of(path: Path, hint: Any, present: Any) -> Json:
    """A JSON Schema for a new value, with titles for people."""
    schema = _schema(inspect.type_info(hint), present, path[-1])
    if words := flag_words(path):
        return _choices(dict(zip((False, True), words, strict=True)))
    return _choices({False: "no", True: "yes"}) if schema.get("type") == "boolean" else schema


def _choices(titles: dict[Any, str]) -> Json:
    return {"oneOf": [{"const": key, "title": capitalised(each)} for key, each in titles.items()]}


def _schema(kind: inspect.Type, present: Any, field: str) -> Json:
    match kind:
        case inspect.Metadata():
            return _schema(kind.type, present, field)
        case inspect.UnionType():
            form = next(each for each in kind.types if not isinstance(each, inspect.NoneType))
            schema = _schema(form, present, field)
            if "oneOf" in schema:
                return {"oneOf": [{"const": None, "title": "None"}, *schema["oneOf"]]}
            return {**schema, "nullable": True}
        case inspect.LiteralType():
            return _choices({each: label_of(str(each)) for each in choices_of(kind)})
        case inspect.BoolType():
            return {"type": "boolean"}
        case inspect.IntType():
            least, most = (-MOST if kind.ge is None else kind.ge), kind.le or MOST
            return {"type": "integer", "minimum": least, "maximum": most}
        case inspect.VarTupleType():
            return {"type": "array", "items": _schema(kind.item_type, None, field)}
        case inspect.TupleType():
            titles = ("Health", "Attack") if field == "row" else ()
            parts = [_schema(each, None, "") for each in kind.item_types]
            for part, title in zip(parts, titles, strict=False):
                part["title"] = title
            return {"type": "array", "prefixItems": parts}
        case inspect.StructType():
            return _record(kind, present)
        case inspect.StrType(max_length=None) if field in ("description", "notes"):
            return {"type": "string", "format": "textarea"}
    return {"type": "string"}


def _record(kind: inspect.StructType, present: Any) -> Json:
    """The schema of a struct, without the parts that it lacks, such as a torch's armour."""
    properties = {}
    for field in kind.fields:
        part = getattr(present, field.name, None)
        schema = _schema(field.type, part, field.name)
        lacking = part is None and schema.get("nullable") and schema["type"] == "object"
        if not lacking and part is not UNSET and field.name not in _NOT_TYPED:
            properties[field.name] = {**schema, "title": capitalised(label_of(field.name))}
    required = [name for name, each in properties.items() if not each.get("nullable")]
    return {"type": "object", "properties": properties, "required": required}


def _changed(before: State, after: State) -> Iterator[tuple[Body, Body]]:
    old: dict[str, Body] = {**before.characters, **before.combat.foes}
    new: dict[str, Body] = {**after.characters, **after.combat.foes}
    return ((old[id], body) for id, body in new.items() if old.get(id, body) != body)


def warnings(before: State, after: State) -> Iterator[str]:
    """Yield a warning for each result of a ruling that is allowed, but more likely a slip."""
    for was, body in _changed(before, after):
        hp, most = body.hp, body.max_hp
        touched = (hp, most) != (was.hp, was.max_hp)
        if touched and isinstance(hp, int) and isinstance(most, int) and hp > most:
            yield f"{body.name} would have {hp} HP, which is more than the maximum of {most}."
        if isinstance(body, Character) and isinstance(was, Character):
            for ability, full in body.full_scores.items():
                if was.score(ability) != (score := body.score(ability)) > full:
                    subject = Wording(after).subject((*body.path, "scores", ability))
                    yield f"{subject} would be {score}, which is more than its full {full}."


def sequels(before: State, after: State) -> list[Sequel]:
    """The choices where a ruling leaves life and hit points at odds. The likeliest is first."""
    for was, body in _changed(before, after):
        if isinstance(body, Foe) and isinstance(was, Foe):
            found = list(_for_foe(was, body))
        elif isinstance(body, Character) and isinstance(was, Character):
            vital = preset_of(after).score_after_hp.get(body.harm_model)
            found = list(_for_character(was, body, vital))
        if found:
            return found
    return []


def _sequel(body: Body, words: str, **fields: Any) -> Sequel:
    changes = [
        {"path": pointer((*body.path, key)), "value": value}
        for key, value in fields.items()
        if getattr(body, key) != value
    ]
    return Sequel(f"{body.name} {words}", changes)


def _for_foe(was: Foe, foe: Foe) -> Iterator[Sequel]:
    had, has = bool(was.hp or was.row), bool(foe.hp or foe.row)
    if had and not has and not foe.dead:
        yield _sequel(foe, "dies", dead=True)
        yield _sequel(foe, "fights on")
    elif has and not had and foe.dead:
        yield _sequel(foe, "is alive again", dead=False)
        yield _sequel(foe, "stays dead")
    elif was.dead and not foe.dead and not has:
        if foe.max_hp:
            yield _sequel(foe, "has 1 HP", hp=1)
            yield _sequel(foe, f"has all {foe.max_hp} HP", hp=foe.max_hp, hurt=False)
        else:
            yield _sequel(foe, "has one die, with health 1", row=_LAST_DIE)


def _for_character(was: Character, who: Character, vital: str | None) -> Iterator[Sequel]:
    """`vital` is the score that their damage runs on into, if there is one."""
    if was.status != who.status:
        if who.standing and who.hp == was.hp == 0:
            yield _sequel(who, "has 1 HP", hp=1)
            yield _sequel(who, f"has all {who.max_hp} HP", hp=who.max_hp)
            yield _sequel(who, "stays at 0 HP")
    elif was.hp and who.hp == 0 and who.standing:
        stands = _sequel(who, "stays standing")
        falls = _sequel(who, "falls unconscious", status="unconscious")
        # Where damage runs on into a score, 0 hit points fell nobody.
        yield from (stands, falls) if vital else (falls, stands)
        yield _sequel(who, "dies", status="dead")
    elif was.hp == 0 and who.hp and not who.standing:
        yield _sequel(who, "gets up", status="standing")
        yield _sequel(who, f"stays {who.status}")
    elif vital and was.score(vital) and not (who.score(vital) or who.dead):
        yield _sequel(who, "dies", status="dead")
        yield _sequel(who, "lives")
