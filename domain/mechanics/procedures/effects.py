"""The one way in which the effects in content come about, whatever sets them off.

It follows a roll, so it never refuses: what cannot be done in full is done as far as it goes.
"""

from typing import NamedTuple

from rollbook.domain.content.fields import read_damage
from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import key_for, plain
from rollbook.domain.content.procedures import COINS, Effects, Track, signed, title_of
from rollbook.domain.core.conditions import afflict, lift_any
from rollbook.domain.core.creatures.harm import hurt, mend, roll_amount
from rollbook.domain.core.items.inventory import MOST_ITEMS, count_coins, gain
from rollbook.domain.core.lookup import members, now
from rollbook.domain.core.prompts.narration import TOLD, Narration
from rollbook.domain.core.table.track_places import THE_TABLE, Place, tracks_of
from rollbook.domain.kernel.events import Event, changes_nothing
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.maps.random_tables import roll_on
from rollbook.domain.mechanics.procedures.outcomes import OutcomeRolled, ended, roll_outcome
from rollbook.domain.mechanics.procedures.tracks import TRACK, audience_of, set_track
from rollbook.domain.state import MOST, REFEREE_ONLY, Character, State

MOST_LINKS = 40
MOST_EVENTS = 1_000

RULEBOOK = Rulebook()
CHAIN = RULEBOOK.glue(
    "house.chain",
    "Effects that set each other off",
    f"A full track, a table or a peril can set off another. One move follows {MOST_LINKS} of "
    "these at most, and fewer if they do a great deal. The referee settles whatever is left.",
)
HOUSE_TABLE = RULEBOOK.glue(
    "house.table",
    "A table in the house rules",
    "The referee's house rules give its dice and its outcomes. The total picks one, and its "
    "effects befall whoever it was rolled for.",
    phrases={"cause": "a roll on a table"},
)
UNSEEN = RULEBOOK.glue(
    "house.unseen",
    "An unseen cause",
    "The house rules can have parts that only the referee knows of. Players are told what befalls "
    "them, and not what set it off.",
    phrases={"cause": "an unseen cause"},
)


class Scope(NamedTuple):
    """Whom effects befall, and why."""

    rule: str
    purpose: str
    """What their dice are for."""
    group: str
    character: str | None = None
    """With none, they befall everyone in the group."""
    secret: bool = False
    """Whether only the referee knows of their cause."""

    def unseen(self) -> "Scope":
        """With no word of a track or a table, as that one has filled is itself a secret."""
        return self._replace(rule=UNSEEN, purpose="a secret", secret=True)

    def characters(self, state: State) -> list[Character]:
        return [state.characters[self.character]] if self.character else members(state, self.group)


@changes_nothing
class TrackFilled(Event, tag="track_filled", frozen=True):
    """A track reaches its top."""

    title: str
    text: str | None = None

    def sentence(self) -> str:
        return f"{self.title} is full" + (f": {ended(self.text)}" if self.text else ".")


@changes_nothing
class ChainStopped(Event, tag="chain_stopped", frozen=True):
    """House rules that keep setting each other off are stopped for this move."""

    def sentence(self) -> str:
        return "The house rules keep setting each other off, so they stop here for this move."


def befall(play: Play, effects: Effects, scope: Scope) -> None:
    if effects.everyone:
        scope = scope._replace(character=None)
    for character in scope.characters(play.state):
        _harm_and_heal(play, effects, scope, character)
    _change_conditions(play, effects, scope)
    for character in scope.characters(play.state):
        for line in effects.item:
            if not character.dead and len(now(play, character).items) < MOST_ITEMS:
                gain(play, character, content_of(play.state).item(line), scope.rule)
    _change_numbers(play, effects, scope)
    if effects.table:
        _roll_table(play, effects.table, scope)
    if effects.ask is not None:
        _ask(play, effects.ask or f"{effects.text.rstrip('.')}. What comes of it?", scope)


def _harm_and_heal(play: Play, effects: Effects, scope: Scope, character: Character) -> None:
    if effects.harm:
        amount = roll_amount(play, read_damage(effects.harm), scope.purpose)
        hurt(play, character.id, Blow(amount, scope.rule))
    if effects.heal and not now(play, character).dead:
        amount = roll_amount(play, read_damage(effects.heal), f"{scope.purpose}, healing")
        mend(play, character, amount, scope.rule)


