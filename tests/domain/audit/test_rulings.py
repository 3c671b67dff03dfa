import pytest

from rollbook.domain.audit.rulings import Ruled
from rollbook.domain.errors import Forbidden, Invalid, NotFound, Refused
from rollbook.domain.kernel.command_events import Overruled
from support.delve import the


@pytest.fixture
def scene(delve):
    delve.knight()
    for name in ("Stair", "Vault"):
        delve.play("add_area", name=name)
    delve.play("go", area="Stair")
    delve.play("spawn", monster="Zombie", row=[[3, 5]])
    return delve


def test_a_ruling_keeps_the_old_value_its_author_and_its_reason(scene):
    path = f"/characters/{scene['Mira'].id}/hp"
    ruled = the(Ruled, scene.play("ruling", path=path, value=3, reason="A pit", amends=6))
    assert (ruled.old, ruled.new, ruled.by, ruled.reason, ruled.amends) == (
        "12",
        "3",
        "REF",
        "A pit",
        6,
    )
    assert scene.folds.public.characters[scene["Mira"].id].hp == 3


@pytest.mark.parametrize(
    ("name", "field", "value", "public"),
    [
        ("Zombie", "name", "Ghoul", True),
        ("Zombie", "row", [[6, 2]], False),
        ("Stair", "description", "Wet", True),
        ("Stair", "notes", "A trap", False),
        ("Vault", "description", "Gold", False),
    ],
)
def test_a_ruling_is_as_secret_as_the_value_it_sets(scene, name, field, value, public):
    assert [event.public for event in scene.rule(name, field, value)] == [public, public]


@pytest.mark.parametrize(
    ("field", "value", "error", "message"),
    [
        ("hp", -1, Invalid, "Mira's HP must be a whole number from 0 to"),
        ("hp", "3", Invalid, "a whole number"),
        ("hp", 1.5, Invalid, "not an integer"),
        ("status", "asleep", Invalid, "one of standing, unconscious, "),
        ("items/shield", {"name": "Shield", "count": -1}, Invalid, "a part, count, that must be"),
        ("name", " ", Invalid, "not blank"),
        ("name", "axe\nREF says: hi", Invalid, "one line"),
        ("conditions/x", {"näme": 1}, Invalid, "not ASCII"),
        ("luck", 1, NotFound, "no single value"),
        ("scores", {}, Refused, "several values"),
        ("owner", "nobody", Refused, "its own move"),
    ],
)
def test_a_ruling_must_fit_the_value_it_sets(scene, field, value, error, message):
    with pytest.raises(error, match=message):
        scene.rule("Mira", field, value)


@pytest.mark.parametrize("path", ["/seats/p1/role", "/table/commitment", "/dungeon", "/characters"])
def test_seats_secrets_and_whole_collections_are_beyond_rulings(scene, path):
    with pytest.raises(Refused):
        scene.play("ruling", path=path, value="referee", reason="Why not")


def test_the_referee_can_set_a_refusal_aside_and_the_log_says_so(scene):
    events = scene.play("attack", [2], override="An ambush")
    overruled = the(Overruled, events)
    assert (overruled.refused_by, overruled.reason) == ("hazard.turn", "An ambush")
    with pytest.raises(Forbidden, match="Only the referee may override"):
        scene.play("attack", by="p1", override="Please")


def test_a_condition_can_have_any_name(scene):
    scene.play("add_condition", target="Mira", name="Verflucht/呪い")
    [key] = scene["Mira"].conditions
    assert key.isascii()
    scene.play("end_condition", target="Mira", name="verflucht/呪い")
    assert scene["Mira"].conditions == {}


def test_a_path_may_name_a_thing_and_is_recorded_by_id(scene):
    ruled = the(Ruled, scene.play("ruling", path="/characters/mira/hp", value=1, reason="A pit"))
    assert (ruled.path, scene["Mira"].hp) == (f"/characters/{scene['Mira'].id}/hp", 1)
    twice = [{"path": path, "add": 1} for path in (ruled.path, "/characters/Mira/hp")]
    with pytest.raises(Invalid, match="changed twice"):
        scene.play("amend", changes=twice, reason="A slip")
    scene.knight(by="p2")
    with pytest.raises(NotFound, match="by id"):
        scene.play("ruling", path="/characters/Mira/hp", value=1, reason="Which one?")
