"""What becomes of a minion when its charm ends: it is the creature that it was, and angry."""

from msgspec import UNSET
from msgspec.structs import replace

from rollbook.domain.content.entries import Monster
from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import key_for, plain
from rollbook.domain.core.combat.fights import begin_fight
from rollbook.domain.core.conditions import impose
from rollbook.domain.core.creatures.foes import (
    FoeAppeared,
    describe,
    readers,
    set_stats,
    stats_of,
)
from rollbook.domain.core.items.inventory import INNATE
from rollbook.domain.core.items.supplies import NO_RATIONS
from rollbook.domain.core.lookup import followers_of, group_of, members, unused_name
from rollbook.domain.core.party.followers import part_with
from rollbook.domain.kernel.changes import Change, Changes, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Choices
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.rows.geometry import turned
from rollbook.domain.mechanics.spawning.bringing_on import muster
from rollbook.domain.state import REFEREE_ONLY, Character, DiceRow, Foe, Follower, Ref, State, amid

RULEBOOK = Rulebook()
FREED = RULEBOOK.glue(
    "magic.freed",
    "A minion goes free",
    "A minion that breaks free or is let go turns hostile. It has the numbers that it had before "
    "the charm, and keeps its wounds and conditions. If its master dies, the referee says what "
    "it does.",
)


class CreatureRemembered(Event, tag="creature_remembered", frozen=True):
    """A charmed foe's numbers are kept, for the day that it goes free. None forgets them."""

    minion: Ref
    foe: Foe | None

    def reduce(self, state: State) -> Changes:
        if self.foe is None:
            yield Change(("combat", "charmed", self.minion.id), UNSET)
        elif state.combat.charmed is UNSET:
            yield Change(("combat", "charmed"), {self.minion.id: self.foe})
        else:
            yield Change(("combat", "charmed", self.minion.id), self.foe)

    def sentence(self) -> str:
        if self.foe is None:
            return f"Its own numbers go back to {amid(self.minion)}."
        return f"The numbers for {amid(self.minion)} are kept while the charm lasts."

    def is_detail(self) -> bool:
        return True


class MinionTurned(Event, tag="minion_turned", frozen=True):
    """A minion's charm ends, and it becomes a foe."""

    foe: Ref
    hurt: bool

    def reduce(self, state: State) -> Changes:
        return update(state.combat.foes[self.foe.id], hurt=self.hurt)

    def sentence(self) -> str:
        return f"No charm holds {amid(self.foe)} any more, and the party has an enemy."


class MinionWonOver(Event, tag="minion_won_over", frozen=True):
    """A minion's charm ends, and it becomes a follower."""

    minion: Ref
    leader: Ref

    def reduce(self, state: State) -> Changes:
        leader = state.characters[self.leader.id]
        return update(
            state.characters[self.minion.id],
            follower=Follower(leader.id),
            owner=leader.owner,
            lent_to=leader.lent_to,
        )

    def sentence(self) -> str:
        return f"The charm on {amid(self.minion)} ends, and {self.leader.name} has a follower."


def is_minion(character: Character) -> bool:
    return bool(character.follower and character.follower.charmed)


def turn_hostile(play: Play, minion: Character) -> None:
    """Bring on, as a foe, a minion that has just left the party."""
    group = group_of(play.state, minion)
    if not (was := (play.state.combat.charmed or {}).get(minion.id)):
        muster(play, group, _as_monster(play.state, minion), "hostile", minion.hp or 1)
        return
    begin_fight(play, group)
    # It takes the place of its old self, if the fight in which it was charmed is still on.
    taken = {each.name for each in play.state.combat.foes.values() if each.id != was.id}
    ref = Ref(was.id, unused_name(taken, was.name))
    play.emit(FoeAppeared(ref, group.id, was.kind, "hostile", was.armed, rule=FREED))
    stats = stats_of(was)
    if was.row is UNSET:
        stats = replace(stats, hp=minion.hp, max_hp=minion.max_hp)
    else:
        stats = replace(stats, row=_worn_to(was.row, minion.hp or 1))
    set_stats(play, ref, stats, FREED, readers(was))
    if was.notes:
        describe(play, [ref], was.notes, FREED)
    play.emit(CreatureRemembered(minion.ref, None, rule=FREED, audience=REFEREE_ONLY))
    hurt = (minion.hp or 0) < (minion.max_hp or 0) or (was.hurt and was.row is not UNSET)
    play.emit(MinionTurned(ref, hurt, rule=FREED))
    for key, condition in minion.conditions.items():
        if key not in (key_for(NO_RATIONS), "overburdened"):
            impose(play, play.state.combat.foes[ref.id], condition, FREED)


def _worn_to(row: DiceRow, hp: int) -> DiceRow:
    """A row with so much health left. Damage comes off its front."""
    kept: DiceRow = ()
    for die in reversed(row):
        if hp > 0:
            kept = (die if die[0] <= hp else turned(die, hp), *kept)
        hp -= die[0]
    return kept


def _as_monster(state: State, minion: Character) -> Monster:
    """A minion whose numbers were not kept, as 0.1.0 kept none. The bestiary fills the gaps."""
    own = [item for item in minion.items.values() if INNATE in item.traits]
    claws = [each.weapon.damage for each in own if each.weapon]
    hide = [each.armour.ac for each in own if each.armour]
    known = content_of(state).monsters.get(plain(minion.playbook or ""))
    return (known or Monster.model_construct(name=minion.name)).model_copy(
        update={
            "name": minion.name[:80],
            "level": minion.level,
            "attacks": [str(each) for each in claws if 1 <= each.dice.count <= 100] or ["1d6"],
            "ac": hide[0] if hide else 10,
        }
    )


def ask_about_the_masterless(play: Play, before: State) -> None:
    for master in play.state.characters.values():
        if master.dead and master.id in before.characters and not before.characters[master.id].dead:
            for minion in filter(is_minion, followers_of(play.state, master)):
                play.ask(
                    None,
                    f"{master.name} is dead. What becomes of their minion, {minion.name}?",
                    Masterless(minion.id),
                    {
                        "hostile": "It goes free, and turns on the party",
                        "leaves": "It goes free, and leaves",
                        "holds": "The charm holds",
                    },
                    rule=FREED,
                    holds=(minion.id,),
                )


class Masterless(Step, frozen=True):
    name = "magic.masterless"
    character: str

    def _leaders(self, state: State) -> list[Character]:
        party = members(state, state.characters[self.character].group)
        return [each for each in party if not each.follower]

    def more_options(self, state: State) -> Choices:
        return {each.id: f"It follows {each.name} freely" for each in self._leaders(state)}

    def resume(self, play: Play, reply: Reply) -> None:
        minion = play.state.characters[self.character]
        if leader := play.state.characters.get(reply.option or ""):
            play.emit(MinionWonOver(minion.ref, leader.ref, rule=FREED))
        elif reply.option != "holds":
            part_with(play, minion, FREED)
        if reply.option == "hostile":
            turn_hostile(play, minion)

    def moot(self, state: State) -> bool:
        minion = state.characters[self.character]
        master = minion.follower and state.characters.get(minion.follower.leader)
        return minion.dead or not is_minion(minion) or bool(master and not master.dead)


def on_release(play: Play, follower: Character) -> None:
    if is_minion(follower) and not follower.away:
        turn_hostile(play, follower)
