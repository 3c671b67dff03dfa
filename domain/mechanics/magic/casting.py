"""Declaring a spell: who can cast what at whom, and hearing the stakes first."""

from collections.abc import Iterator

from msgspec.structs import replace
from pydantic import Field

from rollbook.domain.content.entries import Spell
from rollbook.domain.content.names import plain
from rollbook.domain.core.combat.attacks import CONCEALED, require_in_sight
from rollbook.domain.core.conditions import has, lift_any
from rollbook.domain.core.items.equipment import wielded
from rollbook.domain.core.items.inventory import find_item
from rollbook.domain.core.lookup import (
    acting_character,
    by_id,
    find,
    for_each_character,
    hostile_foes,
    living_foes,
    members,
    only,
)
from rollbook.domain.core.party.followers import require_place
from rollbook.domain.core.prompts.narration import TOLD
from rollbook.domain.core.turns import present_turn, require_move, require_ready, use_move
from rollbook.domain.errors import Invalid, Refused
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.lacks import Lack, need
from rollbook.domain.kernel.moves import Command, Id, Offer, Title, choices, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.magic.cast_in_progress import CASTING, Manner, Working, combatants
from rollbook.domain.mechanics.magic.effects import FLAMING_WEAPON, weapon_meant
from rollbook.domain.mechanics.magic.focus import require_focus
from rollbook.domain.mechanics.magic.minions import MINIONS
from rollbook.domain.mechanics.magic.outcomes import improvised, work
from rollbook.domain.mechanics.magic.spellbook import REFRESH, entry_for, find_spell
from rollbook.domain.mechanics.magic.summoning import SPECIALTY
from rollbook.domain.state import Body, Character, Foe, Ref, State, names

RULEBOOK = Rulebook()
CONFIRM = RULEBOOK.rule(
    "magic.confirm",
    "Knowing the stakes",
    "If a spell's side effects are to be made up on the spot, the player first hears how bad they "
    "could be, and can think better of it.",
    "The referee is asked for that whenever a player casts a spell with no tables of its own.",
)


class Cast(Command):
    """Cast a spell. It takes this turn's move."""

    character: Id | None = None
    spell: Id
    targets: list[Id] | None = Field(None, min_length=1, max_length=200)
    manner: Manner = Field("careful", description="Of a summoning")
    creature: Title | None = Field(
        None, description="A true name, or one of the caster's specialties"
    )
    weapon: Id | None = Field(None, description="The target's, for a spell that goes on one")


@changes_nothing
class SpellCast(Event, tag="spell_cast", frozen=True):
    """A character casts a spell, outside B/X."""

    character: Ref
    spell: str
    targets: tuple[Ref, ...] = ()

    def sentence(self) -> str:
        on = f" on {names(self.targets)}" if self.targets else ""
        return f"{self.character.name} casts {self.spell}{on}."


def _everyone(spell: Spell) -> bool:
    return spell.effect == "condition" and spell.on in ("party", "place")


def _on_a_weapon(spell: Spell) -> bool:
    return (spell.effect, spell.on) == ("condition", "weapon")


def _with_weapon(state: State, working: Working, wanted: str | None) -> Working:
    bearer = state.characters[working.targets[0]]
    if wanted:
        working = replace(working, weapon=find_item(bearer, wanted)[0])
    if not weapon_meant(bearer, working):
        lacking = "That is no weapon" if wanted else f"{bearer.name} has no weapon for that spell"
        raise Refused(FLAMING_WEAPON, lacking)
    return working


def _candidates(state: State, caster: Character, spell: Spell) -> list[Body]:
    if spell.effect in ("missiles", "charm") or (spell.effect, spell.on) == ("condition", "foe"):
        return [*living_foes(state, caster.group)]
    if spell.effect == "heal" or (spell.effect == "condition" and spell.on in ("ally", "weapon")):
        return [*members(state, caster.group)]
    return combatants(state, caster.group) if spell.effect in ("blast", "told") else []


def _targets(play: Play, caster: Character, spell: Spell, wanted: list[str] | None) -> list[Body]:
    candidates = _candidates(play.state, caster, spell)
    if wanted:
        targets = list(
            by_id(
                find(by_id(candidates), f"target for {spell.name}", each) for each in wanted
            ).values()
        )
    elif spell.effect == "blast":
        targets = [*hostile_foes(play.state, caster.group)]
    elif spell.effect in ("told", "summon") or _everyone(spell):
        targets = []
    else:
        targets = [
            caster if caster in candidates else only(candidates, "target", "There is no foe here")
        ]
    if len(targets) > 1 and spell.effect in ("charm", "heal", "condition"):
        raise Invalid(f"{spell.name} has one target")
    for target in targets if spell.effect != "blast" else ():
        if isinstance(target, Foe):
            require_in_sight(play, target)
    return targets


def _require_able(play: Play, working: Working) -> Spell:
    caster = working.caster(play.state)
    known = caster.spells[find_spell(caster, working.spell)]
    spell = entry_for(play.state, known.name)
    need(
        play,
        not known.lost,
        REFRESH,
        f"{caster.name} has lost {known.name} until they rest in safety",
        Lack("Recovering in a haven brings it back.", ("recover",), label=f"Cast {spell.name}"),
    )
    require_focus(play, caster, spell)
    if spell.effect == "charm":
        crowded = Lack("Let a minion go, or gain CHA.", label=f"Cast {spell.name}")
        require_place(play, caster, charmed=True, rule=MINIONS, lack=crowded)
    if kind := present_turn(play.state, caster):
        require_move(play, caster, kind)
    else:
        require_ready(play, caster)
    return spell


