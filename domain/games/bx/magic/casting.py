"""Casting a memorised spell."""

from collections.abc import Iterator

from msgspec.structs import replace
from pydantic import Field

from rollbook.domain.games.bx.content import class_of
from rollbook.domain.games.bx.enchantments import effects_on
from rollbook.domain.games.bx.magic.effects import CASTING, work
from rollbook.domain.games.bx.magic.lists import level_of, reversals, spell_named, upright
from rollbook.domain.games.bx.magic.slots import MEMORISING, SlotsSet, memorised, ready_slot
from rollbook.domain.games.bx.magic.targets import aim, reach_of
from rollbook.domain.games.bx.spell_entries import Spell
from rollbook.rules import game
from rollbook.rules.game import Character, Offer, Play, Ref, State

RULEBOOK = game.Rulebook()
AT_RISK = RULEBOOK.glue(
    "preset.bx.catastrophe",
    "Catastrophe magic in B/X",
    "Spells are memorised as usual, and each casting is graded. A slot is spent only by a D or an "
    "F. Clerics' spells are white magic and all others black. The referee tells any side effect "
    "that the house rules do not give.",
)


class Cast(game.Command):
    """Cast a memorised spell. It takes this turn's move."""

    character: game.Id | None = None
    spell: game.Id
    targets: list[game.Id] | None = Field(None, min_length=1, max_length=200)


class SpellCast(SlotsSet, tag="bx_spell_cast", frozen=True):
    """A character casts a memorised spell."""

    spell: str
    targets: tuple[Ref, ...] = ()

    def sentence(self) -> str:
        on = f" on {game.names(self.targets)}" if self.targets else ""
        return f"{self.character.name} casts {self.spell}{on}."


class SpellDeclined(SlotsSet, tag="bx_spell_declined", frozen=True):
    """A character loses a memorised spell until they have slept."""

    spell: str

    def sentence(self) -> str:
        return f"{self.character.name} loses {self.spell}, until they have slept."


def _offers(state: State, character: Character) -> Iterator[Offer]:
    ready = {each.name: key for key, each in memorised(character).items() if not each.cast}
    for name, key in ready.items():
        spell, path = spell_named(state, name), (*character.path, "memorised", key)
        yield from _ways(state, character, spell, path, main=True)
        for each in reversals(state, spell) if class_of(state, character).prays else ():
            yield from _ways(state, character, each, path, main=False)


def _ways(
    state: State, caster: Character, spell: Spell, path: tuple[str, ...], *, main: bool
) -> Iterator[Offer]:
    reach = reach_of(state, caster, spell)
    offer = Offer(
        f"Cast {spell.name}", {"spell": spell.name}, about=path, text=spell.text, main=main
    )
    names = {each.id: each.name for each in reach.candidates}
    if spell.effect == "blast" and not game.living_foes(state, caster.group):
        return
    if reach.usual is not None and len(names) <= len(reach.usual) <= 1:
        on = f" on {reach.usual[0].name}" if reach.usual else ""
        yield replace(offer, label=f"{offer.label}{on}", args={**offer.args, "targets": None})
    elif names:
        needs = ("targets",) if reach.usual is None else ()
        hints = {"targets": {"maxItems": reach.most}}
        yield replace(offer, choices={"targets": names}, hints=hints, needs=needs)


@game.decides(
    "cast",
    Cast,
    CASTING,
    rolls=True,
    offers=game.for_each_character(_offers),
    section="magic",
    main=True,
)
def cast(play: Play, command: Cast) -> None:
    state, caster = play.state, game.acting_character(play, command.character)
    spell = spell_named(state, command.spell)
    key = ready_slot(caster, spell.name)
    if key:
        spell = spell_named(state, memorised(caster)[key].name)
    elif class_of(state, caster).prays:
        key = ready_slot(caster, upright(state, spell).name)
    play.require(key, MEMORISING, f"{caster.name} has no {spell.name} memorised")
    silenced = any(each.silences for each in effects_on(state, caster).values())
    play.require(not silenced, CASTING, "No spell can be cast in this silence")
    targets = aim(play, caster, spell, command.targets, CASTING)
    game.spend_any_move(play, caster)

    sure, slots = play.option("cast_method") == "slots", memorised(caster)
    spent = {k: replace(each, cast=each.cast or k == key) for k, each in slots.items()}
    refs = tuple(each.ref for each in targets)
    play.emit(SpellCast(caster.ref, spent if sure else slots, spell.name, refs, rule=CASTING))
    game.lift_any(play, caster, "concealed", CASTING)
    if sure:
        work(play, caster, spell, targets)
        return
    colour = "white" if class_of(state, caster).prays else "black"
    game.cast_at_risk(
        play,
        caster,
        spell.model_copy(update={"level": level_of(state, caster, spell), "colour": colour}),
        lambda: work(play, caster, spell, targets),
        lambda: play.emit(SpellDeclined(caster.ref, spent, spell.name, rule=AT_RISK)),
    )
