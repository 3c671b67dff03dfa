"""Luck points, for any of Rollbook's games."""

from rollbook.rules import Character, Play, Plugin

luck = Plugin(
    "luck",
    "Luck points",
    "Each character has three luck points. Spend one and roll a d6: on 4 or more, fortune favours "
    "you in a way that the referee tells. Recovering in a haven brings them all back.",
)

POINTS = luck.keeps("points", "Luck", start=3, most=3)


@luck.move("Spend luck")
def spend_luck(play: Play, character: Character) -> None:
    """Spend a luck point, and roll a d6."""
    points = play.get(POINTS, character)
    play.require(points > 0, f"{character.name} has no luck left")
    face = play.roll("1d6", f"{character.name}'s luck")
    outcome = "lucky" if face >= 4 else "unlucky"
    play.outcome(outcome)
    play.record(
        f"{character.name} spends a luck point, rolls {face} and is {outcome}.",
        POINTS.to(points - 1, character),
    )


@luck.on("recovery")
def luck_returns(play: Play, character: Character) -> None:
    if play.get(POINTS, character) < 3:
        play.record(f"{character.name}'s luck returns.", POINTS.to(3, character))