def _change_conditions(play: Play, effects: Effects, scope: Scope) -> None:
    """A condition for everyone lies on their group."""
    group, characters = play.state.dungeon.groups[scope.group], scope.characters(play.state)
    for name in effects.condition:
        afflict(play, characters[0] if scope.character else group, name, scope.rule)
    for name in effects.lift:
        for character in characters:
            lift_any(play, character, name, scope.rule)
        if not scope.character:
            lift_any(play, group, name, scope.rule)


def _change_numbers(play: Play, effects: Effects, scope: Scope) -> None:
    tracks = tracks_of(play.state) if effects.set or effects.add else {}
    for name, value in effects.set.items():
        for place in places_in(play.state, tracks.get(key_for(name)), scope):
            move_track(play, place, value - place.value(play.state), scope)
    for name, change in effects.add.items():
        for place in places_in(play.state, tracks.get(key_for(name)), scope):
            add_to_track(play, place, change, scope)
        for character in scope.characters(play.state) if name == COINS else ():
            coins, has = _rolled(play, change, f"{character.name}'s coins"), character.coins
            count_coins(play, character, max(-has, min(MOST - has, coins)), scope.rule)


def places_in(state: State, track: Track | None, scope: Scope) -> list[Place]:
    """The numbers of a track that effects reach."""
    if track is None:
        return []
    if track.on == "character":
        return [Place(track, each.ref) for each in scope.characters(state) if not each.dead]
    return [
        Place(track, state.dungeon.groups[scope.group].ref if track.on == "party" else THE_TABLE)
    ]


def _rolled(play: Play, change: str, purpose: str, *, hidden: bool = False) -> int:
    sign, amount = signed(change)
    return sign * roll_amount(play, read_damage(amount), purpose, hidden=hidden)


def add_to_track(play: Play, place: Place, change: str, scope: Scope) -> None:
    move_track(play, place, _rolled(play, change, place.title, hidden=place.track.secret), scope)


def move_track(play: Play, place: Place, by: int, scope: Scope) -> None:
    """Change a track's number, and bring about whatever comes of its filling."""
    track = place.track
    if track.secret:
        play.secret(place)
    was = place.value(play.state)
    set_track(play, place, was + by, scope.rule)
    if by <= 0 or was + by < track.max or (was == track.max and not track.rolls_over):
        return
    times, left = divmod(was + by, track.max) if track.rolls_over else (1, track.max)
    if track.rolls_over:
        set_track(play, place, left, TRACK)
    character = place.holder.id if track.on == "character" else None
    cause = Scope(TRACK, place.title, scope.group, character)
    for _ in range(times):
        if not may_go_on(play):
            return
        text = track.full.text if track.full else None
        play.emit(TrackFilled(place.title, text, rule=TRACK, audience=audience_of(track)))
        if track.full:
            befall(play, track.full, cause.unseen() if track.secret else cause)


def _roll_table(play: Play, name: str, scope: Scope) -> None:
    """Roll on a table of the house rules, or else on one of the referee's own."""
    table = content_of(play.state).tables.get(name)
    if not table or table.secret:
        play.secret(name)
    if not may_go_on(play):
        return
    if table:
        secret = table.secret or scope.secret
        character = play.state.characters.get(scope.character or "")
        outcome = roll_outcome(
            play, table, title_of(table), scope.group, character, HOUSE_TABLE, hidden=secret
        )
        cause = scope._replace(rule=HOUSE_TABLE, purpose=title_of(table))
        befall(play, outcome, cause.unseen() if secret else cause)
    elif prepared := [t for t in play.state.dungeon.tables.values() if plain(t.name) == name]:
        roll_on(play, prepared[0], scope.rule, hidden=scope.secret)
    else:
        _ask(play, f"The table “{name}” has been put away. What comes up?", scope)


def _ask(play: Play, question: str, scope: Scope) -> None:
    if scope.character:
        question = f"{play.state.characters[scope.character].name}: {question}"
    else:
        question = play.naming_group(scope.group, question)
    audience = REFEREE_ONLY if scope.secret else None
    play.ask(None, question, Narration(), TOLD, rule=scope.rule, free_text=True, audience=audience)


def may_go_on(play: Play) -> bool:
    """Whether one more link may follow in this move. The first time that none may, it is said."""
    if any(isinstance(each, ChainStopped) for each in play.events):
        return False
    links = sum(isinstance(each, TrackFilled | OutcomeRolled) for each in play.events)
    if links < MOST_LINKS and len(play.events) < MOST_EVENTS:
        return True
    # Only the referee hears of a chain that has a secret link.
    secret = any(isinstance(e, TrackFilled | OutcomeRolled) and not e.public for e in play.events)
    play.emit(ChainStopped(rule=CHAIN, audience=REFEREE_ONLY if secret else None))
    return False
