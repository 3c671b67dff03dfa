import msgspec
import pytest

from rollbook.domain.audit.reversal import differences
from rollbook.domain.audit.wording import Wording
from rollbook.domain.errors import Forbidden, NotFound, Refused
from rollbook.projections.visibility import PUBLIC, Viewer
from support.delve import Delve
from support.jargon import jargon_in


def pages(delve, seat):
    return {page.name: page.text for page in (delve.view(seat).notebook or {}).values()}


def heard(delve, viewer):
    return msgspec.json.encode([each for each in delve.log if viewer.may_read(each)]).decode()


@pytest.fixture
def table():
    delve = Delve()
    delve.play("write_page", title="The Abbot", text="is a ghoul", topic="person")
    delve.play("write_page", by="p1", title="My plan", text="rob Tam", topic="plan")
    delve.play("write_page", by="p2", title="Rumours", text="gold below", shared=True)
    return delve


def test_each_page_reaches_only_its_readers(table):
    table.play("edit_page", page="The Abbot", text="is a ghast")
    table.play("edit_page", by="p1", page="My plan", text="rob Tam twice")
    assert list(pages(table, "ref")) == ["The Abbot", "My plan", "Rumours"]
    assert pages(table, "p1") == {"My plan": "rob Tam twice", "Rumours": "gold below"}
    assert pages(table, "p2") == {"Rumours": "gold below"}
    for viewer in (PUBLIC, Viewer("player", "p2")):
        assert not any(word in heard(table, viewer) for word in ("Abbot", "ghast", "rob", "My "))
    with pytest.raises(NotFound):
        table.play("edit_page", by="p2", page="My plan", text="")


def test_a_page_is_shared_as_it_stands_and_can_be_taken_back(table):
    table.play("edit_page", page="The Abbot", text="is kindly", shared=True)
    assert pages(table, "p2")["The Abbot"] == "is kindly"
    table.play("edit_page", page="The Abbot", text="is a lich", shared=False)
    table.play("edit_page", by="p2", page="Rumours", shared=False)
    assert (list(pages(table, "p1")), list(pages(table, "p2"))) == (["My plan"], ["Rumours"])
    assert pages(table, "ref")["The Abbot"] == "is a lich"
    assert not any(word in heard(table, Viewer("player", "p1")) for word in ("ghoul", "lich"))


def test_anyone_edits_a_shared_page_but_only_its_author_takes_it_away(table):
    table.play("edit_page", by="p1", page="Rumours", text="and a dragon", revision=1)
    with pytest.raises(Refused, match="while you were writing"):
        table.play("edit_page", by="p2", page="Rumours", text="no gold", revision=1)
    with pytest.raises(Forbidden):
        table.play("edit_page", by="p1", page="Rumours", shared=False)
    with pytest.raises(Forbidden):
        table.play("remove_page", by="p1", page="Rumours")
    assert pages(table, "p2") == {"Rumours": "and a dragon"}


def test_only_a_secret_page_links_to_a_place_that_players_have_not_found(table):
    table.play("add_area", name="Crypt")
    table.play("edit_page", page="The Abbot", places=["Crypt"])
    with pytest.raises(Refused, match="have not found Crypt"):
        table.play("edit_page", page="The Abbot", shared=True)
    with pytest.raises(NotFound):
        table.play("write_page", by="p1", title="A guess", places=["Crypt"])


@pytest.mark.parametrize(
    ("move", "args"),
    [
        ("remove_page", {"page": "Rumours"}),
        ("remove_page", {"page": "My plan"}),
        ("edit_page", {"page": "The Abbot", "shared": True}),
        ("edit_page", {"page": "Rumours", "shared": False, "text": "lies"}),
    ],
)
def test_undo_gives_every_seat_its_own_pages_back(table, move, args):
    before, seq = [pages(table, seat) for seat in table.state.seats], len(table.log) + 1
    table.play(move, **args)
    table.play("undo", seq=seq, reason="A slip")
    assert [pages(table, seat) for seat in table.state.seats] == before


def test_undoing_the_first_shared_page_leaves_the_secret_ones():
    delve = Delve()
    delve.play("write_page", title="Secret")
    delve.play("write_page", by="p1", title="Mine")
    seq = len(delve.log) + 1
    delve.play("write_page", title="Open", shared=True)
    delve.play("undo", seq=seq, reason="A slip")
    assert [sorted(pages(delve, seat)) for seat in delve.state.seats] == [
        ["Mine", "Secret"],
        ["Mine"],
        [],
    ]


def test_changes_to_pages_and_items_are_told_in_plain_words():
    delve = Delve()
    delve.sheet("Ash", "ring", "cloak")
    for move, args in (
        ("write_page", {"title": "First"}),
        ("edit_page", {"page": "First", "text": "words", "shared": True}),
        ("describe_item", {"holder": "Ash", "item": "ring", "true_name": "Ring of Doom"}),
        ("describe_item", {"holder": "Ash", "item": "cloak", "true_name": "Elf cloak"}),
        ("reveal_item", {"holder": "Ash", "item": "ring"}),
    ):
        before = delve.state
        delve.play(move, **args)
        for change in differences(delve.state, before):
            told = Wording(before, delve.state).change(*change)
            assert not jargon_in(told)
            assert "one that is gone" not in told
