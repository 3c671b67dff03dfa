"""Dungeons for tests, and a party that walks them."""

from support.delve import Delve


def dungeon(*passages, **areas):
    """Material from passages such as ("Hall", "Crypt", {"kind": "locked"})."""
    names = dict.fromkeys([*(name for each in passages for name in each[:2] if name), *areas])
    return {
        "name": "Test dungeon",
        "areas": [{"id": name, "name": name, **areas.get(name, {})} for name in names],
        "passages": [{"from": start, "to": end, **dict(*more)} for start, end, *more in passages],
    }


def grid(areas, width=5):
    """Rooms in rows, each with a door to the next and to the one below."""
    plans, passages = [], []
    for number in range(areas):
        x, y = number % width * 4, number // width * 4
        texts = {"description": f"Sight-{number}-.", "notes": f"Note-{number}-."}
        plans.append({"id": number, "name": f"Room-{number}-", "shape": [[x, y, 3, 3]], **texts})
        for other, at in ((number + 1, [x + 3, y + 1]), (number + width, [x + 1, y + 3])):
            if other < areas and (other % width or other == number + width):
                passages.append({"from": number, "to": other, "kind": "closed", "at": at})
    return {"name": "The grid", "areas": plans, "passages": passages}


class Expedition(Delve):
    """Mira, played by p1, at the start of some material."""

    def __init__(self, material, **more):
        super().__init__()
        self.knight()
        self.play("load_material", material={**material, **more})
        if material["areas"]:
            self.play("place_party", area=material["areas"][0]["name"])

    @property
    def here(self):
        return self.state.dungeon.areas[self.party.area]

    @property
    def players_map(self):
        return self.folds.public.dungeon

    @property
    def known(self):
        return [area.name for area in self.players_map.areas.values()]

    @property
    def exits(self):
        return sorted(self.players_map.areas[self.party.area].exits.values())

    @property
    def foes(self):
        return [foe.name for foe in self.state.combat.foes.values()]

    def passage(self, label):
        [id] = [id for id, each in self.here.exits.items() if each == label]
        return self.state.dungeon.passages[id]

    def turn(self, kind="dungeon"):
        """A turn whose hazard result changes nothing here."""
        self.play("take_turn", [3], kind=kind)

    def step(self, passage, kind="dungeon"):
        self.turn(kind)
        return self.play("go", by="p1", passage=passage)

    def labels(self, seat, move):
        return [each["label"] for each in self.offers(seat, move)["moves"]]

    def heard(self):
        """Every public event, as data and in words."""
        return " ".join(f"{event} {event.sentence()}" for event in self.log if event.public)


def told(events):
    return " ".join(event.sentence() for event in events if event.public)
