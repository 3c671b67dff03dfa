"""Real play for a table under load: fight after fight, with hazard turns, attacks and defences."""

from collections import Counter
from itertools import cycle

ROUNDS = 6


class Fights:
    def __init__(self, table, foes=3):
        self.table, self.referee = table, table.seats[0]
        self.foes, self.made = foes, Counter()
        self._seats = {seat.welcome["seat"]: seat for seat in table.seats}
        self._plan, self._choices = self._moves(), cycle(range(6))

    @classmethod
    async def at(cls, table, foes=3):
        fights = cls(table, foes)
        fights.referee.view = (await fights.referee.must("query", what="view"))["data"]["view"]
        return fights

    async def step(self):
        """Make one move: an answer if a question is open, or else the next of the plan."""
        for _ in range(100):
            seat, move, args = self._answer() or next(self._plan)
            if await self.table.play(seat, move, args, surely=False):
                self.made[f"{move} ({seat.welcome['role']})"] += 1
                return
        raise AssertionError(f"The table is stuck at {move} {args}")

    def _answer(self):
        for prompt in self.referee.view["prompts"].values():
            if not (options := prompt["options"]):
                return self.referee, "dismiss", {"prompt": prompt["id"]}
            option = options[next(self._choices) % len(options)]["id"]
            return self._seats[prompt["seat"]], "answer", {"prompt": prompt["id"], "option": option}
        return None

    def _foes(self):
        foes = self.referee.view["combat"]["foes"].values()
        return [foe["id"] for foe in foes if not foe["dead"] and not foe["gone"]]

    def _heroes(self):
        return self.referee.view["characters"].values()

    def _moves(self):
        referee = self.referee
        while True:
            for hero in self._heroes():
                for field, value in (("status", "standing"), ("hp", hero["max_hp"])):
                    if hero[field] != value and hero["hp"] * 2 <= hero["max_hp"]:
                        path = f"/characters/{hero['id']}/{field}"
                        yield referee, "ruling", {"path": path, "value": value, "reason": "Rest"}
            yield referee, "take_turn", {"kind": "dungeon"}
            yield referee, "spawn", {"monster": "Zombie (2)", "count": self.foes}
            for _ in range(ROUNDS):
                if self._foes():
                    yield referee, "take_turn", {"kind": "combat"}
                    yield from self._round()
            yield referee, "end_fight", {}

    def _round(self):
        standing = [hero for hero in self._heroes() if hero["status"] == "standing"]
        [fight] = self.referee.view["combat"]["fights"].values()
        yield from self._attacks(hero for hero in standing if hero["id"] not in fight["after_foes"])
        for hero, foe in zip(standing, self._foes(), strict=False):
            yield self.referee, "foes_attack", {"target": hero["id"], "foes": [foe]}
        yield from self._attacks(hero for hero in standing if hero["id"] in fight["after_foes"])

    def _attacks(self, heroes):
        for hero in heroes:
            if foes := self._foes():
                args = {"character": hero["id"], "target": foes[0]}
                yield self._seats[hero["owner"]], "attack", args
