import random

import msgspec
import pytest

from rollbook.domain.errors import Invalid, Refused, Rejection
from rollbook.domain.state import Area
from rollbook.domain.state.dungeon import Passage
from support.dungeons import Expedition, dungeon, grid


@pytest.fixture
def trip():
    return Expedition(dungeon(("Hall", "Crypt", {"kind": "closed"}), ("Crypt", "Well")))


def test_an_area_added_beside_the_party_shows_only_its_door(trip):
    trip.play("add_area", name="Cell", beside="Hall", passage="locked", notes="Bones")
    assert (trip.exits, trip["Cell"].zone) == (["door", "door"], trip["Hall"].zone)
    assert not any(word in trip.heard() for word in ("Cell", "Bones", "locked"))


def test_an_edit_reaches_players_only_in_what_they_know(trip):
    trip.play("edit_area", area="Hall", name="Great hall", notes="Bones", shape=[[0, 0, 2, 2]])
    trip.play("edit_area", area="Crypt", name="Ossuary")
    assert trip.known == ["Great hall"]
    assert trip.players_map.areas[trip.party.area].shape == ((0, 0, 2, 2),)
    assert not any(word in trip.heard() for word in ("Ossuary", "Bones"))


def test_locking_a_closed_door_is_a_secret_until_it_is_tried(trip):
    events = trip.play("edit_passage", passage=trip.passage("door").id, kind="locked", trap="Gas")
    assert not any(event.public for event in events)
    trip.step("door")
    assert (trip.here.name, trip.passage("door").state) == ("Hall", "locked")


def test_what_is_revealed_can_be_hidden_and_found_again(trip):
    before = trip.players_map
    trip.play("reveal", place="Crypt")
    assert (trip.known, len(trip.players_map.passages)) == (["Hall", "Crypt"], 2)
    trip.play("hide", place="Crypt")
    assert trip.players_map == before
    trip.play("hide", place=trip.passage("door").id)
    assert (trip.exits, trip.players_map.passages) == ([], {})
    trip.play("reveal", place=trip.passage("door").id)
    assert trip.players_map == before


@pytest.mark.parametrize(("move", "argument"), [("hide", "place"), ("remove_area", "area")])
def test_the_ground_cannot_be_taken_from_under_a_group(trip, move, argument):
    with pytest.raises(Refused, match="First move the party out"):
        trip.play(move, **{argument: "Hall"})


def test_removing_an_area_takes_its_passages_from_every_map(trip):
    trip.play("remove_area", area="Crypt")
    assert (trip.exits, trip["Well"].exits, trip.state.dungeon.passages) == ([], {}, {})


def test_the_referee_stocks_and_clears_an_area(trip):
    for monster in ("Rat", "Bat"):
        trip.play("place_foes", area="Crypt", monster=monster, count="1d4")
    trip.play("place_treasure", area="Crypt", name="Urn", coins=5)
    trip.play("clear_area", area="Crypt", what="foes", index=0)
    trip.play("clear_area", area="Crypt", what="treasure")
    assert ([band.monster for band in trip["Crypt"].foes], trip["Crypt"].treasure) == (["Bat"], ())


def test_a_count_before_the_name_of_placed_foes_is_not_taken_for_part_of_it(trip):
    with pytest.raises(Invalid, match="how many as count"):
        trip.play("place_foes", area="Crypt", monster="2d4 goblins")
    trip.play("place_foes", area="Crypt", monster="7 Eyes", count="1")
    assert [band.monster for band in trip["Crypt"].foes] == ["7 Eyes"]


def test_the_referee_adds_features_and_moves_them_by_hand(trip):
    trip.play("add_switch", area="Hall", name="Gate", states=["up", "down"])
    trip.play("add_countdown", area="Hall", name="Fuse", countdown=2)
    assert trip.labels("ref", "turn_feature") == ["Gate: down.", "Fuse: 1 to go."]
    for name in ("gate", "fuse"):
        trip.play("turn_feature", area="Hall", name=name)
    assert ("Gate: down" in trip.heard(), "Fuse" in trip.heard()) == (True, False)


def blanked(place, kind, **fields):
    """The referee's copy without its secrets, which are the fields that players' copies lack."""
    public = [
        each.name for each in msgspec.structs.fields(kind) if each.default is not msgspec.UNSET
    ]
    return kind(**{name: getattr(place, name) for name in public} | fields)


