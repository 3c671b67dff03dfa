"""Charming a creature, and forcing it to obey."""

from collections.abc import Iterator

from msgspec.structs import replace

from rollbook.domain.content.entries import Spell, armour_of
from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import key_for, plain
from rollbook.domain.core.creatures.checks import checker, passes
from rollbook.domain.core.creatures.foes import FoeLeft, foe_number, provoke
from rollbook.domain.core.items.inventory import INNATE, packed
from rollbook.domain.core.items.supplies import NO_RATIONS
from rollbook.domain.core.lookup import (
    by_id,
    find,
    followers_of,
    for_each_character,
    unused_name,
)
from rollbook.domain.core.party.creation import welcome
from rollbook.domain.core.party.followers import new_follower, part_with
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.moves import Command, Id, Offer, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.magic.cast_in_progress import FoeSave, Working
from rollbook.domain.mechanics.magic.loose_minions import (
    CreatureRemembered,
    is_minion,
    turn_hostile,
)
from rollbook.domain.state import (
    REFEREE_ONLY,
    Character,
    Condition,
    Damage,
    Dice,
    Foe,
    Follower,
    Item,
    Ref,
    State,
    Weapon,
    amid,
)

RULEBOOK = Rulebook()
CHARM = RULEBOOK.rule(
    "magic.charm",
    "Charm",
    "It binds a creature as the caster's minion. A hostile one, or one of a higher level than the "
    "caster, can save.",
    "The minion is a follower with its best attack, and keeps its conditions, weaknesses and "
    "resistances. A row becomes hit points equal to its health, and deals 1d6. Only folk and "
    "giants eat the party's rations. One that saves turns hostile.",
)
COMPEL = RULEBOOK.rule(
    "magic.compel",
    "Compelling a minion",
    "A minion balks at an order that is suicidal or against its nature. A CHA check makes it "
    "obey; if that fails the charm breaks, and the creature turns on its master.",
    "The referee says which orders those are.",
)
MINIONS = RULEBOOK.rule(
    "stonehell.minions",
    "Minions",
    "A character can hold one minion for each point of CHA over 10.",
    "Hirelings do not count.",
)
_EAT_RATIONS = ("folk", "giant")
"""Types of monster. The others forage, or need no food at all."""


class Compel(Command):
    """Force a minion to do what it does not want to, at the risk of freeing it."""

    character: Id | None = None
    minion: Id


@changes_nothing
class Compelled(Event, tag="compelled", frozen=True):
    """Whether the hold on a minion lasts."""

    minion: Ref
    obeys: bool

    def sentence(self) -> str:
        return f"The hold on {amid(self.minion)} {'is firm' if self.obeys else 'breaks'}."


def charm(play: Play, working: Working, spell: Spell) -> None:
    caster = working.caster(play.state)
    for foe in working.still_there(play.state):
        if isinstance(foe, Foe):
            attempt = CharmSave(foe.id, spell.name, caster.id)
            if foe_number(play, foe, foe.level) > caster.level or foe.attitude == "hostile":
                attempt.make(play)
            else:
                attempt.conclude(play, foe, saved=False)


class CharmSave(FoeSave, frozen=True):
    name = "magic.charm_save"
    character: str

    def conclude(self, play: Play, foe: Foe, saved: bool) -> None:
        if saved:
            provoke(play, foe, CHARM)
        else:
            play.emit(FoeLeft(foe.ref, "charmed", rule=CHARM))
            minion = _as_minion(play, play.state.characters[self.character], foe)
            welcome(play, minion, CHARM)
            play.emit(CreatureRemembered(minion.ref, foe, rule=CHARM, audience=REFEREE_ONLY))


def _as_minion(play: Play, master: Character, foe: Foe) -> Character:
    hp = foe.hp or sum(health for health, _ in foe.row or ())
    attacks = foe.attacks or (Damage(Dice(1, 6)),)
    best = max(attacks, key=lambda each: each.dice.count * (each.dice.sides + 1) + 2 * each.bonus)
    own = [
        Item("natural weapons", traits=(INNATE,), slots=0, weapon=Weapon(best)),
        Item("hide", held="worn", traits=(INNATE,), slots=0, armour=armour_of(foe.ac or 0)),
    ]
    name = unused_name({each.name for each in play.state.characters.values()}, foe.kind)
    minion = new_follower(play, master, name, Follower(master.id, charmed=True))
    conditions = dict(foe.conditions)
    entry = content_of(play.state).monsters.get(plain(foe.kind))
    if not (entry and entry.type in _EAT_RATIONS):
        conditions[key_for(NO_RATIONS)] = Condition(NO_RATIONS)
    return replace(
        minion,
        conditions=conditions,
        playbook=foe.kind,
        level=foe.level or 0,
        hp=hp,
        max_hp=foe.max_hp or hp,
        items=packed(own),
    )


def _minions(state: State, master: Character) -> list[Character]:
    near = (
        each for each in followers_of(state, master) if each.group == master.group and not each.away
    )
    return [each for each in near if is_minion(each)]


def _offers(state: State, character: Character) -> Iterator[Offer]:
    for minion in _minions(state, character):
        yield Offer(f"Compel {minion.name}", {"minion": minion.id}, about=minion.path)


@decides("compel", Compel, COMPEL, rolls=True, offers=for_each_character(_offers), section="magic")
def compel(play: Play, command: Compel) -> None:
    master = checker(play, command.character)
    minion = find(by_id(_minions(play.state, master)), "minion here", command.minion)
    obeys = passes(play, master, "cha", "check to compel")
    play.foretell("order", "obeys" if obeys else "breaks free")
    play.emit(Compelled(minion.ref, obeys, rule=COMPEL))
    if not obeys:
        part_with(play, minion, COMPEL)
        turn_hostile(play, minion)
