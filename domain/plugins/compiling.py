"""Makes a mechanic of a plug-in, so that the registry and the kernel treat it as any other."""

from collections.abc import Sequence
from functools import partial

from msgspec import UNSET

from rollbook.domain.core.combat.fights import FightBegan, FightEnded
from rollbook.domain.core.creatures.characters import StatusChanged
from rollbook.domain.core.creatures.foes import FoeHarmed
from rollbook.domain.core.party.recovery import Recovered
from rollbook.domain.core.table.sessions import SessionClosed
from rollbook.domain.core.turns import TurnBegan
from rollbook.domain.kernel.changes import child, pointer, value_at
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.mechanic import PluginMechanic
from rollbook.domain.kernel.options import switch_for
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import Rule
from rollbook.domain.plugins.events import PluginNamed, PluginRecorded
from rollbook.domain.plugins.moves import move_of
from rollbook.domain.plugins.play import run
from rollbook.domain.plugins.plugin import Description, Moment, Plugin
from rollbook.domain.plugins.storage import fitted, holders, path_to
from rollbook.domain.plugins.subjects import subject_at
from rollbook.domain.state import REFEREE_ONLY, Character, Foe, Group, Path
from rollbook.domain.state.plugins import Manifest


def mechanic_of(plugin: Plugin, package: str, version: str) -> PluginMechanic:
    if not isinstance(plugin, Plugin):
        raise TypeError(f"{plugin!r} is not a rollbook.rules.Plugin")
    described = plugin._description
    manifest = Manifest(
        name=described.name,
        title=described.title,
        text=described.text,
        package=package,
        version=version,
        moves=tuple(described.moves),
        values=tuple(described.values.values()),
    )
    return PluginMechanic(
        name=manifest.name,
        manifest=manifest,
        rules=(Rule(manifest.rule, manifest.title, "author", manifest.text, None),),
        options=(switch_for(manifest),),
        moves=tuple(move_of(manifest, name, move) for name, move in described.moves.items()),
        continuations=dict(described.steps),
        after_move=partial(_after_move, manifest, described),
    )


def _after_move(
    manifest: Manifest, described: Description, play: Play, events: Sequence[Event]
) -> None:
    _bring_up_to_date(play, manifest)
    for moment, path in filter(None, map(_moment_of, events)):
        for rule in (rule for wanted, rule in described.hooks if wanted == moment):
            if not path:
                run(play, manifest, rule, hook=True)
            elif subject := subject_at(play.state, path):
                run(play, manifest, rule, subject, hook=True)


def _bring_up_to_date(play: Play, manifest: Manifest) -> None:
    """Name this version in the log, and give every holder values that fit it."""
    before = len(play.events)
    if anew := child(play.state.table.manifests, manifest.name) != manifest:
        play.emit(PluginNamed(manifest, rule=manifest.rule))
    for secret in (False, True):
        missing = []
        for spec in (each for each in manifest.values if each.secret == secret):
            for path in (path_to(manifest.name, spec, each) for each in holders(play.state, spec)):
                stored = value_at(play.state, path)
                if stored is UNSET or (anew and fitted(spec, stored) != stored):
                    missing.append((pointer(path), fitted(spec, stored)))
        if missing:
            play.emit(
                PluginRecorded(
                    plugin=manifest.name,
                    text=f"The starting values of {manifest.title} are set.",
                    values=tuple(missing),
                    detail=True,
                    rule=manifest.rule,
                    audience=REFEREE_ONLY if secret else None,
                )
            )
    if len(play.events) > before:
        play.plugins.add(manifest.name)


def _moment_of(event: Event) -> tuple[Moment, Path] | None:
    """The moment that an event is, and the path of its subject."""
    match event:
        case TurnBegan():
            return "turn", (*Group.collection, event.group.id)
        case FightBegan():
            return "fight_start", (*Group.collection, event.group.id)
        case FightEnded():
            return "fight_end", (*Group.collection, event.group.id)
        case StatusChanged() if event.status != "standing":
            moment: Moment = "death" if event.status == "dead" else "fall"
            return moment, (*Character.collection, event.character.id)
        case Recovered():
            return "recovery", (*Character.collection, event.character.id)
        case FoeHarmed(dead=True):
            return "kill", (*Foe.collection, event.foe.id)
        case SessionClosed():
            return "session_end", ()
    return None
