"""Retainers: how many will follow a character, and how loyal they are."""

from rollbook.domain.games.bx.content import modifier
from rollbook.rules import game
from rollbook.rules.game import Character, Play

RULEBOOK = game.Rulebook()
RETAINERS = RULEBOOK.rule(
    "bx.retainers",
    "Retainers",
    "CHA sets how many retainers a character can have, from 1 to 7, and their loyalty, from 4 to "
    "10. Loyalty is tested as morale is.",
    "One of level 0 is a normal human. The others have a class, and gain levels in it.",
)
LEAST_LOYAL, MOST_LOYAL = 2, 12


def loyalty(play: Play, leader: Character) -> int:
    """The morale of a retainer who is about to be hired. Refuses one too many."""
    most = modifier(play.state, leader, "retainers")
    bonds = (each.follower for each in play.state.characters.values() if not each.dead)
    hired = sum(each.leader == leader.id and not each.charmed for each in bonds if each)
    play.require(hired < most, RETAINERS, f"{leader.name}'s CHA limits their retainers to {most}")
    return min(MOST_LOYAL, max(LEAST_LOYAL, modifier(play.state, leader, "loyalty")))
