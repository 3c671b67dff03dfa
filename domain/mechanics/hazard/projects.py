"""Crafting, scribing and research: work that takes a character's move for several haven turns."""

from collections.abc import Iterator

from msgspec import UNSET
from msgspec.structs import replace
from pydantic import Field

from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import plain
from rollbook.domain.core.creatures.foes import number_in
from rollbook.domain.core.items.inventory import gain, require_room
from rollbook.domain.core.lookup import acting_character, for_each_character, now
from rollbook.domain.core.prompts.narration import ask_referee
from rollbook.domain.core.turns import present_turn, require_move, spend_move, use_move
from rollbook.domain.errors import NotFound, Refused, excerpt
from rollbook.domain.kernel.changes import Changes, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Command, Id, Offer, Title, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.kernel.sheets import Section, SheetLine
from rollbook.domain.state import Character, Item, Ref, State
from rollbook.domain.state.characters import Project, ProjectKind

RULEBOOK = Rulebook()
PROJECTS = RULEBOOK.glue(
    "hazard.projects",
    "Crafting, scribing and research",
    "Each is a project. The referee says how many haven turns it takes, and each of those costs "
    "the character's full move. Work that is done keeps while they are away. At the end a crafter "
    "has the thing, a scribe has the scroll, and the referee tells a researcher what they learn. "
    "Any price or materials are the referee's to ask for.",
)
MOST_TURNS = 100
MOST_PROJECTS = 10
_WORK = {"craft": "crafting {}", "scribe": "scribing a scroll of {}", "research": "researching {}"}
_BEGINNINGS = {
    "craft": ("Craft something", "What do you make?"),
    "scribe": ("Scribe a scroll", "Of which spell?"),
    "research": ("Research something", "What do you look into?"),
}


class BeginProject(Command):
    """Spend this haven turn's move on new work. The referee says how many turns it takes."""

    character: Id | None = None
    kind: ProjectKind
    what: Title


class WorkOnProject(Command):
    """Spend this haven turn's move on a project."""

    character: Id | None = None
    what: Title | None = Field(None, description="Their first project, if not given")


class AbandonProject(Command):
    """Give up a project. The work on it is lost."""

    character: Id | None = None
    what: Title


def _in_words(kind: ProjectKind, what: str) -> str:
    return _WORK[kind].format(what)


def _others(character: Character, what: str) -> tuple[Project, ...]:
    return tuple(each for each in character.projects or () if plain(each.what) != plain(what))


class ProjectAdvanced(Event, tag="project_advanced", frozen=True):
    """A character works on a project for a haven turn, and may finish it."""

    character: Ref
    project: Project

    def reduce(self, state: State) -> Changes:
        character, project = state.characters[self.character.id], self.project
        unfinished = (project,) if project.done < project.turns else ()
        return update(character, projects=(*unfinished, *_others(character, project.what)) or UNSET)

    def sentence(self) -> str:
        name, project = self.character.name, self.project
        work = _in_words(project.kind, project.what)
        if project.done >= project.turns:
            return f"{name} finishes {work}."
        return f"{name} spends the turn {work}: {project.done} of {project.turns} haven turns done."


class ProjectAbandoned(Event, tag="project_abandoned", frozen=True):
    """A character gives up a project."""

    character: Ref
    project: Project

    def reduce(self, state: State) -> Changes:
        character = state.characters[self.character.id]
        return update(character, projects=_others(character, self.project.what) or UNSET)

    def sentence(self) -> str:
        return f"{self.character.name} gives up {_in_words(self.project.kind, self.project.what)}."


def _find(character: Character, what: str | None) -> Project:
    for project in character.projects or ():
        if what is None or plain(project.what) == plain(what):
            return project
    called = f" called {excerpt(what)}" if what else ""
    raise NotFound(f"{character.name} has no project{called}")


def _advance(play: Play, character: Character, project: Project) -> None:
    play.emit(
        ProjectAdvanced(character.ref, replace(project, done=project.done + 1), rule=PROJECTS)
    )
    if project.done + 1 < project.turns:
        return
    if project.kind == "research":
        ask_referee(play, f"What has {character.name} learned of {project.what}?", PROJECTS)
    elif project.kind == "scribe":
        gain(play, now(play, character), Item(f"scroll of {project.what}"), PROJECTS)
    else:
        gain(play, now(play, character), content_of(play.state).item(project.what), PROJECTS)


