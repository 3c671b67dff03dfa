"""Every name that users' programs and stored data can depend on."""

import inspect
from typing import get_args

import msgspec.inspect
import typer.main
from pydantic import BaseModel

import rollbook
from rollbook import rules, testing
from rollbook.cli import app
from rollbook.domain.content.content import Content
from rollbook.domain.games import REGISTRY
from rollbook.domain.material import Material
from rollbook.domain.state import State
from rollbook.rules import game
from rollbook.server.frames import Request
from rollbook.server.requests.queries import _QUERIES
from rollbook.server.settings import Settings
from support.games import WHOLE_GAMES


def surface():
    """Each thing's parts, with a `!` after those that must be given."""
    things = {}
    stored = {"view": State, **{f"event {tag}": kind for tag, kind in REGISTRY.events.items()}}
    stored |= {f"step {name}": kind for name, kind in REGISTRY.steps.items()}
    stored |= {f"frame {kind.__struct_config__.tag}": kind for kind in get_args(Request)}
    for name, kind in stored.items():
        _add_record(things, name, msgspec.inspect.type_info(kind))
    for preset in WHOLE_GAMES.values():
        for move in preset.moves:
            shared = all(move in each.moves for each in WHOLE_GAMES.values())
            _add_model(
                things, f"move {move.name}" + ("" if shared else f" in {preset.name}"), move.command
            )
        things |= {
            f"option {each.name} in {preset.name}": list(each.values) for each in preset.options
        }
    models = {"house rules": Content, "material": Material, "settings": Settings}
    models |= {
        f"house rules in {each.name}": each.content_model
        for each in WHOLE_GAMES.values()
        if each.content_model
    }
    for name, model in (
        models | {f"query {what}": kind for what, kind in _QUERIES.items()}
    ).items():
        _add_model(things, name, model)
    for name, command in typer.main.get_command(app).commands.items():
        things[f"command {name}"] = [
            flag + "!" * each.required for each in command.params for flag in each.opts
        ]
    for name in rollbook.__all__:
        _add_python(things, name, getattr(rollbook, name))
    for module in (rules, game, testing):
        for name in module.__all__:
            _add_python(things, f"{module.__name__}.{name}", getattr(module, name))
    return {name: " ".join(parts) for name, parts in sorted(things.items())}


def _add_record(things, name, info):
    things[name] = [field.encode_name + "!" * field.required for field in info.fields]
    for field in info.fields:
        pending = [field.type]
        while pending:
            inner = pending.pop()
            if not isinstance(inner, msgspec.inspect.StructType):
                single = (
                    getattr(inner, each, None) for each in ("type", "item_type", "value_type")
                )
                pending += [
                    *filter(None, single),
                    *getattr(inner, "types", ()),
                    *getattr(inner, "item_types", ()),
                ]
            # The state's own records are listed once, under the view.
            elif name.startswith("view") or not inner.cls.__module__.startswith(State.__module__):
                _add_record(things, f"{name}.{field.encode_name}", inner)


def _add_model(things, name, model):
    fields = model.model_fields
    things[name] = [
        (field.alias or key) + "!" * field.is_required() for key, field in fields.items()
    ]
    for key, field in fields.items():
        pending = [field.annotation]
        while pending:
            inner = pending.pop()
            pending += get_args(inner)
            if (
                inspect.isclass(inner)
                and issubclass(inner, BaseModel)
                and not name.startswith("move load")
            ):
                _add_model(things, f"{name}.{key}", inner)


def _add_python(things, name, thing):
    if inspect.isclass(thing):
        own = {**getattr(thing, "__annotations__", {}), **vars(thing)}
        public = {key: value for key, value in own.items() if not key.startswith("_")}
        things[f"python {name}"] = list(public)
        for key, value in public.items():
            if inspect.isfunction(value):
                _add_python(things, f"{name}.{key}", value)
    elif not inspect.isfunction(thing):
        things[f"python {name}"] = []
    else:
        parameters = inspect.signature(thing).parameters.values()
        loose = (inspect.Parameter.VAR_KEYWORD, inspect.Parameter.VAR_POSITIONAL)
        things[f"python {name}"] = [
            p.name + "!" * (p.default is p.empty and p.kind not in loose) for p in parameters
        ]


def breaks(released, now):
    """How today's surface would fail a program or a file that was made for a release."""
    for name, parts in released.items():
        if name not in now:
            yield f"{name} is gone"
            continue
        was, today = parts.split(), now[name].split()
        kept = {part.rstrip("!") for part in today}
        yield from (f"{name} has lost {part}" for part in was if part.rstrip("!") not in kept)
        yield from (
            f"{name} now needs {part}" for part in today if part.endswith("!") and part not in was
        )
