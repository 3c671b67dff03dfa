"""Finds the installed plug-ins, and those in files, and adds them to the registry."""

import json
import os
import runpy
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Annotated

import typer

ENTRY_POINTS = "rollbook.plugins"
_LOADED_FILES = "_ROLLBOOK_LOADED_PLUGINS"

PluginFiles = Annotated[
    list[Path] | None,
    typer.Option(
        "--plugin",
        help="A plug-in's Python file, beside the installed ones. It can be repeated.",
        metavar="FILE",
        show_default=False,
    ),
]


def load_plugins(files: Sequence[Path] | None = None) -> None:
    """Add every plug-in. An installed one that fails is left out, and a file that fails is fatal.

    A package that is broken must not keep the host's other tables from being served.
    """
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda each: each.value):
        package, version = (entry.dist.name, entry.dist.version) if entry.dist else (entry.name, "")
        if fault := _add(partial(_installed, entry), package, version):
            print(f"The plug-in {package} is left out. {fault}", file=sys.stderr)
    for file in files or ():
        if fault := _add(partial(_in_file, file), file.name, ""):
            print(f"The plug-in {file} cannot be loaded. {fault}", file=sys.stderr)
            raise typer.Exit(1)
    os.environ[_LOADED_FILES] = json.dumps([str(file.absolute()) for file in files or ()])


def inherited_files() -> list[Path]:
    """The plug-in files that the parent of this process has loaded."""
    return [Path(file) for file in json.loads(os.environ.get(_LOADED_FILES, "[]"))]


def _installed(entry: EntryPoint) -> Iterable[object]:
    return [entry.load()]


def _in_file(file: Path) -> Iterable[object]:
    return runpy.run_path(str(file)).values()


def _add(load: Callable[[], Iterable[object]], package: str, version: str) -> str | None:
    """Add the plug-ins among what `load` gives, or else say why not."""
    from rollbook.domain.games import REGISTRY
    from rollbook.domain.plugins.compiling import mechanic_of
    from rollbook.rules import Plugin

    try:
        plugins = dict.fromkeys(each for each in load() if isinstance(each, Plugin))
        if not plugins:
            return "It defines no rollbook.rules.Plugin."
        REGISTRY.add_plugins(*(mechanic_of(each, package, version) for each in plugins))
    except (Exception, SystemExit) as error:
        return f"{type(error).__name__}: {error}"
    return None
