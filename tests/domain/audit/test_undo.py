import pytest

from rollbook.domain.audit.undoing import Restored, Undone
from rollbook.domain.errors import Forbidden, Invalid, NotFound, Refused
from rollbook.domain.games import PRESETS
from rollbook.domain.kernel.command_events import Thrown
from support.auditing import VIEWERS, archive_of, ask, game_part, plain
from support.delve import Delve, the


@pytest.fixture
def party(delve):
    delve.knight()
    delve.bandit()
    return delve


def first(events):
    return events[0].last - len(events) + 1


def harm(delve, name, amount):
    return first(delve.play("harm", target=name, amount=amount))


def test_undo_walks_backwards_past_talk_rolls_and_other_undos(party):
    harm(party, "Mira", 2)
    harm(party, "Mira", 3)
    party.play("say", by="p1", text="Ouch")
    party.play("roll", by="p1", dice="d6")
    party.play("undo")
    assert party["Mira"].hp == 10
    party.play("undo")
    assert party["Mira"].hp == 12
    party.play("undo")
    party.play("undo")
    assert party.state.characters == {}
    with pytest.raises(Refused, match="nothing to undo"):
        party.play("undo")


def test_other_later_play_stands(party):
    mistake = harm(party, "Mira", 2)
    harm(party, "Tam", 4)
    undone = the(Undone, party.play("undo", seq=mistake + 1, reason="The wrong target"))
    assert (party["Mira"].hp, party["Tam"].hp) == (12, 6)
    assert undone.sentence() == f"REF undoes entry {mistake} (harm). Reason: The wrong target"


def test_a_dependant_is_named_and_a_rewind_is_offered(party):
    mistake = harm(party, "Mira", 2)
    harm(party, "Tam", 4)
    dependant = harm(party, "Mira", 1)
    with pytest.raises(Refused, match=rf"{dependant} \(harm, by REF\).*rewind") as refusal:
        party.play("undo", seq=mistake)
    assert refusal.value.details == {
        "rule": "core.undo",
        "dependants": [dependant],
        "rewind": mistake,
    }
    party.play("undo", seq=mistake, rewind=True)
    assert (party["Mira"].hp, party["Tam"].hp) == (12, 10)


def test_a_retracted_command_is_no_dependant(party):
    mistake, later = harm(party, "Mira", 2), harm(party, "Mira", 1)
    party.play("undo", seq=later)
    party.play("undo", seq=mistake)
    assert party["Mira"].hp == 12


def test_a_command_that_only_names_what_another_made_depends_on_it(delve):
    delve.knight()
    check = first(delve.play("check", [3], character="Mira", ability="str"))
    assert dependants_of(delve, 6) == [check]


def dependants_of(delve, seq):
    with pytest.raises(Refused) as refusal:
        delve.play("undo", seq=seq)
    return refusal.value.details["dependants"]


OMENS = {"name": "Omens", "tables": [{"name": "Omens", "rows": ["Crows", "Fog"]}]}


@pytest.mark.parametrize(
    ("preset", "grant", "use"),
    [
        (
            "hexagram",
            ("learn_spell", {"student": "Ash", "spell": "Light"}),
            ("cast", {"spell": "light"}),
        ),
        (
            "pool",
            ("versatile", {"skill": "Climbing"}),
            ("check", {"ability": "str", "skill": "climbing"}),
        ),
        ("odd", ("load_material", {"material": OMENS}), ("roll_table", {"table": "omens"})),
        ("odd", ("house_rules", {"toml": "gear.gong.price = 0"}), ("buy", {"item": "Gong"})),
        (
            "odd",
            ("house_rules", {"toml": "monsters.Hag.hp = '2d4'"}),
            ("spawn", {"monster": "hag"}),
        ),
    ],
)
def test_using_what_was_granted_depends_on_the_grant(preset, grant, use):
    delve = Delve(PRESETS[preset])
    delve.sheet("Ash", **({"abilities": ["versatile"]} if preset == "pool" else {}))
    delve.play("take_turn", [6], kind="haven")
    granted, used = (first(delve.play(move, **args)) for move, args in (grant, use))
    assert dependants_of(delve, granted) == [used]
    delve.play("undo", seq=used)
    delve.play("undo", seq=granted)


def test_an_attack_depends_on_the_ruling_that_put_the_weapon_in_hand(party):
    sword = plain(party["Mira"].items["longsword"]) | {"name": "Moon Blade"}
    party.play("drop", character="Mira", item="longsword")
    granted = first(party.rule("Mira", "items/moon", sword))
    party.foe()
    party.combat_turn()
    attack = first(party.play("attack", [10], character="Mira", roll_rest=True, override="Now"))
    assert dependants_of(party, granted) == [attack]


def test_the_same_thing_in_another_pack_is_not_what_was_granted(party):
    granted = first(party.play("grant", to="Mira", items=["mace"]))
    party.play("grant", to="Tam", items=["mace"])
    party.play("drop", character="Tam", item="mace")
    party.play("undo", seq=granted)
    assert "mace" not in party["Mira"].items


def test_a_redo_cannot_bring_back_play_about_someone_who_is_gone(delve):
    delve.knight()
    harm(delve, "Mira", 2)
    earlier, later = first(delve.play("undo")), first(delve.play("undo"))
    assert dependants_of(delve, earlier) == [later]