class HowLong(Step, frozen=True):
    """The move is spent only once the referee agrees, so a refusal costs nothing."""

    name = "hazard.project_length"
    character: str
    kind: ProjectKind
    what: str

    def resume(self, play: Play, reply: Reply) -> None:
        if reply.option != "no":
            character, turns = (
                play.state.characters[self.character],
                number_in(reply, 1, MOST_TURNS),
            )
            use_move(play, character)
            _advance(play, character, Project(self.kind, self.what, turns))

    def moot(self, state: State) -> bool:
        character = state.characters[self.character]
        return not character.standing or present_turn(state, character) != "haven"


def _begin_offers(state: State, character: Character) -> Iterator[Offer]:
    content = content_of(state)
    examples = {
        "craft": [each.name for each in content.wares.values()],
        "scribe": [each.name for each in character.spells.values()] or ["a spell"],
        "research": ["the history of the dungeon", "a monster's weakness"],
    }
    for kind, (label, question) in _BEGINNINGS.items():
        hints = {"what": {"title": question, "examples": examples[kind][:200]}}
        # Anyone may ask to scribe, but only a caster is likely to.
        main = not character.follower and (kind != "scribe" or bool(character.spells))
        if present_turn(state, character) == "haven":
            yield Offer(label, {"kind": kind}, hints=hints, main=main)


@decides(
    "begin_project",
    BeginProject,
    PROJECTS,
    title="Begin a project",
    offers=for_each_character(_begin_offers),
    section="character",
    main=True,
)
def begin_project(play: Play, command: BeginProject) -> None:
    character = acting_character(play, command.character)
    others = _others(character, command.what)
    if len(others) < len(character.projects or ()):
        raise Refused(PROJECTS, f"{character.name} has begun that already, and can work on it")
    if len(others) >= MOST_PROJECTS:
        raise Refused(PROJECTS, f"{character.name} has {MOST_PROJECTS} projects; give one up first")
    require_move(play, character, "haven")
    require_room(character)
    work = _in_words(command.kind, command.what)
    lengths = {str(turns): f"{turns} haven turn{'s' * (turns > 1)}" for turns in (1, 2, 3, 4, 6)}
    play.ask(
        None,
        f"{character.name} sets about {work}. How long does it take?",
        HowLong(character.id, command.kind, command.what),
        {**lengths, "no": "It cannot be done"},
        rule=PROJECTS,
        free_text=True,
        holds=(character.id,),
    )


def _work_offers(state: State, character: Character) -> Iterator[Offer]:
    for each in character.projects or ():
        label = f"Go on {_in_words(each.kind, each.what)}"
        yield Offer(label, {"what": each.what}, text=f"{each.done} of {each.turns} turns done.")


@decides(
    "work_on_project",
    WorkOnProject,
    PROJECTS,
    title="Work on a project",
    offers=for_each_character(_work_offers),
    section="character",
    main=True,
)
def work_on_project(play: Play, command: WorkOnProject) -> None:
    character = acting_character(play, command.character)
    project = _find(character, command.what)
    require_room(character)
    spend_move(play, character, "haven")
    _advance(play, character, project)


def _abandon_offers(state: State, character: Character) -> Iterator[Offer]:
    for each in character.projects or ():
        yield Offer(f"Give up {_in_words(each.kind, each.what)}", {"what": each.what})


@decides(
    "abandon_project",
    AbandonProject,
    PROJECTS,
    title="Give up a project",
    offers=for_each_character(_abandon_offers),
    section="character",
)
def abandon_project(play: Play, command: AbandonProject) -> None:
    character = acting_character(play, command.character)
    play.emit(ProjectAbandoned(character.ref, _find(character, command.what), rule=PROJECTS))


def sections(state: State, character: Character) -> list[Section]:
    lines = []
    for each in character.projects or ():
        work = _in_words(each.kind, each.what)
        progress = f"{each.done} of {each.turns}"
        lines.append(SheetLine(work[0].upper() + work[1:], progress, "haven turns", rule=PROJECTS))
    return [Section("Projects", "list", lines)]
