"""Falling, being revived, wounds, and healing them."""

from collections import Counter

from rollbook.domain.core.creatures.characters import set_status
from rollbook.domain.core.creatures.hit_points import gain_hp, lose_hp
from rollbook.domain.core.items.inventory import weigh
from rollbook.domain.core.lookup import now
from rollbook.domain.core.party.recovery import FirstAid, aid_offers, out_of_time, reach_patient
from rollbook.domain.games.pool.abilities import ready_this_session, spend_for_session
from rollbook.domain.games.pool.checks import roll_against
from rollbook.domain.games.pool.dice import WOUND_SLOTS, attribute_parts, successes_in_words
from rollbook.domain.kernel.changes import Changes, update
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import Body, Character, Group, Ref, Severity, State, Wound, amid

POOL_HP = "pool_hp"

RULEBOOK = Rulebook()
DOWN = RULEBOOK.rule(
    "pool.down",
    "At 0 hit points",
    "Anyone but a player character dies. A player character falls unconscious, and dies unless "
    "they get first aid or healing within ten minutes. Coming round leaves a wound.",
    "The ten minutes are up once they have lain through a whole turn outside a fight. First aid "
    "always works and leaves 1 hit point; in a fight it takes a move. The referee rules on blows "
    "to the unconscious.",
    phrases={
        "dead": "dies where they fell, for want of first aid",
        "hp_gained": "First aid brings {name} {change}.",
    },
)
CRITICAL_WOUND = RULEBOOK.rule(
    "pool.wound.crit",
    "Wounds from critical hits",
    "The more successes beyond the target's AC, the worse the wound. Three make it major.",
    "Up to 2 is minor, and from 5 dire.",
)
REVIVAL_WOUND = RULEBOOK.rule(
    "pool.wound.down",
    "Wounds from falling",
    "On coming round a character rolls their CON dice. The felling blow's successes, less "
    "their own and never under 1, are the value of their new wounds.",
    "The wounds are the largest whose slots add up to it. With no attack roll, it is one minor.",
)
TOTAL = RULEBOOK.rule(
    "pool.wound.total",
    "Too many wounds",
    "Wounds whose value reaches a character's CON put them in a coma, and reaching STR kills.",
    "A wound's value is its slots. The coma lasts until the total is under CON again.",
    phrases={
        "dead": "dies of too many wounds",
        "comatose": "falls into a coma from their wounds",
        "unconscious": "comes out of the coma, but is still unconscious",
    },
)
RESILIENCE = RULEBOOK.rule(
    "pool.kin.half_orc",
    "Half-orcs",
    "A half-orc has 2 dice for Wilds skills. Once a session, Resilience lets them come round from "
    "0 hit points with no wound.",
    "The player chooses when. A wound from a critical hit stays.",
)
_WORST_FIRST: tuple[Severity, ...] = ("dire", "major", "minor")


class Felled(Event, tag="felled", frozen=True):
    """A character is felled, and needs first aid."""

    character: Ref
    successes: int | None

    def reduce(self, state: State) -> Changes:
        return update(state.characters[self.character.id], felled_by=self.successes)

    def sentence(self) -> str:
        by = f" by {successes_in_words(self.successes)}" if self.successes else ""
        return f"{self.character.name} is felled{by}, and needs first aid."


class Wounded(Event, tag="wounded", frozen=True):
    """Someone's wounds after a blow."""

    body: Ref
    wounds: tuple[Wound, ...]

    def reduce(self, state: State) -> Changes:
        body = state.characters.get(self.body.id) or state.combat.foes[self.body.id]
        return update(body, wounds=(*body.wounds, *self.wounds))

    def sentence(self) -> str:
        return f"That leaves {amid(self.body)} with {_wounds(self.wounds)}."


class WoundsHealed(Event, tag="wounds_healed", frozen=True):
    """A character gets over wounds."""

    character: Ref
    healed: tuple[Wound, ...]
    left: tuple[Wound, ...]

    def reduce(self, state: State) -> Changes:
        return update(state.characters[self.character.id], wounds=self.left)

    def sentence(self) -> str:
        return f"{self.character.name} gets over {_wounds(self.healed)}."


def severity_beyond(margin: int) -> Severity:
    return next((each for each in _WORST_FIRST if margin >= WOUND_SLOTS[each]), "minor")


def wound_value(character: Character) -> int:
    return sum(WOUND_SLOTS[wound.severity] for wound in character.wounds)


def is_down(character: Character) -> bool:
    return character.hp == 0 and not (character.dead or character.standing)


def wound(play: Play, body: Body, wounds: tuple[Wound, ...], rule: str) -> None:
    play.emit(Wounded(body.ref, wounds, rule=rule))
    if isinstance(body, Character):
        reckon_wounds(play, body)


