"""Plays at random from what `moves` offers, and plants a recognisable secret wherever it can."""

import itertools

FOE_HP = 731977
HIDDEN_SIDES = 977131
WEIGHTS = {"answer": 12, "attack": 12, "foes_attack": 10, "take_turn": 6, "go": 8, "explore": 6}
SECRETIVE = {"say": 4, "roll": 4, "add_area": 6, "ruling": 4}
RARE = {"dismiss": 0.3, "end_fight": 0.3, "end_session": 0.3, "create_character": 0.25}


class Bot:
    def __init__(self, rng):
        self.rng = rng
        self.numbers = itertools.count()
        self.secrets = {str(FOE_HP): set()}
        """Each planted word, with the seats that may learn it."""
        self.areas = {}
        """Words that become public with an area, by that area's name."""

    def plant(self, *seats):
        word = f"secret{next(self.numbers)}x"
        self.secrets[word] = set(seats)
        return word

    def choose(self, offers, view, seat):
        """Returns a move, its arguments and its override."""
        rng = self.rng
        pool = offers["moves"] + (offers["overridable"] if rng.random() < 0.2 else [])
        weights = [{**WEIGHTS, **SECRETIVE, **RARE}.get(offer["move"], 1) for offer in pool]
        [offer] = rng.choices(pool, weights)
        args = {**self.from_schema(offer["schema"]), **offer["args"]}
        if own := getattr(self, offer["move"], None):
            args |= own(args, view, seat)
        return offer, args, "The dungeon is strange" if "refusal" in offer else None

    def from_schema(self, schema):
        args = {}
        for name, field in schema["properties"].items():
            if name in schema.get("required", ()) or self.rng.random() < 0.4:
                if "oneOf" in field:
                    args[name] = self.rng.choice(field["oneOf"])["const"]
                elif "oneOf" in field.get("items", {}):
                    args[name] = [self.rng.choice(field["items"]["oneOf"])["const"]]
                elif "enum" in field:
                    args[name] = self.rng.choice(field["enum"])
                elif field.get("type") == "boolean" and name != "revoke":
                    args[name] = True
        return args

    def say(self, args, view, seat):
        return {"text": self.plant(seat, *args["to"]) if "to" in args else "Onward! <b>\u2028🎲"}

    def roll(self, args, view, seat):
        if not args.get("hidden"):
            return {"dice": self.rng.choice(["4d6kh3", "2d6!+1", "d66"])}
        sides = HIDDEN_SIDES + next(self.numbers)
        self.secrets[f"1d{sides}"] = {seat}
        return {"dice": f"1d{sides} {self.plant(seat)}"}

    def create_character(self, args, view, seat):
        return {"name": f"Hero {next(self.numbers)}"}

    def add_area(self, args, view, seat):
        name, description = self.plant(), self.plant()
        self.areas[name] = [name, description]
        return {"name": name, "description": description, "notes": self.plant()}

    def spawn(self, args, view, seat):
        if self.rng.random() < 0.25:
            return {"monster": "Ogre", "hp": FOE_HP, "damage": "1d4+1"}
        return {"monster": f"Zombie ({self.rng.randint(1, 3)})", "count": self.rng.randint(1, 2)}

    def harm(self, args, view, seat):
        return {"amount": self.rng.randint(0, 6)}

    def add_condition(self, args, view, seat):
        return {"name": self.rng.choice(["prone", "out of stamina", "呪い"])}

    def ruling(self, args, view, seat):
        rng, rulings = self.rng, [("/dungeon/groups/party/name", "The company", "A name")]
        for id in view["characters"]:
            field, value = rng.choice(
                [("hp", 0), ("hp", 9), ("status", "standing"), ("status", "dead"), ("weapon", None)]
            )
            rulings.append((f"/characters/{id}/{field}", value, "A miracle"))
        for id, foe in view["combat"]["foes"].items():
            field, value = ("row", []) if "row" in foe else ("hp", 3)
            rulings.append((f"/combat/foes/{id}/{field}", value, self.plant()))
            rulings.append((f"/combat/foes/{id}/dead", not foe["dead"], "It twitches"))
        for id in view["dungeon"]["areas"]:
            rulings.append((f"/dungeon/areas/{id}/notes", self.plant(), self.plant()))
        return dict(zip(("path", "value", "reason"), rng.choice(rulings), strict=True))

    def kept_from(self, seat, public_view):
        """The planted words that this seat must not have learnt by now."""
        explored = [area["name"] for area in public_view["dungeon"]["areas"].values()]
        revealed = {word for name in explored for word in self.areas.get(name, ())}
        return {w for w, seats in self.secrets.items() if seat not in seats} - revealed
