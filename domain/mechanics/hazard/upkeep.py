"""What a day on the road costs: a ration, or exhaustion."""

from rollbook.domain.core.conditions import afflict, has, lift_any
from rollbook.domain.core.items.supplies import NO_RATIONS, eat, rations
from rollbook.domain.core.lookup import members, now
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.hazard.results import minor_harm
from rollbook.domain.state import Character, Group, State

RULEBOOK = Rulebook()
UPKEEP = RULEBOOK.rule(
    "hazard.upkeep",
    "Rations on the road",
    "Every wilderness turn costs each traveller a ration. Whoever goes without becomes exhausted, "
    "and whoever begins a turn exhausted takes minor harm.",
    "The harm comes before the meal, and eating ends exhaustion. A follower with no food eats "
    "their leader's. Anyone with the condition “needs no rations” is spared.",
)


def _leader_here(state: State, character: Character) -> Character | None:
    leader = character.follower and state.characters.get(character.follower.leader)
    return leader if leader and leader in members(state, character.group) else None


def provider_for(state: State, character: Character) -> Character | None:
    """Whose ration a character would eat."""
    near = (state.characters[character.id], _leader_here(state, character))
    return next((each for each in near if each and rations(each)), None)


def upkeep(play: Play, group: Group) -> None:
    asked = group.turn and group.turn.meals_asked
    choosers: dict[str, list[str]] = {}
    for character in members(play.state, group.id):
        if has(character, "exhausted"):
            minor_harm(play, [character])
        if now(play, character).dead:
            continue
        chooser = _leader_here(play.state, character) or now(play, character)
        can_eat = not has(character, NO_RATIONS) and provider_for(play.state, character)
        if asked and can_eat and chooser.standing:
            choosers.setdefault(chooser.id, []).append(character.id)
        else:
            _feed(play, character)
    for id, mouths in choosers.items():
        Meal(id, tuple(mouths)).ask(play)


def _feed(play: Play, character: Character) -> None:
    if has(character, NO_RATIONS):
        lift_any(play, character, "exhausted", UPKEEP)
    elif provider := provider_for(play.state, character):
        eat(play, character, UPKEEP, provider)
    else:
        _go_hungry(play, character)


def _go_hungry(play: Play, character: Character) -> None:
    if not has(character, "exhausted"):
        afflict(play, character, "exhausted", UPKEEP)


class Meal(Step, frozen=True):
    """One question covers a character and their followers."""

    name = "hazard.meal"
    character: str
    mouths: tuple[str, ...]

    def ask(self, play: Play) -> None:
        chooser = play.state.characters[self.character]
        if self.mouths == (chooser.id,):
            question = f"Does {chooser.name} eat today? Rations left: {rations(chooser)}."
            options = {"eat": "Eat a ration", "fast": "Go without, and be exhausted"}
        else:
            question = f"Who eats today, of {chooser.name} and their followers?"
            options = {"eat": "Everyone eats a ration", "fast": "All go without, and are exhausted"}
            if chooser.id in self.mouths:
                options["leader"] = f"Only {chooser.name} eats"
        play.ask(
            chooser.player,
            question,
            self,
            options,
            rule=UPKEEP,
            about=chooser.id,
            holds=self.mouths,
        )

    def about(self, option: str) -> str | None:
        return None if option == "eat" else "Beginning a day exhausted brings minor harm."

    def resume(self, play: Play, reply: Reply) -> None:
        for id in self.mouths:
            eats = reply.option == "eat" or (reply.option == "leader" and id == self.character)
            if not (character := play.state.characters[id]).dead:
                (_feed if eats else _go_hungry)(play, character)

    def moot(self, state: State) -> bool:
        return all(state.characters[id].dead for id in self.mouths)