def random_edit(rng, held, rows):
    area, other = (rng.choice([*held.areas, "none"]) for _ in range(2))
    passage, flag = rng.choice([*held.passages, "none"]), rng.random() < 0.5
    kind = rng.choice(["open", "closed", "locked", "secret", "climb", "blocked"])
    change = rng.choice([{"kind": kind}, {"one_way": flag}, {"name": kind}, {"at": [3, 1]}])
    here = held.areas.get(held.groups["party"].area)
    near = rng.choice([*(here.exits if here else ()), "none"])
    return rng.choice(
        [
            ("add_area", {"name": "New", "beside": area, "passage": kind}),
            ("edit_area", {"area": area, "name": kind, "round": flag}),
            ("remove_area", {"area": area}),
            ("add_passage", {"start": area, "end": other, "kind": kind, "one_way": flag}),
            ("add_passage", {"start": area}),
            ("edit_passage", {"passage": passage, **change}),
            ("edit_passage", {"passage": near, **change}),
            ("remove_passage", {"passage": passage}),
            ("reveal", {"place": rng.choice([area, passage])}),
            ("hide", {"place": rng.choice([area, passage])}),
            ("place_party", {"area": area}),
            ("go", {"passage": near, "override": "Go"}),
            ("go", {"area": area, "override": "Go"}),
            ("undo", {}),
            ("undo", {"seq": max(20, rows - rng.randrange(20)), "rewind": True}),
            ("explore", {"override": "Go"}),
            ("search", {"character": "Mira", "override": "Go"}),
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_whatever_the_referee_does_players_hold_just_the_known_part_of_the_map(seed):
    rng, trip = random.Random(seed), Expedition(grid(10))
    for _ in range(300):
        move, args = random_edit(rng, trip.state.dungeon, len(trip.log))
        if trip.state.prompts and rng.random() < 0.5:
            place = rng.choice([*trip.state.dungeon.areas, "Elsewhere"])
            move, args = "answer", {"prompt": next(iter(trip.state.prompts)), "text": place}
        try:
            trip.play(move, **args)
        except Rejection:
            continue
        held = trip.state.dungeon
        passages = {id: blanked(each, Passage) for id, each in held.passages.items() if each.known}
        assert trip.players_map.passages == passages
        assert trip.players_map.areas == {
            id: blanked(
                area,
                Area,
                shown_at=area.shown_at,
                exits={
                    way: label
                    for way, label in area.exits.items()
                    if id in held.passages[way].seen_from
                },
            )
            for id, area in held.areas.items()
            if area.known
        }


def test_a_passage_keeps_its_name_from_the_far_side_until_that_is_changed():
    stairs = {"name": "stairs down", "back": "stairs up", "at": [3, 1]}
    trip = Expedition(dungeon(("Hall", "Crypt", stairs), Crypt={"shape": [[4, 0, 3, 3]]}))
    trip.step("stairs down")
    id = trip.passage("west stairs up").id
    trip.play("edit_passage", passage=id, at=[5, 3])
    assert trip.exits == ["south stairs up"]
    trip.play("edit_passage", passage=id, back="ladder")
    assert trip.exits == ["south ladder"]


def test_a_door_can_be_secret_and_locked(trip):
    trip.play("add_area", name="Cell")
    trip.play("add_passage", start="Hall", end="Cell", kind="locked", secret=True)
    [id] = trip["Cell"].exits
    assert trip.exits == ["door"]
    trip.play("edit_passage", passage=id, kind="stuck", secret=True)
    trip.play("edit_passage", passage=id, secret=False)
    assert (trip.exits, trip.state.dungeon.passages[id].fastening) == (
        ["door", "secret door"],
        "stuck",
    )
    trip.play("edit_passage", passage=id, kind="locked", secret=True)
    assert trip.exits == ["door"]
    trip.play("reveal", place=id)
    trip.play("open_door", passage=id)
    assert trip.state.dungeon.passages[id].state == "locked"


def test_an_area_with_no_zone_takes_that_of_the_one_it_is_joined_to(trip):
    trip.play("add_area", name="Cell", zone="Cellars")
    trip.play("add_area", name="Pit")
    trip.play("add_passage", start="Pit", end="Cell", share_zone=True)
    trip.play("add_passage", start="Hall", end="Pit", share_zone=True)
    assert trip["Pit"].zone == trip["Cell"].zone != trip["Hall"].zone