def _go_ahead(play: Play, working: Working, spell: Spell) -> None:
    caster = working.caster(play.state)
    if present_turn(play.state, caster):
        use_move(play, caster)
    there = working.still_there(play.state)
    if any(isinstance(each, Foe) for each in there):
        lift_any(play, caster, "concealed", CONCEALED)
    targets = tuple(each.ref for each in there)
    play.emit(SpellCast(caster.ref, spell.name, targets, rule=CASTING))
    work(play, working, spell)


def _offers(state: State, character: Character) -> Iterator[Offer]:
    for key, known in character.spells.items():
        spell, path = entry_for(state, known.name), (*character.path, "spells", key)
        label, candidates = f"Cast {spell.name}", _candidates(state, character, spell)
        plainly = {"spell": key, "manner": "careful", "creature": None, "weapon": None}
        if spell.effect == "summon":
            yield from _summon_offers(character, label, key, path)
        elif spell.effect in ("blast", "told"):
            if spell.effect == "told" or living_foes(state, character.group):
                seen = choices(
                    each
                    for each in candidates
                    if spell.effect == "blast" or not has(each, "concealed")
                )
                yield Offer(label, plainly, {"targets": seen}, about=path, text=spell.text)
        elif _everyone(spell):
            yield Offer(label, {**plainly, "targets": None}, about=path, text=spell.text)
        elif _on_a_weapon(spell):
            for bearer in members(state, character.group):
                for held, item in wielded(bearer).items():
                    args = {**plainly, "targets": [bearer.id], "weapon": held}
                    whose = f"{label} on {bearer.name}'s {item.name}"
                    yield Offer(whose, args, about=path, text=spell.text)
        else:
            for each in candidates:
                args = {**plainly, "targets": [each.id]}
                yield Offer(f"{label} on {each.name}", args, about=path, text=spell.text)


def _summon_offers(
    character: Character, label: str, key: str, path: tuple[str, ...]
) -> Iterator[Offer]:
    types = {"creature": {each: each for each in character.specialties}}
    for manner, how in (("careful", "carefully"), ("reckless", "recklessly")):
        yield Offer(
            f"{label} {how}",
            {"spell": key, "targets": None, "manner": manner, "weapon": None},
            types,
            about=path,
        )
    args = {"spell": key, "targets": None, "manner": "named", "weapon": None}
    yield Offer(
        f"{label} by a true name",
        args,
        hints={"creature": {"examples": ["Old Nine-Eyes"]}},
        needs=("creature",),
        main=False,
        about=path,
    )


@decides(
    "cast",
    Cast,
    CASTING,
    rolls=True,
    offers=for_each_character(_offers),
    section="magic",
    main=True,
)
def cast(play: Play, command: Cast) -> None:
    caster, creature = acting_character(play, command.character), command.creature
    key = find_spell(caster, command.spell)
    spell = entry_for(play.state, caster.spells[key].name)
    if command.manner == "named" and creature is None:
        raise Invalid("Give the creature's true name", arguments=["creature"])
    if command.manner != "named" and creature is not None:
        creature = plain(creature)
        play.require(
            creature in caster.specialties, SPECIALTY, f"That is not {caster.name}'s specialty"
        )
    targets = tuple(each.id for each in _targets(play, caster, spell, command.targets))
    working = Working(caster.id, key, targets, command.manner, creature)
    _require_able(play, working)
    if _on_a_weapon(spell):
        working = _with_weapon(play.state, working, command.weapon)
    elif command.weapon:
        raise Invalid(f"{spell.name} does not go on a weapon", arguments=["weapon"])
    if play.seat.referee or not improvised(play.state, spell):
        _go_ahead(play, working, spell)
        return
    question = f"{caster.name} means to cast {spell.name}. How badly could it go wrong?"
    play.ask(
        None, question, Stakes(working), TOLD, rule=CONFIRM, free_text=True, holds=(caster.id,)
    )


class _Intended(Step, frozen=True):
    working: Working

    def moot(self, state: State) -> bool:
        caster = self.working.caster(state)
        gone = bool(self.working.targets) and not self.working.still_there(state)
        return gone or not caster.standing or self.working.spell not in caster.spells


class Stakes(_Intended, frozen=True):
    name = "magic.stakes"

    def resume(self, play: Play, reply: Reply) -> None:
        caster = self.working.caster(play.state)
        play.ask(
            caster.player,
            f"Knowing the risk, does {caster.name} cast {caster.spells[self.working.spell].name}?",
            Resolve(self.working),
            {"cast": "Cast it", "hold": "Think better of it"},
            rule=CONFIRM,
            about=caster.id,
            holds=(caster.id,),
        )


class Resolve(_Intended, frozen=True):
    name = "magic.confirm"

    def resume(self, play: Play, reply: Reply) -> None:
        if reply.option == "cast":
            _go_ahead(play, self.working, _require_able(play, self.working))
