"""Making a character."""

from collections import Counter
from collections.abc import Iterator

from msgspec import UNSET
from msgspec.structs import replace
from pydantic import Field

from rollbook.domain.content.content import pick
from rollbook.domain.content.entries import CharacterClass, Kin
from rollbook.domain.content.loading import content_of
from rollbook.domain.content.names import key_for, plain
from rollbook.domain.core.creatures.checks import abilities, ability_of
from rollbook.domain.core.creatures.hit_points import set_hp
from rollbook.domain.core.creatures.levels import ScoreChanged
from rollbook.domain.core.creatures.scores import SIX_ABILITIES, roll_score
from rollbook.domain.core.items.equipment import worn
from rollbook.domain.core.items.inventory import weigh
from rollbook.domain.core.items.shopping import purchase
from rollbook.domain.core.lookup import (
    acting_character,
    for_each_character,
    for_each_group,
    groups_to_join,
    now,
)
from rollbook.domain.core.party.creation import NewCharacter, blank, welcome
from rollbook.domain.errors import Refused
from rollbook.domain.games.pool.dice import attribute_dice, skill_label, skill_named
from rollbook.domain.games.pool.restrictions import barred
from rollbook.domain.games.pool.training import (
    CAP,
    FREE,
    SKILLS,
    FreeDiceCounted,
    dice_for,
    lesser_ability,
    place_dice,
    roll_ability,
)
from rollbook.domain.games.pool.wounds import POOL_HP
from rollbook.domain.kernel.moves import Command, Id, Offer, Title, decides
from rollbook.domain.kernel.options import TableOption
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.state import Character, Dice, Group, Seat, State

RULEBOOK = Rulebook()
CREATE = RULEBOOK.rule(
    "pool.create",
    "A character in the pool game",
    "Roll scores, choose a kin and a class, place skill dice, roll gold and buy gear. Hit points, "
    "speed and AC follow from those.",
    "A ready-made character has weapon dice placed and a kit bought for them.",
)
SCORES = RULEBOOK.rule(
    "pool.scores",
    "Rolling scores",
    "Each of the six scores is the best three of 4d6, or a plain 3d6. They are taken in order, "
    "unless the referee lets them be arranged.",
    "The referee can swap scores until the character's first turn.",
)
RULEBOOK.rule(
    "pool.derived",
    "What follows from scores",
    "Hit points equal CON, and slots STR. Counted in dice, DEX is AC without armour, INT the free "
    "skill dice, WIS perception, and CHA the number of followers. Everyone moves 30 feet.",
    "The referee says what perception does.",
)
RULEBOOK.rule("pool.gold", "Starting gold", "A new character has 3d6 times 10 gold pieces.")
RULEBOOK.rule(
    "pool.sample",
    "The sample character",
    "Wark the Bull is a human Fighter of level 1, in plate, with a shield and a longsword.",
    "He is legal as printed, with two skill dice unspent.",
)
TALENTED = RULEBOOK.rule(
    "pool.kin.human",
    "Humans",
    "A human has 2 more free skill dice. Being Talented, they begin with two of their class's "
    "lesser abilities.",
    "The two must differ.",
)
RULEBOOK.rule(
    "pool.class",
    "Classes",
    "A character's first class gives its core ability, one lesser ability, skill dice, a hit die "
    "and any limits on weapons and armour. That die is first rolled at level 2.",
    "The ability is chosen, or rolled on a die with a face for each. Only the Fighter is written, "
    "and house rules can add more.",
)
FIGHTER = RULEBOOK.rule(
    "pool.fighter",
    "The Fighter",
    "A Fighter has a d10 hit die and can use any weapon or armour. They get 3 dice for Weapons, "
    "and 3 for Crafts, Wilds or Social.",
    "The second three all go to one of those.",
)
SCORE_DICE = TableOption(
    "pool_scores",
    "How scores are rolled",
    SCORES,
    {"4d6_drop_lowest": "The best three of 4d6", "3d6": "3d6"},
)
SPEED_FEET = 30


