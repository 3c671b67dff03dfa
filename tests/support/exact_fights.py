"""Three small fights, and their exact chances.

The chances are worked out from the manual's words as Markov chains, in fractions. Nothing here
imports Rollbook, so a mistake in its rules or in the simulator cannot be repeated here.
"""

from collections import Counter
from fractions import Fraction
from functools import cache

SURE = Fraction(1)
TENS = "str = 10, dex = 10, con = 10, int = 10, wis = 10, cha = 10"


def die(sides):
    return dict.fromkeys(range(1, sides + 1), SURE / sides)


def then(ways, step):
    """The chances after a step, which gives the chances that follow from each state."""
    after = Counter()
    for state, chance in ways.items():
        for result, share in step(state).items():
            after[result] += chance * share
    return after


def either(*weighted):
    return then(dict(enumerate(share for share, _ in weighted)), lambda index: weighted[index][1])


def solved(start, a_round, ending):
    """The chance of each ending, and the mean of rounds, by elimination of states one by one."""
    rows, pending = {}, [start]
    while pending:
        if (state := pending.pop()) in rows:
            continue
        row = rows[state] = Counter(rounds=SURE)
        for result, chance in a_round(state).items():
            for key in ending(result) or [result]:
                row[key] += chance
            pending += [] if ending(result) else [result]
    for state in sorted(rows, key=lambda each: (each == start, each)):
        row = rows.pop(state)
        leaves = 1 - row.pop(state, 0)
        row = {key: value / leaves for key, value in row.items()}
        for other in rows.values():
            if share := other.pop(state, 0):
                other.update({key: share * value for key, value in row.items()})
    return {key: float(row.get(key, 0)) for key in ("party_wins", "any_death", "wipe", "rounds")}


ODD = """
preset = "odd"
party = [{ name = "Tam", scores = { str = 9, dex = 12, wil = 10 }, hp = 3, items = ["dagger"] }]
foes = [{ monster = "Thug", hp = 6, damage = "1d6", protection = 1 }]
"""


@cache
def odd():
    """Nobody rolls to hit. Damage runs on from HP into STR, with a save, and DEX goes first."""

    def ending(state):
        _, strength, foe = state
        return ["wipe", "any_death"] if not strength else ["party_wins"] if not foe else []

    def tam(state):
        hp, strength, foe = state
        if ending(state):
            return {state: SURE}
        return then(die(6), lambda face: {(hp, strength, max(0, foe - (face - 1))): SURE})

    def thug(state):
        hp, strength, foe = state

        def hit(face):
            if face <= hp:
                return {(hp - face, strength, foe): SURE}
            left = max(0, strength - (face - hp))
            saves = SURE * left / 20
            return either((saves, {(0, left, foe): SURE}), (1 - saves, {(0, 0, foe): SURE}))

        return {state: SURE} if ending(state) else then(die(6), hit)

    def a_round(state):
        quick = SURE * 12 / 20
        return either((quick, then(tam(state), thug)), (1 - quick, then(thug(state), tam)))

    return solved((3, 9, 6), a_round, ending)


BX = f"""
preset = "bx"
party = [
  {{ name = "Ada", hp = 4, items = ["sword", "chain"], scores = {{ {TENS} }} }},
  {{ name = "Bo", hp = 3, items = ["dagger"], scores = {{ {TENS} }} }},
]
foes = [{{ monster = "Brute", hp = 9, damage = "1d6", ac = 13, attack_bonus = 2 }}]
"""


@cache
def bx():
    """Sides take turns by a fair toss, a d20 must reach AC, and 0 hit points is death."""
    weapons, armour = (8, 4), (14, 10)

    def ending(state):
        *party, foe = state
        if not any(party):
            return ["wipe", "any_death"]
        return [] if foe else ["party_wins"] + ["any_death"] * (not all(party))

    def blow(state, victim, least, sides):
        def hurt(face):
            return {tuple(max(0, hp - face * (i == victim)) for i, hp in enumerate(state)): SURE}

        hits = SURE * (21 - least) / 20
        return either((hits, then(die(sides), hurt)), (1 - hits, {state: SURE}))

    def hero(who):
        return lambda state: blow(state, 2, 13, weapons[who]) if state[who] else {state: SURE}

    def party(state):
        return then(hero(0)(state), hero(1))

    def brute(state):
        if ending(state):
            return {state: SURE}
        alive = [who for who in (0, 1) if state[who]]
        return either(*((SURE / len(alive), blow(state, who, armour[who] - 2, 6)) for who in alive))

    def a_round(state):
        return either((SURE / 2, then(party(state), brute)), (SURE / 2, then(brute(state), party)))

    return solved((4, 3, 9), a_round, ending)


STONEHELL = f"""
preset = "stonehell"
party = [{{ name = "Cy", hp = 4, items = ["short sword"], scores = {{ {TENS} }} }}]
foes = [{{ monster = "Brute", hp = 7, damage = "1d8", ac = 12 }}]
tactics.defence = "fight_off"
"""


@cache
def stonehell():
    """The hazard die opens each round, a 20 deals two dice, and a d6 is fought off each blow."""

    def ending(state):
        hp, foe, _, _ = state
        return ["wipe", "any_death"] if not hp else ["party_wins"] if not foe else []

    def cy(state):
        hp, foe, _, free = state
        twice = then(die(6), lambda one: {one + two: share for two, share in die(6).items()})
        dealt = either((SURE * 11 / 20, {0: SURE}), (SURE * 8 / 20, die(6)), (SURE / 20, twice))
        if ending(state):
            return {state: SURE}
        return then(dealt, lambda amount: {(hp, max(0, foe - amount), True, free): SURE})

    def brute(state):
        hp, foe, _, free = state
        through = then(die(8), lambda blow: then(die(6), lambda off: {max(0, blow - off): SURE}))
        if ending(state):
            return {state: SURE}
        return then(through, lambda amount: {(max(0, hp - amount), foe, True, free): SURE})

    def a_round(state):
        hp, foe, in_melee, free = state
        if free:
            return cy((hp, foe, in_melee, False))

        def after(face):
            if face == 1:
                return then(brute(state), cy)
            return then(cy((hp - (face == 2 and in_melee), foe, in_melee, face == 6)), brute)

        return then(die(6), after)

    return solved((4, 7, False, False), a_round, ending)


FIGHTS = {"odd": (ODD, odd), "bx": (BX, bx), "stonehell": (STONEHELL, stonehell)}
