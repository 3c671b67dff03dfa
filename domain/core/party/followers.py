"""Followers. One is a character with a leader, so it eats, carries and fights as others do."""

from collections.abc import Iterator

from msgspec.structs import replace
from pydantic import Field

from rollbook.domain.content.content import labels, pick
from rollbook.domain.content.fields import read_damage
from rollbook.domain.content.loading import content_of
from rollbook.domain.core.creatures.characters import CharacterLeft, set_status
from rollbook.domain.core.creatures.harm import roll_amount
from rollbook.domain.core.creatures.hit_points import lose_hp
from rollbook.domain.core.items.equipment import outfitted
from rollbook.domain.core.items.inventory import count_coins, loose_items
from rollbook.domain.core.items.loot import leave_pile
from rollbook.domain.core.lookup import (
    acting_character,
    find,
    followers_of,
    for_each_character,
    group_of,
    now,
    unused_name,
)
from rollbook.domain.core.party.creation import require_room_for_character, welcome
from rollbook.domain.core.turns import require_peace
from rollbook.domain.errors import Refused
from rollbook.domain.kernel.changes import Changes, put
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.lacks import Lack, need
from rollbook.domain.kernel.moves import Command, Id, Offer, Title, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import MOST, Character, Follower, Seat, State

RULEBOOK = Rulebook()
FOLLOWER = RULEBOOK.glue(
    "core.follower",
    "Followers",
    "A hireling or minion is played by their leader's player. They eat, carry, fight and take a "
    "share like anyone else, with every score at 10 and their level added to their attacks. They "
    "die at 0 hit points, may run when their morale fails, and can become player characters.",
    phrases={"dead": "dies, with no hit points left"},
)
FOLLOWER_HP = "follower_hp"
AVERAGE = 10


class Hire(Command):
    """Give a character a hireling."""

    leader: Id
    kind: Id
    name: Title | None = None
    fee: int = Field(0, ge=0, le=MOST, description="Paid by the leader now")


class Release(Command):
    """Let a follower go. A hireling keeps what they carry. A minion drops it, and turns on you."""

    character: Id


class Promote(Command):
    """Make a follower a player character, as when their leader has died."""

    character: Id


class Promoted(Event, tag="promoted", frozen=True):
    """A follower becomes a player character."""

    character: Character

    def reduce(self, state: State) -> Changes:
        yield put(self.character)

    def sentence(self) -> str:
        return f"{self.character.name} becomes a player character."


def require_place(
    play: Play, leader: Character, *, charmed: bool, rule: str, lack: Lack | None = None
) -> None:
    most = play.preset.most_followers(leader, charmed)
    alike = [
        f for f in followers_of(play.state, leader) if f.follower and f.follower.charmed == charmed
    ]
    room = most is None or len(alike) < most
    need(play, room, rule, f"{leader.name} can have no more than {most} such followers", lack)


def new_follower(play: Play, leader: Character, name: str, follower: Follower) -> Character:
    return Character(
        id=play.new_id("character"),
        name=name,
        owner=leader.owner,
        lent_to=leader.lent_to,
        group=leader.group,
        follower=follower,
        harm_model=FOLLOWER_HP,
        scores=dict.fromkeys(play.preset.abilities, AVERAGE),
        fresh=False,
    )


def lose_follower_hp(play: Play, character: Character, blow: Blow) -> None:
    if lose_hp(play, character, blow) and not now(play, character).hp:
        set_status(play, character, "dead", FOLLOWER)


def part_with(play: Play, follower: Character, rule: str) -> None:
    things = [replace(item, held=None) for item in loose_items(follower).values()]
    if follower.follower and follower.follower.charmed and (things or follower.coins):
        leave_pile(
            play, group_of(play.state, follower), "What a minion left", follower.coins, things
        )
    play.withdraw_prompts_naming(follower.id)
    play.emit(CharacterLeft(follower.ref, rule=rule))


def _hire_offers(state: State, seat: Seat) -> Iterator[Offer]:
    kinds = labels(content_of(state).hirelings)
    for leader in state.characters.values():
        if not (leader.dead or leader.follower):
            yield Offer(
                f"Hire a follower for {leader.name}",
                {"leader": leader.id},
                {"kind": kinds},
                {"fee": {"maximum": leader.coins}},
                about=leader.path,
            )


@decides("hire", Hire, FOLLOWER, rolls=True, referee_only=True, offers=_hire_offers)
def hire(play: Play, command: Hire) -> None:
    content = content_of(play.state)
    leader = find(play.state.characters, "character", command.leader)
    kind = pick("kind", content.hirelings, command.kind)
    if leader.dead or leader.follower:
        raise Refused(FOLLOWER, f"{leader.name} can lead nobody")
    require_place(play, leader, charmed=False, rule=FOLLOWER)
    morale = play.preset.loyalty(play, leader) or kind.morale
    require_room_for_character(play)
    count_coins(play, leader, -command.fee, FOLLOWER)
    name = command.name or unused_name(
        {each.name for each in play.state.characters.values()}, kind.name
    )
    hp = max(1, roll_amount(play, read_damage(kind.hp), f"{name}'s hit points"))
    hireling = new_follower(play, leader, name, Follower(leader.id, morale))
    hireling = replace(hireling, playbook=kind.name, level=kind.level, hp=hp, max_hp=hp)
    welcome(play, outfitted(play.preset, hireling, map(content.item, kind.kit)), FOLLOWER)


def _follower(play: Play, wanted: str) -> Character:
    character = acting_character(play, wanted)
    if character.dead or not character.follower:
        raise Refused(FOLLOWER, f"{character.name} is not a living follower")
    require_peace(play, character.group, FOLLOWER)
    return character


def _promotion_offers(state: State, character: Character) -> Iterator[Offer]:
    if character.follower:
        yield Offer("Become a player character")


def _release_offers(state: State, character: Character) -> Iterator[Offer]:
    if character.follower:
        yield Offer("Let go, to turn on you" if character.follower.charmed else "Let go")


@decides(
    "release",
    Release,
    FOLLOWER,
    rolls=True,
    offers=for_each_character(_release_offers),
    section="character",
)
def release(play: Play, command: Release) -> None:
    follower = _follower(play, command.character)
    part_with(play, follower, FOLLOWER)
    for mechanic in play.preset.mechanics:
        if mechanic.on_release:
            mechanic.on_release(play, follower)


@decides(
    "promote", Promote, FOLLOWER, offers=for_each_character(_promotion_offers), section="character"
)
def promote(play: Play, command: Promote) -> None:
    follower = _follower(play, command.character)
    leader = follower.follower and play.state.characters.get(follower.follower.leader)
    if leader and not leader.dead and not play.seat.referee:
        raise Refused(FOLLOWER, f"While {leader.name} lives, that is for the referee to allow")
    character = replace(follower, follower=None, level=max(1, follower.level))
    play.emit(Promoted(play.preset.adopt(play.state, character), rule=FOLLOWER))
