"""Removing seats, retiring characters, and asking for a seat."""

import pytest

from rollbook.domain.core.party import creation
from rollbook.domain.core.table.seat_requests import MOST_FOR_A_SEAT, request_seat
from rollbook.domain.core.table.seats import take_seat
from rollbook.domain.errors import Forbidden, Refused
from rollbook.domain.kernel.prompts import Asked
from rollbook.domain.state import Prompt
from rollbook.projections.sheets import sheets_for
from support.delve import Delve


@pytest.fixture
def party():
    party = Delve()
    party.knight()
    party.bandit()
    return party


def ask(party, seat, **more):
    step = {"step": "unused", "question": "Well?", "options": (), "rule": "core.table"}
    prompt = Prompt(id="q", seat=seat, **step, **more)
    party.append(Asked(prompt, rule="core.table", audience=prompt.audience))


def hire(party):
    [offer, *_] = party.offers("ref", "hire")["moves"]
    kind = offer["schema"]["properties"]["kind"]["oneOf"][0]["const"]
    party.play("hire", leader="Mira", kind=kind, name="Pod")


def test_a_removed_seats_characters_pass_to_the_referee_and_its_loans_end(party):
    party.sheet("Ash")
    party.play("hand_over", by="p1", character="Ash", to="p2", lend=True)
    party.play("hand_over", by="p2", character="Tam", to="p1", lend=True)
    party.play("remove_seat", seat="P1")
    held = {each.name: (each.owner, each.lent_to) for each in party.view("p2").characters.values()}
    assert held == {"Mira": ("ref", None), "Tam": ("p2", None), "Ash": ("p2", None)}
    assert list(party.state.seats) == ["ref", "p2"]


@pytest.mark.parametrize("audience", [None, ("p1",)])
def test_a_removed_seats_question_passes_to_the_referee(party, audience, monkeypatch):
    monkeypatch.setattr("rollbook.domain.kernel.play.is_moot", lambda prompt, state: False)
    ask(party, "p1", audience=audience)
    party.play("remove_seat", seat="p1")
    assert party.prompt.seat == "ref"
    assert bool(party.view("p2").prompts) == (audience is None)


def test_only_another_referee_removes_a_referee(party):
    with pytest.raises(Forbidden):
        party.play("remove_seat", by="p1", seat="p2")
    with pytest.raises(Refused, match="needs a referee"):
        party.play("remove_seat", seat="ref")
    party.append(take_seat(party.state, "other", "Other", "referee"))
    party.play("remove_seat", by="other", seat="ref")
    assert "ref" not in party.state.seats


def test_no_undo_brings_a_seat_back_or_gives_it_a_character(party):
    harmed = len(party.log) + 1
    party.play("harm", target="Mira", amount=2)
    party.play("remove_seat", seat="p1")
    with pytest.raises(Refused, match="never rolled back"):
        party.play("undo", seq=len(party.log))
    party.play("undo", seq=harmed, rewind=True)
    assert (party["Mira"].hp, party["Mira"].owner) == (12, "ref")
    assert "p1" not in party.state.seats


def test_a_retired_character_leaves_with_followers_and_an_undo_brings_them_back(party):
    hire(party)
    mira, before = party["Mira"].id, party.state.characters
    party.play("retire", by="p1", character="Mira")
    assert [each.name for each in party.view("p2").characters.values()] == ["Tam"]
    assert mira not in str(sheets_for(party.state)) + str(party.offers("ref"))
    party.play("undo")
    assert party.state.characters == before


def test_the_dead_can_be_retired_and_their_follower_still_promoted(party):
    hire(party)
    party.rule("Mira", "status", "dead")
    assert "Lay to rest" in str(party.offers("p1", "retire")["moves"])
    party.play("retire", by="p1", character="Mira")
    party.play("promote", by="p1", character="Pod")
    assert party["Pod"].follower is None


def test_a_player_retires_only_their_own_and_not_to_escape_a_fight(party):
    party.play("hand_over", by="p2", character="Tam", to="p1", lend=True)
    with pytest.raises(Forbidden, match="only lent"):
        party.play("retire", by="p1", character="Tam")
    party.foe()
    party.combat_turn()
    with pytest.raises(Refused, match="in a fight"):
        party.play("retire", by="p1", character="Mira")
    party.play("retire", character="Mira")
    party.play("foes_attack", target="Tam")


def test_only_the_living_count_towards_the_limit(party, monkeypatch):
    monkeypatch.setattr(creation, "MOST_CHARACTERS", 2)
    with pytest.raises(Refused, match="2 living"):
        party.sheet("Ash")
    party.rule("Tam", "status", "dead")
    party.sheet("Ash")


def test_seats_with_one_name_are_numbered(party):
    for id, name in (("a", "Bot"), ("b", "bot"), ("c", "Bot")):
        party.append(take_seat(party.state, id, name, "player"))
    assert [party.state.seats[id].name for id in "abc"] == ["Bot", "bot #2", "Bot #3"]


@pytest.mark.parametrize(
    ("move", "args"),
    [("remove_seat", {"seat": "p1"}), ("new_invite", {"role": "player", "revoke": True})],
)
def test_requests_for_a_seat_are_bounded_and_end_with_the_seat_or_the_invite(party, move, args):
    seat = party.state.seats["p1"]
    for number in range(MOST_FOR_A_SEAT):
        party.append(request_seat(party.state, seat, f"r{number}", "1234"))
    with pytest.raises(Refused, match="Too many"):
        request_seat(party.state, seat, "more", "1234")
    assert not party.view("p1").table.seat_requests
    party.play(move, **args)
    assert not party.state.table.seat_requests


def test_a_plain_undo_passes_over_the_removal_of_a_seat(delve):
    delve.knight()
    delve.play("add_area", name="Vault")
    delve.play("remove_seat", seat="p1")
    delve.play("undo")
    assert (delve.state.dungeon.areas, "p1" in delve.state.seats) == ({}, False)
