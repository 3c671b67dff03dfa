"""Phrases that events' sentences share.

The name of a group, foe, pile, area or passage may be plural, so no verb has to agree with one.
"""

CAUSES = {
    "core.override": "the referee's ruling",
    "hazard.condition": "a lingering condition",
    "hazard.die": "the hazard",
    "hazard.harm": "fatigue",
    "magic.fireball": "the fire",
    "magic.missile": "the spell",
    "magic.outcome": "the wayward spell",
    "pool.skirmisher": "skirmishing",
    "stonehell.bleeding": "bleeding",
    "stonehell.parry": "the blow that got through",
    "stonehell.poison": "poison",
    "stonehell.soul_link": "the soul link",
}
"""What did the harm, by the rule that an event cites."""
_ABILITIES = ("STR", "DEX", "CON")
# A closed list of what 0.1.0 logged. The dice's own event cites no mechanic, so it cannot ask one.
_PURPOSES = {
    "climb": "check to climb",
    "force a door": "check to force a door",
    "pick a lock": "check to pick a lock",
    "save against endurance": "save to endure",
}


def plus(number: int) -> str:
    return f" {'+' if number > 0 else '-'} {abs(number)}" if number else ""


def summed(faces: tuple[int, ...], extras: tuple[tuple[str, int], ...] = (), times: int = 1) -> str:
    """A sum with its working, such as `7 + 5 + 1 STR = 13`."""
    terms = " + ".join(map(str, faces)) or "0"
    terms += "".join(f"{plus(amount)} {name}".rstrip() for name, amount in extras if amount)
    total = (sum(faces) + sum(amount for _, amount in extras)) * times
    if times > 1:
        terms = f"{terms if terms.isdecimal() else f'({terms})'} × {times}"
    return terms if terms == str(total) else f"{terms} = {total}"


def reworded(purpose: str) -> str:
    """What a roll was for. The first release logged some checks without the word for one."""
    for logged, words in _PURPOSES.items():
        if purpose == logged or purpose.endswith(tuple(f"{a} {logged}" for a in _ABILITIES)):
            return purpose.removesuffix(logged) + words
    return purpose


def aside(words: str | None) -> str:
    return f" ({words})" if words else ""


def because(reason: str | None) -> str:
    return f" Reason: {reason}" if reason else ""


def from_cause(rule: str) -> str:
    return f" from {CAUSES[rule]}" if rule in CAUSES else ""
