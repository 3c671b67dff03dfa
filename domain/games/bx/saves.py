"""The five saving throws, for characters and for foes."""

from collections.abc import Iterator

from pydantic import Field

from rollbook.domain.games.bx import enchantments
from rollbook.domain.games.bx.content import SAVES, Against, class_of, content_of, look_up, modifier
from rollbook.rules import game
from rollbook.rules.game import Character, Dice, Foe, Offer, Play, Ref, State

RULEBOOK = game.Rulebook()
SAVE = RULEBOOK.rule(
    "bx.save",
    "Saving throws",
    "A d20 must reach the number that class and level give against death or poison, wands, "
    "paralysis or petrification, breath, or spells. WIS helps or hinders against magic.",
    "Wands and spells count as magic unless the table says otherwise. Monsters save by hit dice.",
)
DANGERS: dict[Against, str] = {
    "death": "death or poison",
    "wands": "wands",
    "paralysis": "paralysis or petrification",
    "breath": "breath",
    "spells": "spells",
}
_SHARED_DANGERS: dict[str, Against] = {"magic": "spells", "poison": "death", "endurance": "death"}


class Save(game.Command):
    """Make a saving throw."""

    character: game.Id | None = None
    against: Against
    modifier: int = Field(0, ge=-20, le=20)
    magic: bool | None = Field(
        None, description="WIS counts. If not given, it does against wands and spells"
    )


class FoeSave(game.Command):
    """Roll a foe's saving throw."""

    foe: game.Id
    against: Against
    modifier: int = Field(0, ge=-20, le=20)


@game.changes_nothing
class SaveRolled(game.Event, tag="bx_save_rolled", frozen=True):
    """A saving throw."""

    who: Ref
    against: Against
    natural: int
    bonuses: tuple[tuple[str, int], ...]
    target: int
    saved: bool

    def sentence(self) -> str:
        return (
            f"The save against {DANGERS[self.against]} {'succeeds' if self.saved else 'fails'} for "
            f"{self.who.name}: {game.summed((self.natural,), self.bonuses)}, needing {self.target}."
        )


@game.changes_nothing
class FoeSaved(game.Event, tag="bx_foe_saved", frozen=True):
    """What players learn of a save whose numbers are secret."""

    foe: Ref
    against: Against
    saved: bool

    def sentence(self) -> str:
        verdict = "succeeds" if self.saved else "fails"
        return f"The save against {DANGERS[self.against]} {verdict} for {self.foe.name}."


def target_for(state: State, character: Character, against: Against) -> int:
    return look_up(class_of(state, character).saves, character.level)[SAVES.index(against)]


def _roll(
    play: Play,
    who: Ref,
    against: Against,
    bonuses: tuple[tuple[str, int], ...],
    target: int,
    hidden: bool = False,
) -> bool:
    body = play.state.characters.get(who.id) or play.state.combat.foes[who.id]
    bonuses = (*bonuses, *enchantments.bonuses(play.state, body, "save"))
    least = target - sum(amount for _, amount in bonuses)
    purpose = f"{who.name}'s save against {against}"
    saved = play.roll(Dice(1, 20), purpose, lambda faces: faces[0] >= least, hidden=hidden)
    counted = tuple(each for each in bonuses if each[1])
    audience = game.REFEREE_ONLY if hidden else None
    play.emit(
        SaveRolled(
            who, against, play.shown[0], counted, target, saved, rule=SAVE, audience=audience
        )
    )
    return saved


def saves(
    play: Play, character: Character, against: Against, plus: int = 0, magic: bool | None = None
) -> bool:
    magic = against in ("wands", "spells") if magic is None else magic
    bonuses = (("WIS", modifier(play.state, character, "magic saves") * magic), ("", plus))
    return _roll(play, character.ref, against, bonuses, target_for(play.state, character, against))


def saves_against_danger(play: Play, character: Character, danger: str, plus: int) -> bool:
    """The save that a shared rule calls for."""
    return saves(play, character, _SHARED_DANGERS[danger], plus)


def foe_target(state: State, foe: Foe, against: Against) -> int:
    """A foe that was given one save has it against everything."""
    if foe.saves and against in foe.saves:
        return foe.saves[against]
    return foe.save or content_of(state).chart(f"{against} save", foe.level or 0)


def foe_saves(play: Play, foe: Foe, against: Against, plus: int = 0) -> bool:
    game.foe_number(play, foe, foe.level)
    target = foe_target(play.state, foe, against)
    saved = _roll(play, foe.ref, against, (("", plus),), target, hidden=not foe.revealed)
    if not foe.revealed:
        play.emit(FoeSaved(foe.ref, against, saved, rule=SAVE))
    return saved


def _offers(state: State, character: Character) -> Iterator[Offer]:
    dangers = {
        str(against): f"{words.capitalize()} ({target_for(state, character, against)}+)"
        for against, words in DANGERS.items()
    }
    yield Offer("Make a save", choices={"against": dangers})


@game.decides(
    "save",
    Save,
    SAVE,
    title="Make a save",
    rolls=True,
    offers=game.for_each_character(_offers),
    section="character",
    main=True,
)
def save(play: Play, command: Save) -> None:
    character = game.acting_character(play, command.character)
    if character.dead or character.away:
        raise game.Refused(SAVE, f"{character.name} is {'dead' if character.dead else 'away'}")
    saved = saves(play, character, command.against, command.modifier, command.magic)
    play.foretell("save", "saves" if saved else None)


def _in_the_fight(state: State) -> dict[str, Foe]:
    return {id: foe for id, foe in state.combat.foes.items() if foe.fighting}


def _foe_offers(state: State, seat: game.Seat) -> Iterator[Offer]:
    foes = {id: foe.name for id, foe in _in_the_fight(state).items()}
    dangers = {str(against): words.capitalize() for against, words in DANGERS.items()}
    yield Offer("Roll a foe's save", choices={"foe": foes, "against": dangers})


@game.decides(
    "foe_save",
    FoeSave,
    SAVE,
    title="Roll a foe's save",
    rolls=True,
    referee_only=True,
    offers=_foe_offers,
    section="fight",
)
def foe_save(play: Play, command: FoeSave) -> None:
    foe = game.find(_in_the_fight(play.state), "living foe", command.foe)
    saved = foe_saves(play, foe, command.against, command.modifier)
    play.foretell("save", "saves" if saved else None)
