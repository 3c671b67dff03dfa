"""The events in which every plug-in's play is stored. Folding them runs none of its code."""

from rollbook.domain.kernel.changes import Change, Changes, apply, path_of
from rollbook.domain.kernel.events import Event
from rollbook.domain.plugins.storage import SECRETS, putting
from rollbook.domain.state import State
from rollbook.domain.state.plugins import Manifest, Scalar


class PluginNamed(Event, tag="plugin_named", frozen=True):
    """The table plays with a plug-in from here on, or with another version of it."""

    manifest: Manifest

    def reduce(self, state: State) -> Changes:
        manifests = {**(state.table.manifests or {}), self.manifest.name: self.manifest}
        yield Change(("table", "manifests"), manifests)
        # Made now, so that no later entry seems to depend on whichever first has a secret.
        yield Change(SECRETS, state.table.plugin_secrets or {})

    def sentence(self) -> str:
        source = f"{self.manifest.package} {self.manifest.version}".strip()
        return f"The table plays with {self.manifest.title}, from {source}."


class PluginRecorded(Event, tag="plugin_recorded", frozen=True, kw_only=True):
    """A plug-in's event: its sentence, and the values that it sets."""

    plugin: str
    text: str
    values: tuple[tuple[str, Scalar], ...] = ()
    """Paths, each with its new value."""
    detail: bool = False
    """Whether it is bookkeeping, which a short telling leaves out."""

    def reduce(self, state: State) -> Changes:
        for path, value in self.values:
            for change in putting(state, path_of(path), value):
                state = apply(state, change)
                yield change

    def sentence(self) -> str:
        return self.text

    def is_detail(self) -> bool:
        return self.detail