def reckon_wounds(play: Play, character: Character) -> None:
    character = now(play, character)
    value = wound_value(character)
    if value and value >= character.score("str"):
        set_status(play, character, "dead", TOTAL)
    elif value and value >= character.score("con"):
        set_status(play, character, "comatose", TOTAL)
    elif character.status == "comatose":
        set_status(play, character, "unconscious" if character.hp == 0 else "standing", TOTAL)
    weigh(play, character)


def suffer(play: Play, character: Character, blow: Blow) -> None:
    lost = lose_hp(play, character, blow)
    if lost and is_down(character):
        ask_about_the_helpless(play, character)
    elif lost and not now(play, character).hp:
        play.emit(Felled(character.ref, blow.successes, rule=DOWN))
        if character.standing:
            set_status(play, character, "unconscious", DOWN)


def ask_about_the_helpless(play: Play, character: Character) -> None:
    asked = (each for each in play.state.prompts.values() if each.step == Helpless.name)
    if not any(prompt.data["character"] == character.id for prompt in asked):
        options = {
            "dies": "They die",
            "wound": "They take a minor wound",
            "nothing": "Nothing more",
        }
        question = f"{character.name} is hurt while helpless. What happens?"
        play.ask(None, question, Helpless(character.id), options, rule=DOWN)


class Helpless(Step, frozen=True):
    name = "pool.helpless"
    character: str

    def resume(self, play: Play, reply: Reply) -> None:
        character = play.state.characters[self.character]
        if reply.option == "dies":
            set_status(play, character, "dead", DOWN)
        elif reply.option == "wound":
            wound(play, character, (Wound("minor"),), DOWN)

    def moot(self, state: State) -> bool:
        return state.characters[self.character].status in ("standing", "dead")


def heal(play: Play, character: Character, amount: int, rule: str) -> None:
    gain_hp(play, character, amount, rule)
    if not is_down(character):
        return
    if character.status == "unconscious":
        set_status(play, character, "standing", DOWN)
    revival = Revival(character.id, character.felled_by)
    if ready_this_session(play.state, character, "Resilience"):
        play.ask(
            character.player,
            f"Does {character.name} use Resilience, and come round with no wound?",
            revival,
            {"resilience": "Use Resilience", "wound": "Take the wound"},
            rule=RESILIENCE,
            about=character.id,
            holds=(character.id,),
        )
    else:
        revival.resume(play, Reply("wound", None))


class Revival(Step, frozen=True):
    name = "pool.revival"
    character: str
    felled_by: int | None

    def resume(self, play: Play, reply: Reply) -> None:
        character, points = play.state.characters[self.character], 1
        if reply.option == "resilience":
            spend_for_session(play, character, "Resilience", RESILIENCE)
            return
        if self.felled_by:
            parts = attribute_parts(character, "con")
            pool = roll_against(
                play, character, parts, self.felled_by, "roll against wounds", REVIVAL_WOUND
            )
            points = max(1, self.felled_by - pool.tally.successes)
        wounds: list[Wound] = []
        for severity in _WORST_FIRST:
            count, points = divmod(points, WOUND_SLOTS[severity])
            wounds += [Wound(severity)] * count
        wound(play, character, tuple(wounds), REVIVAL_WOUND)

    def moot(self, state: State) -> bool:
        return state.characters[self.character].dead


@decides(
    "first_aid", FirstAid, DOWN, rolls=True, offers=aid_offers(is_down), section="fight", main=True
)
def first_aid(play: Play, command: FirstAid) -> None:
    heal(play, reach_patient(play, command, is_down, DOWN), 1, DOWN)


def waking(state: State, character: Character) -> str:
    aid = "first aid from a companion, or any healing"
    deadline = "Without it they die after a whole turn outside a fight."
    if character.status != "comatose":
        if is_down(character):
            return f"They come round with {aid}. {deadline}"
        return "No wound keeps them down, so the referee says when they come round."
    coma = (
        f"Their wounds add up to {wound_value(character)}, and they wake once that is under their "
        f"CON of {character.score('con')}. Minor wounds mend overnight, major ones in a week, and "
        "dire ones in a week with a healer."
    )
    return f"First they need {aid}. {deadline} {coma}" if is_down(character) else coma


def the_unaided_die(play: Play, group: Group, kind: str) -> None:
    for character in out_of_time(play.state, group):
        if is_down(character):
            set_status(play, character, "dead", DOWN)


def _wounds(wounds: tuple[Wound, ...]) -> str:
    kinds = Counter(wound.severity for wound in wounds).items()
    return " and ".join(f"a {kind} wound" if n == 1 else f"{n} {kind} wounds" for kind, n in kinds)
