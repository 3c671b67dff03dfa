"""A cleric's turning of the undead."""

from collections.abc import Iterator, Mapping

from rollbook.domain.games.bx.content import class_of, look_up
from rollbook.domain.games.bx.fates import slay
from rollbook.domain.games.bx.natures import nature_of, weakest_first
from rollbook.rules import game
from rollbook.rules.game import Character, Dice, Foe, Offer, Play, Ref, State

RULEBOOK = game.Rulebook()
TURNING = RULEBOOK.rule(
    "bx.turning",
    "Turning the undead",
    "A cleric shows a holy symbol, and 2d6 must reach the number that their level has against the "
    "undead's hit dice. The weakest need no roll, or are destroyed outright. A second 2d6 says how "
    "many hit dice are affected, the weakest first, and it is always at least one creature.",
    "It takes the cleric's move, and those that are turned flee. Undead of 2 hit dice count as a "
    "step stronger if they have a special ability. Where no foe is known to be "
    "undead, the referee is asked.",
    phrases={"cause": "the holy symbol"},
)
_SYMBOL = "holy symbol"
_COLUMNS = {"1": 0, "2": 1, "2+": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "10": 8}
"""The place in a row of the chart for each number of hit dice."""


class TurnUndead(game.Command):
    """Show a holy symbol, to drive off the undead. It takes this round's move."""

    character: game.Id | None = None


@game.changes_nothing
class SymbolShown(game.Event, tag="bx_symbol_shown", frozen=True):
    """A character holds up a holy symbol."""

    character: Ref

    def sentence(self) -> str:
        return f"{self.character.name} holds up a holy symbol."


@game.changes_nothing
class TurningRolled(game.Event, tag="bx_turning_rolled", frozen=True):
    """A character's roll to turn the undead."""

    character: Ref
    faces: tuple[int, ...]
    """None, if the chart asked for no roll."""
    hit_dice: tuple[int, ...]
    """No faces, if it failed."""

    def sentence(self) -> str:
        name = self.character.name
        rolled = f", with {game.summed(self.faces)}" if self.faces else ""
        if not self.hit_dice:
            return f"{name} turns nothing{rolled}."
        return f"{name} turns the undead{rolled}. Hit dice affected: {game.summed(self.hit_dice)}."


def _row(state: State, character: Character) -> list[int | str]:
    return [*look_up({"0": [], **class_of(state, character).turning}, character.level)]


def _needed(play: Play, cleric: Character, foe: Foe) -> int | str | None:
    """A number, `turn` or `destroy`, or None if the foe is beyond the cleric."""
    level = game.foe_number(play, foe, foe.level)
    tougher = level == 2 and bool(foe.specials)
    row, column = _row(play.state, cleric), look_up(_COLUMNS, level + 0.5 * tougher)
    return row[column] if column < len(row) else None


def _turn(play: Play, cleric: Character, undead: list[Foe]) -> None:
    needs = {foe.id: _needed(play, cleric, foe) for foe in undead}
    numbers = [each for each in needs.values() if isinstance(each, int)]
    # Dice are rolled for the hopeless too, or their absence would tell of the foes' strength.
    rolls = bool(numbers) or None in needs.values()
    total = play.roll(Dice(2 * rolls, 6), f"{cleric.name}'s turning", sum)
    faces, working = play.shown, {"turn", "destroy", *(n for n in numbers if n <= total)}
    beaten = [foe for foe in undead if needs[foe.id] in working]
    play.foretell("turning", "turns them" if beaten else None)
    hit_dice = play.roll(Dice(2 * bool(beaten), 6), "hit dice turned", sum)
    play.emit(TurningRolled(cleric.ref, faces, play.shown, rule=TURNING))
    weakest = sorted(beaten, key=lambda each: each.level or 0)[:1]
    for foe in weakest_first(beaten, hit_dice) or weakest:
        if needs[foe.id] == "destroy":
            slay(play, foe, TURNING)
        else:
            play.emit(game.FoeLeft(foe.ref, "fled", rule=TURNING))


class WhichAreUndead(game.Step, frozen=True):
    name = "bx.which_are_undead"
    character: str
    group: str

    def more_options(self, state: State) -> Mapping[str, str]:
        foes = game.living_foes(state, self.group)
        kinds = {f"kind {game.key_for(foe.kind)}": foe.kind for foe in foes}
        return {**kinds, "all": "All of them"} if len(kinds) > 1 else kinds

    def resume(self, play: Play, reply: game.Reply) -> None:
        foes = game.living_foes(play.state, self.group)
        undead = [foe for foe in foes if reply.option in ("all", f"kind {game.key_for(foe.kind)}")]
        _turn(play, play.state.characters[self.character], undead)

    def moot(self, state: State) -> bool:
        return self.character not in state.characters or not game.living_foes(state, self.group)


def _undead(state: State, character: Character) -> list[Foe]:
    foes = game.living_foes(state, character.group)
    return [foe for foe in foes if nature_of(state, foe) == "undead"]


def _offers(state: State, character: Character) -> Iterator[Offer]:
    if _row(state, character) and game.living_foes(state, character.group):
        yield Offer("Turn undead", main=bool(_undead(state, character)))


@game.decides(
    "turn_undead",
    TurnUndead,
    TURNING,
    rolls=True,
    offers=game.for_each_character(_offers),
    section="fight",
    main=True,
)
def turn_undead(play: Play, command: TurnUndead) -> None:
    state, cleric = play.state, game.acting_character(play, command.character)
    if not _row(state, cleric):
        raise game.Refused(TURNING, f"{cleric.name} has no power over the undead")
    if not (foes := game.living_foes(state, cleric.group)):
        raise game.Refused(TURNING, "There is nothing here to turn")
    symbol = any(_SYMBOL in game.plain(each.name) for each in cleric.items.values())
    lack = game.Lack("A merchant sells them.", label="Turn undead")
    game.need(play, symbol, TURNING, f"{cleric.name} has no holy symbol", lack)
    game.spend_move(play, cleric, "combat")
    play.emit(SymbolShown(cleric.ref, rule=TURNING))
    # The referee's own monsters have their types in secret.
    game.foe_number(play, foes[0], foes[0].level)
    undead = _undead(state, cleric)
    if undead or all(nature_of(state, foe) for foe in foes):
        _turn(play, cleric, undead)
    else:
        step, none = WhichAreUndead(cleric.id, cleric.group), {"none": "None of them"}
        play.ask(None, "Which foes are undead?", step, none, rule=TURNING, holds=(cleric.group,))


def sections(state: State, character: Character) -> list[game.Section]:
    titles = ("1", "2", "2*", "3", "4", "5", "6", "7 to 9", "10 or more")
    row = _row(state, character)
    note = game.listed(*(f"{title} HD: {need}" for title, need in zip(titles, row, strict=False)))
    lines = [game.SheetLine("Turn undead", "", note, rule=TURNING)] if row else []
    return [game.Section("Skills", "list", lines)]


TURN_UNDEAD = game.Mechanic(
    name="turning",
    rules=tuple(RULEBOOK),
    phrases=RULEBOOK.phrases,
    events=(SymbolShown, TurningRolled),
    steps=(WhichAreUndead,),
    moves=(turn_undead,),
    sheet=sections,
)