class CreateCharacter(NewCharacter):
    """Make a character. Their scores and gold are rolled, and the rest has defaults."""

    kin: Id | None = None
    playbook: Id | None = Field(None, title="Class")
    abilities: list[Id] | None = Field(
        None, min_length=1, max_length=2, description="One, or two for a human"
    )
    roll_abilities: bool = Field(
        False, title="Roll for abilities", description="For any that you have not chosen"
    )
    domain: Id | None = Field(None, description="For the class's dice that have a choice of one")
    favoured_weapon: Title | None = Field(
        None, description="A Weapon Master's, where domains are rated"
    )
    ready_made: bool = Field(True, description="Place the weapon dice and buy a kit")


class SwapScores(Command):
    """Swap two of a new character's scores."""

    character: Id
    one: Id
    other: Id


def _picks(kin: Kin) -> int:
    return 2 if plain(kin.ability or "") == "talented" else 1


def _chosen(kin: Kin, calling: CharacterClass, wanted: list[str]) -> list[str]:
    chosen = [lesser_ability(calling, each) for each in wanted]
    if len(set(chosen)) < len(chosen) or len(chosen) > _picks(kin):
        raise Refused(TALENTED, "Only a human begins with two abilities, and they must differ")
    return chosen


def _abilities(
    play: Play, name: str, kin: Kin, calling: CharacterClass, chosen: list[str], rolling: bool
) -> tuple[str, ...]:
    lesser = list(chosen)
    while len(lesser) < _picks(kin) and (left := [a for a in calling.abilities if a not in lesser]):
        lesser.append(roll_ability(play, name, left) if rolling else left[0])
    return tuple(filter(None, (kin.ability, calling.core, *lesser)))


def _open_domains(calling: CharacterClass) -> list[str]:
    return [domain for each in calling.training if len(each.domains) > 1 for domain in each.domains]


def _skill_dice(kin: Kin, calling: CharacterClass, domain: str | None) -> Counter[str]:
    if domain is not None and domain not in _open_domains(calling):
        raise Refused(
            FIGHTER, f"The domain must be one of {', '.join(_open_domains(calling)) or 'nothing'}"
        )
    dice = Counter({key_for(kin.domain) if kin.domain else FREE: kin.dice})
    for each in calling.training:
        dice[key_for(domain if domain and domain in each.domains else each.domains[0])] += each.dice
    return dice


def _offers(state: State, seat: Seat, group: Group) -> Iterator[Offer]:
    content = content_of(state)
    for class_key, calling in content.classes.items():
        options = {
            "abilities": {each: each for each in calling.abilities},
            "domain": {each: content.domains[each].name for each in _open_domains(calling)},
        }
        for kin_key, kin in content.kin.items():
            args = {"kin": kin_key, "playbook": class_key}
            domain = content.domains[kin.domain].name if kin.domain else "any"
            dice = f"{kin.dice} dice for {domain} skills"
            gift = kin.ability or (kin.immune_to and f"immunity to {kin.immune_to[0]}")
            text = f"{dice}, and {gift}." if gift else f"{dice}."
            yield Offer(
                f"{kin.name} {calling.name}",
                args,
                options,
                {"abilities": {"maxItems": _picks(kin)}},
                text=text,
            )


@decides(
    "create_character",
    CreateCharacter,
    CREATE,
    title="Make a character",
    rolls=True,
    offers=for_each_group(_offers, groups_to_join),
    section="character",
)
def create_character(play: Play, command: CreateCharacter) -> None:
    content, character = content_of(play.state), blank(play, command)
    kin = pick("kin", content.kin, command.kin or next(iter(content.kin), ""))
    calling = pick("playbook", content.classes, command.playbook or next(iter(content.classes), ""))
    chosen = _chosen(kin, calling, command.abilities or [])
    skill_dice = _skill_dice(kin, calling, command.domain and plain(command.domain))
    usual_weapon = next((line for line in calling.kit if line in content.weapons), None)

    dice = 3 if SCORE_DICE.of(play.state) == "3d6" else 4
    scores = {each: roll_score(play, character.name, each, dice) for each in SIX_ABILITIES}
    gifts = _abilities(play, character.name, kin, calling, chosen, command.roll_abilities)
    skill_dice[FREE] += scores["int"] // 3
    character = replace(
        character,
        playbook=calling.name,
        kin=kin.name,
        abilities=gifts,
        scores=scores,
        skill_dice={domain: min(100, count) for domain, count in skill_dice.items() if count},
        favoured_weapon=command.favoured_weapon or usual_weapon,
        coins=10 * play.roll(Dice(3, 6), f"{character.name}'s gold", sum),
    )
    welcome(play, play.preset.adopt(play.state, character), CREATE)
    if command.ready_made:
        _make_ready(play, character, calling)


