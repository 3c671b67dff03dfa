"""Whom a spell can be aimed at, and whom it is aimed at if the caster names nobody."""

from typing import NamedTuple

from rollbook.domain.games.bx.spell_entries import Spell
from rollbook.rules import game
from rollbook.rules.game import Character, Foe, Play, State

Body = Character | Foe


class Reach(NamedTuple):
    candidates: list[Body]
    most: int
    usual: list[Body] | None
    """None if the caster must choose."""


def missiles_for(caster: Character) -> int:
    return 1 + 2 * (max(0, caster.level - 1) // 5)


def reach_of(state: State, caster: Character, spell: Spell) -> Reach:
    party: list[Body] = [*game.members(state, caster.group)]
    foes = game.living_foes(state, caster.group)
    everyone = [*foes, *party]
    seen: list[Body] = [each for each in foes if "concealed" not in each.conditions]
    hostile: list[Body] = [each for each in foes if each.attitude == "hostile"]
    if spell.effect in ("told", "summon"):
        return Reach([*seen, *party], len(everyone), [])
    if spell.effect == "blast" and not spell.touch:
        return Reach(everyone, len(everyone), hostile or None)
    if spell.effect in ("missiles", "blast"):
        return _choice(seen, missiles_for(caster) if spell.effect == "missiles" else 1)
    if spell.effect == "charm" or spell.on == "foe":
        limit = game.read_damage(spell.most_targets)
        if spell.hit_dice or limit.dice.count:
            # The dice say how many of them it takes.
            return Reach([*foes], len(foes), hostile or [*foes] or None)
        return Reach(seen, limit.bonus, seen if 0 < len(seen) <= limit.bonus else None)
    if spell.personal or spell.on in ("party", "place"):
        return Reach(seen if spell.against_foes else [], 1, [])
    return _choice(party, 1)


def _choice(candidates: list[Body], most: int) -> Reach:
    return Reach(candidates, most, candidates if len(candidates) == 1 else None)


def aim(
    play: Play, caster: Character, spell: Spell, wanted: list[str] | None, rule: str
) -> list[Body]:
    reach = reach_of(play.state, caster, spell)
    # A spell for oneself needs no target, but naming oneself is no mistake.
    if spell.personal and wanted and all(caster.id == x or caster.called(x) for x in wanted):
        wanted = None
    if not wanted:
        if reach.usual is not None:
            return reach.usual
        if not reach.candidates:
            raise game.Refused(rule, f"There is nobody here to cast {spell.name} on")
        raise game.Invalid(f"Say whom {spell.name} is cast on", arguments=["targets"])
    candidates = {each.id: each for each in reach.candidates}
    found = (game.find(candidates, f"target for {spell.name}", each) for each in wanted)
    targets = list({each.id: each for each in found}.values())
    if len(targets) > reach.most:
        limit = "one target" if reach.most == 1 else f"at most {reach.most} targets"
        raise game.Invalid(f"{spell.name} has {limit}", arguments=["targets"])
    return targets
