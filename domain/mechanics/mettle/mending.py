"""Clearing boxes and injuries, and the grit that trauma leaves."""

from collections import Counter

from rollbook.domain.core.combat.attacks import ARMS
from rollbook.domain.core.creatures.characters import set_status
from rollbook.domain.core.creatures.scores import bonus_of
from rollbook.domain.kernel.changes import Change, Changes, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Choices
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Span
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.mettle.boxes import boxes_in_words
from rollbook.domain.mechanics.mettle.peril import SPRAIN, injury_in_words
from rollbook.domain.state import Character, Injury, Ref, State

RULEBOOK = Rulebook()
RECOVER = RULEBOOK.glue(
    "mettle.recover",
    "Getting mettle back",
    "Recovering in a haven clears every box and injury. Healing clears one box for each point, "
    "and the player picks which.",
)
GRIT = RULEBOOK.rule(
    "mettle.grit",
    "Grit",
    "Bleeding and fractures are trauma. Someone who lives through it may gain a box of grit while "
    "they recover in a haven, and says what mark it left. The CON bonus is the most they can have.",
    "Each trauma gives one box, which is theirs for good and takes damage anywhere.",
)


class BoxesCleared(Event, tag="boxes_cleared", frozen=True):
    """A character clears marked boxes."""

    character: Ref
    cleared: tuple[tuple[str, int, int], ...]
    """Each set of boxes, with how many were marked before and after."""

    def reduce(self, state: State) -> Changes:
        character = state.characters[self.character.id]
        for place, _, count in self.cleared:
            yield Change((*character.path, "marked", place), count)

    def sentence(self) -> str:
        return f"{self.character.name} clears boxes: {boxes_in_words(self.cleared)}."


class InjuriesMended(Event, tag="injuries_mended", frozen=True):
    """A character gets over injuries."""

    character: Ref
    mended: tuple[Injury, ...]
    left: tuple[Injury, ...] = ()
    trauma: int = 0

    def reduce(self, state: State) -> Changes:
        return update(state.characters[self.character.id], injuries=self.left, trauma=self.trauma)

    def sentence(self) -> str:
        mended = ", ".join(map(injury_in_words, self.mended)) or "their trauma"
        return f"{self.character.name} gets over {mended}."


class GritGained(Event, tag="grit_gained", frozen=True):
    """A character gains a box of grit."""

    character: Ref
    mark: str

    def reduce(self, state: State) -> Changes:
        character = state.characters[self.character.id]
        return update(character, grit=(*character.grit, self.mark))

    def sentence(self) -> str:
        return f"{self.character.name} gains a box of grit, and its mark: {self.mark}"


def _marked(character: Character) -> Counter[str]:
    return +Counter(character.marked)


def _clear(play: Play, character: Character, boxes: Counter[str], rule: str) -> None:
    marked = character.marked
    if cleared := tuple((place, marked[place], marked[place] - n) for place, n in boxes.items()):
        play.emit(BoxesCleared(character.ref, cleared, rule=rule))


def heal_boxes(play: Play, character: Character, amount: int, rule: str) -> None:
    marked = _marked(character)
    drained = character.full_scores and not all(character.scores.values())
    if character.status == "unconscious" and not drained:
        set_status(play, character, "standing", rule)
    if amount >= marked.total() or len(marked) == 1:
        _clear(play, character, Counter({p: min(n, amount) for p, n in marked.items()}), RECOVER)
        return
    question = f"{character.name} can clear {amount} more. Which box is next?"
    play.ask(
        character.player,
        question,
        WhichBox(character.id, amount),
        {},
        rule=RECOVER,
        about=character.id,
    )


class WhichBox(Step, frozen=True):
    name = "mettle.which_box"
    character: str
    amount: int

    def more_options(self, state: State) -> Choices:
        return {place: place.capitalize() for place in _marked(state.characters[self.character])}

    def resume(self, play: Play, reply: Reply) -> None:
        _clear(play, play.state.characters[self.character], Counter([reply.option or ""]), RECOVER)
        if self.amount > 1:
            heal_boxes(play, play.state.characters[self.character], self.amount - 1, RECOVER)

    def moot(self, state: State) -> bool:
        return state.characters[self.character].dead or not self.more_options(state)


def rest_sprains(play: Play, character: Character, span: Span, healer: bool) -> None:
    if sprains := tuple(each for each in character.injuries if each.kind == "sprain"):
        others = tuple(each for each in character.injuries if each not in sprains)
        play.emit(InjuriesMended(character.ref, sprains, others, character.trauma, rule=SPRAIN))


def mend_by_magic(play: Play, character: Character) -> None:
    """Magic mends bones and sprains. The trauma stays, and may still bring grit."""
    if mended := tuple(each for each in character.injuries if each.kind != "bleeding"):
        others = tuple(each for each in character.injuries if each not in mended)
        play.emit(InjuriesMended(character.ref, mended, others, character.trauma, rule=ARMS))


def recover_mettle(play: Play, character: Character, rule: str) -> None:
    _clear(play, character, _marked(character), rule)
    if character.injuries or character.trauma:
        play.emit(InjuriesMended(character.ref, character.injuries, rule=rule))
    if character.status == "unconscious":
        set_status(play, character, "standing", rule)
    Scar(character.id, character.trauma).ask(play)


class Scar(Step, frozen=True):
    name = "mettle.grit"
    character: str
    traumas: int

    def ask(self, play: Play) -> None:
        character = play.state.characters[self.character]
        if self.traumas and not self.moot(play.state):
            play.ask(
                character.player,
                f"{character.name} can gain a box of grit. What mark did the wound leave?",
                self,
                {"scar": "A scar", "ache": "An ache before rain", "decline": "None: take no grit"},
                rule=GRIT,
                free_text=True,
                about=character.id,
            )

    def resume(self, play: Play, reply: Reply) -> None:
        if reply.option != "decline":
            mark = reply.text or ("A scar" if reply.option == "scar" else "An ache before rain")
            play.emit(GritGained(play.state.characters[self.character].ref, mark, rule=GRIT))
            Scar(self.character, self.traumas - 1).ask(play)

    def moot(self, state: State) -> bool:
        character = state.characters[self.character]
        return character.dead or len(character.grit) >= bonus_of(character, "con")