def _make_ready(play: Play, character: Character, calling: CharacterClass) -> None:
    for key, dice in Counter(skill_named(play.state, each) for each in calling.skills).items():
        if (dice := min(dice, dice_for(play.state, now(play, character), key))) > 0:
            place_dice(play, character, key, dice)
    content = content_of(play.state)
    for item in map(content.item, calling.kit):
        ware, buyer = content.wares[plain(item.name)], now(play, character)
        packs = min(10, -(-item.count // ware.pack))
        second_suit = item.armour and "shield" not in item.traits and worn(buyer)
        if ware.price is not None and ware.price * packs <= buyer.coins and not second_suit:
            purchase(play, buyer, ware, packs)


def adopt(state: State, character: Character) -> Character:
    content, most = content_of(state), character.max_hp or character.score("con")
    kin, calling = (
        content.kin.get(plain(character.kin or "")),
        content.classes.get(plain(character.playbook or "")),
    )
    innate = (kin and kin.ability, calling and calling.core)
    gifts = {plain(each): each for each in (*character.abilities, *innate) if each}
    hp = character.hp if character.max_hp else most
    if (
        not character.skill_dice
        and (unspent := _dice_due(state, character) - sum(character.skills.values())) > 0
    ):
        character = replace(character, skill_dice={FREE: min(100, unspent)})
    return replace(
        character, harm_model=POOL_HP, hp=hp, max_hp=most, abilities=tuple(gifts.values())
    )


def _dice_due(state: State, character: Character) -> int:
    """How many skill dice a character should have.

    None are due to someone whose kin or class this table lacks.
    """
    content = content_of(state)
    kin = content.kin.get(plain(character.kin or ""))
    calling = content.classes.get(plain(character.playbook or ""))
    if not (kin and calling):
        return 0
    return kin.dice + attribute_dice(character, "int") + sum(each.dice for each in calling.training)


def irregularities(state: State, character: Character) -> Iterator[str]:
    content, due = content_of(state), _dice_due(state, character)
    for key, dice in character.skills.items():
        if key not in content.skills and key not in map(key_for, content.domains):
            yield f"this table has no skill called {skill_label(state, key)}"
        elif dice > CAP:
            yield f"a new character can have only {CAP} dice in {skill_label(state, key)}"
    for item in character.items.values():
        if item.held and (why := barred(state, character, item)):
            yield why[0].lower() + why[1:]
    if not due:
        yield "their kin or class is not one of this table's"
    elif sum(character.skills.values()) > due:
        yield f"a new character would have {due} skill dice"


def _swap_offers(state: State, character: Character) -> Iterator[Offer]:
    if character.fresh:
        yield Offer(
            "Swap two scores", choices={"one": abilities(character), "other": abilities(character)}
        )


@decides(
    "swap_scores",
    SwapScores,
    SCORES,
    referee_only=True,
    offers=for_each_character(_swap_offers),
    section="character",
)
def swap_scores(play: Play, command: SwapScores) -> None:
    before = acting_character(play, command.character)
    one, other = ability_of(before, command.one), ability_of(before, command.other)
    play.require(before.fresh, SCORES, f"{before.name} has begun to play")
    after = replace(
        before, scores={**before.scores, one: before.score(other), other: before.score(one)}
    )
    free = (
        before.skill_dice.get(FREE, 0)
        + attribute_dice(after, "int")
        - attribute_dice(before, "int")
    )
    for ability in dict.fromkeys((one, other)):
        play.emit(
            ScoreChanged(
                before.ref, ability, before.score(ability), after.score(ability), rule=SCORES
            )
        )
    if "int" in (one, other):
        play.emit(FreeDiceCounted(before.ref, min(100, max(0, free)), rule=SKILLS))
    if "con" in (one, other) and before.hp is not UNSET:
        set_hp(play, before, after.score("con"), after.score("con"), SCORES)
    weigh(play, before)


def most_followers(leader: Character, charmed: bool) -> int:
    return attribute_dice(leader, "cha")
