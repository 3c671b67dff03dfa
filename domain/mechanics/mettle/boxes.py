"""Where a blow lands, and the boxes that it marks."""

from msgspec import UNSET
from msgspec.structs import replace

from rollbook.domain.content.loading import content_of
from rollbook.domain.core.creatures.scores import bonus, bonus_of
from rollbook.domain.core.creatures.victims import HarmDone
from rollbook.domain.core.items.equipment import worn
from rollbook.domain.kernel.changes import Change, Changes
from rollbook.domain.kernel.face_readers import Row
from rollbook.domain.kernel.options import TableOption
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.preset import Blow
from rollbook.domain.kernel.registry import preset_of
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.kernel.wording import aside, from_cause
from rollbook.domain.mechanics.mettle.peril import PERIL, face_peril
from rollbook.domain.state import Character, Dice, Location, Ref, State

METTLE = "mettle"

RULEBOOK = Rulebook()
BOXES = RULEBOOK.rule(
    "mettle.boxes",
    "Mettle",
    "The head has one box. The body, abdomen, arms and legs have two each. The CON bonus gives "
    "floating boxes, which take damage anywhere.",
    "Both arms are one place, and so are both legs.",
)
RULEBOOK.rule(
    "mettle.location",
    "Where a blow lands",
    "A d6 picks the place: 1 the head, 2 the legs, 3 the arms, 4 the abdomen, 5 or 6 the body.",
    "All of one attack's damage lands in one place. With no damage there is no roll. House "
    "rules can change the faces.",
)
ARMOUR = RULEBOOK.rule(
    "mettle.armour",
    "Armour by the piece",
    "Each place can have one piece, of any weight: leather stops 1, chain 2 and plate 3. Every "
    "piece fills a slot.",
    "It does not wear out.",
)
BURDEN = RULEBOOK.rule(
    "mettle.burden",
    "Heavy armour",
    "Armour that stops more than the wearer's STR bonus gives disadvantage.",
    "Only the heaviest piece counts, and only for physical rolls.",
)
DAMAGE = RULEBOOK.rule(
    "mettle.damage",
    "Marking boxes",
    "Find the place, take off its armour, and mark one box for every point that remains.",
    "The place's own boxes go first, then floating ones, then grit. Minor harm ignores armour.",
)
DROPPED_IN = RULEBOOK.glue(
    "mettle.any_game",
    "Mettle in place of hit points",
    "Characters have boxes of mettle and no hit points, and a level adds none. Whatever would heal "
    "a hit point clears a box. Armour counts once: as AC where foes roll to hit, and otherwise by "
    "stopping damage. A suit covers every place, and the game's own limits on wearing it hold. "
    "Followers and foes keep their hit points.",
)
PERIL_TRIGGER = TableOption(
    "peril_trigger",
    "What puts a character in peril",
    PERIL,
    {"overflow": "Damage with no box to take it", "last_box": "That, or marking the last box"},
)
_OWN_BOXES = {"head": 1, "body": 2, "abdomen": 2, "arms": 2, "legs": 2}


class MettleMarked(HarmDone, tag="mettle_marked", frozen=True, kw_only=True):
    """A blow marks a character's boxes."""

    character: Ref
    location: Location
    amount: int
    stopped: int = 0
    marked: tuple[tuple[str, int, int], ...] = ()
    """Each set of boxes, with how many were marked before and after."""
    overflow: int = 0

    def reduce(self, state: State) -> Changes:
        character = state.characters[self.character.id]
        for place, _, count in self.marked:
            yield Change((*character.path, "marked", place), count)

    def sentence(self) -> str:
        armour = f"{self.amount}, less {self.stopped} for armour" if self.stopped else None
        over = f" There is no box for {self.overflow} of it." if self.overflow else ""
        damage = f"{self.amount - self.stopped or 'no'} damage to the {self.location}"
        hit = f"takes {damage}{from_cause(self.rule)}{aside(armour)}"
        marked = f" Boxes marked: {boxes_in_words(self.marked)}." if self.marked else ""
        return f"{self.character.name} {hit}.{marked}{over}"

    @property
    def victim(self) -> Ref:
        return self.character


def boxes(character: Character) -> dict[str, int]:
    return {**_OWN_BOXES, "floating": bonus_of(character, "con"), "grit": len(character.grit)}


def protection_at(character: Character, location: str) -> int:
    pieces = (each for each in worn(character) if each.location in (location, None))
    return max((each.protection for each in pieces), default=0)


def stopped_at(state: State, character: Character, location: str) -> int:
    """What armour takes off a blow there. It is nothing where armour counts as AC."""
    most = preset_of(state).protection(state, character)
    return min(most, protection_at(character, location))


def with_boxes(character: Character) -> Character:
    marked = dict.fromkeys(boxes(character), 0)
    return replace(character, harm_model=METTLE, hp=UNSET, max_hp=UNSET, hit_dice=(), marked=marked)


def heavy_piece(character: Character) -> str | None:
    heaviest = max((armour.protection for armour in worn(character)), default=0)
    too_heavy = heaviest > bonus(character.score("str")) and not character.follower
    return "armour too heavy for their STR" if too_heavy else None


def mark_boxes(play: Play, character: Character, blow: Blow) -> None:
    take_blow(play, character, blow)


def take_blow(play: Play, character: Character, blow: Blow) -> int:
    """Mark boxes, and face any peril. Returns the damage that got past the armour."""
    if blow.amount <= 0:
        return 0
    places = tuple(content_of(play.state).mettle.locations)
    location = play.roll(Dice(1, len(places)), f"where {character.name} is hit", Row(places))
    armour = stopped_at(play.state, character, location) if blow.armoured else 0
    stopped = min(blow.amount, armour)
    left, spare, marked = blow.amount - stopped, 0, []
    for place in (location, "floating", "grit"):
        was = character.marked.get(place, 0)
        free = max(0, boxes(character)[place] - was)
        if taken := min(left, free):
            marked.append((place, was, was + taken))
        left, spare = left - taken, spare + free - taken
    play.emit(
        MettleMarked(
            character=character.ref,
            location=location,
            amount=blow.amount,
            stopped=stopped,
            marked=tuple(marked),
            overflow=left,
            rule=DAMAGE,
        )
    )
    last_box = bool(marked) and not spare and PERIL_TRIGGER.of(play.state) == "last_box"
    if left or last_box:
        face_peril(play, character, location)
    return blow.amount - stopped


def boxes_in_words(changes: tuple[tuple[str, int, int], ...]) -> str:
    return ", ".join(f"{place} from {was} to {now}" for place, was, now in changes) or "none"