async def test_an_entry_is_struck_through_with_its_dice_and_an_undo_can_be_undone(party):
    async def struck():
        entries = (await ask(archive_of(party, VIEWERS["p2"]), "chronicle"))["entries"]
        return [entry["seq"] for entry in entries if entry["retracted"]]

    events = party.play("harm", [20], target="Mira", amount=12)
    death = first(events)
    undo = first(party.play("undo"))
    assert (party["Mira"].status, await struck()) == ("standing", [death])
    assert the(Thrown, events) in party.log
    with pytest.raises(Refused, match=f"undo {undo} to bring it back"):
        party.play("undo", seq=death)
    redo = first(party.play("undo", seq=undo))
    assert (party["Mira"].status, await struck()) == ("dead", [undo])
    party.play("undo", seq=redo)
    assert (party["Mira"].status, await struck()) == ("standing", [redo, death])


async def test_a_rewind_reinstates_what_was_retracted_since_and_keeps_seats_and_talk(party):
    wound = harm(party, "Mira", 2)
    talk = first(party.play("say", by="p1", text="Wait"))
    undo = first(party.play("undo"))
    party.play("new_link", seat="p2", revoke=True)
    party.play("undo", seq=talk, rewind=True)
    entries = (await ask(archive_of(party), "chronicle", after=wound - 1))["entries"]
    assert [entry["seq"] for entry in entries if entry["retracted"]] == [undo]
    assert (party["Mira"].hp, party.state.seats["p2"].revocations) == (10, 1)


def test_undoing_a_secret_is_as_secret(party):
    party.play("add_area", name="Vault", notes="A mimic")
    assert not any(event.public for event in party.play("undo", reason="No mimic after all"))
    assert party.state.dungeon.areas == {}


def test_each_audience_gets_back_only_what_it_had(party):
    party.play("spawn", monster="Ogre", hp=731)
    before = party.folds.copy()
    party.play("end_fight", override="They flee")
    public, hidden = (event for event in party.play("undo") if isinstance(event, Restored))
    assert ("731" in str(public), "731" in str(hidden), hidden.audience) == (False, True, ())
    assert (party.folds.public, party.folds.referee) == (before.public, before.referee)


def test_a_foe_is_never_left_without_its_fight(party):
    opening, joining = (first(party.play("spawn", monster=name, hp=9)) for name in ("Ogre", "Imp"))
    assert dependants_of(party, opening) == [joining]
    undo, ending = first(party.play("undo")), first(party.play("end_fight", override="It flees"))
    assert dependants_of(party, undo) == [ending]


@pytest.mark.parametrize(
    ("move", "put_down", "taken_up"),
    [("drop", "shield", "mace"), ("stow", "shield", "mace"), ("drop", "chain", "leather")],
)
def test_what_was_put_down_cannot_come_back_to_a_place_filled_since(
    party, move, put_down, taken_up
):
    party.play("grant", to="Mira", items=[taken_up])
    mistake = first(party.play(move, character="Mira", item=put_down))
    party.play("stow", character="Mira", item="longsword")
    filled = first(party.play("equip", character="Mira", item=taken_up))
    assert dependants_of(party, mistake) == [filled]
    party.play("undo")
    party.play("undo", seq=mistake)
    assert party["Mira"].items[put_down].held


def test_foes_come_back_in_their_own_order(party):
    party.play("spawn", monster="Ogre", hp=9, count=3)
    order = list(party.state.combat.foes)
    party.play("end_fight", override="They flee")
    party.play("undo")
    assert list(party.state.combat.foes) == list(party.folds.public.combat.foes) == order


def test_revealing_a_value_depends_on_the_secret_ruling_that_set_it(party):
    party.play("add_area", name="Vault")
    shown, kept = (first(party.rule("Vault", field, "Wet")) for field in ("description", "notes"))
    arrival = first(party.play("go", area="Vault"))
    assert dependants_of(party, shown) == [arrival]
    party.play("undo", seq=kept)
    assert party["Vault"].notes == ""


def test_an_area_goes_back_into_the_fog_with_its_notes_kept(party):
    party.play("add_area", name="Vault", notes="A mimic")
    before = party.folds.copy()
    party.play("go", area="Vault")
    party.play("undo")
    assert party.folds.public.dungeon.areas == {}
    assert game_part(party.state) == game_part(before.referee)


@pytest.mark.parametrize(
    ("args", "by", "error", "message"),
    [
        ({}, "p1", Forbidden, "Only the referee"),
        ({"seq": 999}, "ref", NotFound, "log ends at"),
        ({"seq": 4}, "ref", Refused, "not a move"),
        ({"seq": 6}, "ref", Refused, "never rolled back"),
        ({"seq": 6, "rewind": True}, "ref", Refused, "none to rewind"),
        ({"rewind": True}, "ref", Invalid, "Give the seq"),
    ],
)
def test_what_cannot_be_undone_says_why(delve, args, by, error, message):
    delve.play("say", by="p1", text="Hello")
    with pytest.raises(error, match=message):
        delve.play("undo", by=by, **args)
