"""What a player cannot do now comes with its reason and its remedy."""

import msgspec
import pytest

from rollbook.clients.sdk.lines.fields import InputError
from rollbook.clients.sdk.lines.menu import Menu
from rollbook.clients.terminal.play import local_commands
from rollbook.domain.errors import Invalid, Refused
from rollbook.domain.games import PRESETS
from support.delve import Delve
from support.games import WHOLE_GAMES


def lacking(delve, seat="p1"):
    return {each["label"]: each for each in delve.offers(seat)["unavailable"] if each["main"]}


def remedies(entry):
    return [offer["label"] for offer in entry["remedies"]]


def take_remedy(delve, entry):
    offer = entry["remedies"][0]
    delve.play(offer["move"], by="p1", **offer["args"])


def fight(delve):
    delve.foe()
    if delve.preset.name in ("stonehell", "hexagram"):
        delve.combat_turn()
    else:
        delve.play("take_turn", kind="combat")


@pytest.fixture
def pyromancer():
    delve = Delve()
    delve.play("create_character", [6], by="p1", name="Ash", playbook="pyromancer")
    delve.bandit()
    fight(delve)
    return delve


def test_a_spell_without_its_flame_is_listed_once_with_the_rules_own_refusal(pyromancer):
    delve = pyromancer
    assert [each["label"] for each in delve.offers("p1")["unavailable"]] == [
        "Cast Fireball",
        "Cast Flaming Weapon",
    ]
    fireball = lacking(delve)["Cast Fireball"]
    with pytest.raises(Refused) as refusal:
        delve.play("cast", by="p1", spell="Fireball")
    assert (fireball["reason"], fireball["rule"]) == (refusal.value.message, "magic.flame")
    assert lacking(delve, "p2") == lacking(delve, "ref") == {}

    take_remedy(delve, fireball)
    assert lacking(delve) == {}  # Ash has moved, and waiting is no lack.
    delve.rule("Ash", "spells/fireball/lost", True)
    assert "haven" in lacking(delve)["Cast Fireball"]["remedy"]


def test_a_remedy_that_is_itself_unavailable_has_its_own(pyromancer):
    delve = pyromancer
    delve.play("grant", to="Ash", items=["shield"])
    delve.play("equip", by="p1", item="shield")
    assert remedies(lacking(delve)["Cast Fireball"]) == []
    assert sorted(remedies(lacking(delve)["Conjure a flame"])) == [
        "Put away hand axe",
        "Put away shield",
    ]


@pytest.mark.parametrize("preset", WHOLE_GAMES)
def test_a_stowed_weapon_is_a_tap_away(preset):
    delve = Delve(PRESETS[preset])
    delve.sheet("Ash", "dagger", "rope")
    delve.play("stow", by="p1", item="dagger")
    fight(delve)
    attack = lacking(delve)["Attack"]
    assert attack["reason"] == "Ash has no weapon in hand"
    assert remedies(attack) == ["Take up dagger", "Fight with bare hands"]
    take_remedy(delve, attack)
    assert "Attack" not in lacking(delve)


def test_an_unloaded_crossbow_is_reloaded_when_there_is_a_move_for_it():
    delve = Delve()
    delve.sheet("Ash", "light crossbow", dex=16)
    fight(delve)
    delve.play("attack", [1], by="p1")
    assert remedies(lacking(delve)["Attack with light crossbow"]) == []
    delve.combat_turn()
    assert remedies(lacking(delve)["Attack with light crossbow"]) == ["Reload"]


def test_missing_defences_go_with_their_question_and_something_else_takes_words(pyromancer):
    delve = pyromancer
    delve.rule("Tam", "conditions/out_of_stamina", {"name": "out of stamina"})
    delve.play("foes_attack", target="Tam")
    missing = lacking(delve, "p2")
    assert {label: (each["reason"], each["prompt"]) for label, each in missing.items()} == {
        "Dodge": ("Tam is out of stamina", delve.prompt.id),
        "Block": ("Tam has no shield", delve.prompt.id),
    }
    delve.answer("other", by="p2", text="I kick the table\nover")
    assert delve.prompt.question == (
        "Tam tries another defence: “I kick the table over”. Does it work?"
    )


def test_a_spent_ability_says_what_renews_it():
    delve = Delve(PRESETS["pool"])
    delve.sheet("Ash", con=16, str=16)
    assert "Second Wind" not in lacking(delve)
    delve.rule("Ash", "abilities", ["Second Wind"])
    delve.rule("Ash", "hp", 1)
    delve.play("second_wind", [3], by="p1")
    assert lacking(delve)["Second Wind"]["remedy"] == "A night's rest brings it back."
    delve.play("rest", span="night")
    assert "Second Wind" not in lacking(delve)


@pytest.mark.parametrize(
    ("preset", "changes", "told", "cure", "args"),
    [
        ("stonehell", {"hp": 0}, "Any healing", "heal", {"target": "Ash", "amount": 1}),
        ("hexagram", {}, "Any healing", "heal", {"target": "Ash", "amount": 1}),
        ("pool", {"hp": 0}, "first aid", "first_aid", {"character": "Tam", "patient": "Ash"}),
        ("odd", {"hp": 0}, "short rest", "rest", {"span": "turn"}),
        ("odd", {"scores/dex": 0}, "week's rest", "rest", {"span": "week"}),
    ],
)
def test_the_unconscious_are_told_only_what_really_wakes_them(preset, changes, told, cure, args):
    delve = Delve(PRESETS[preset])
    delve.sheet("Ash")
    delve.sheet("Tam", by="p2")
    for field, value in {**changes, "status": "unconscious"}.items():
        delve.rule("Ash", field, value)
    [entry] = delve.offers("p1")["unavailable"]
    assert (entry["move"], entry["reason"]) == (None, "Ash is unconscious")
    assert told in entry["remedy"]
    delve.play(cure, **args)
    assert delve["Ash"].standing


@pytest.mark.parametrize(
    ("preset", "status", "told"),
    [("hexagram", "dying", "only a miracle"), ("pool", "comatose", "under their CON of 10")],
)
def test_healing_is_not_promised_to_those_it_cannot_wake(preset, status, told):
    delve = Delve(PRESETS[preset])
    delve.sheet("Ash")
    delve.rule("Ash", "status", status)
    delve.play("heal", target="Ash", amount=5)
    assert told in lacking(delve)["Act"]["remedy"]


@pytest.mark.parametrize(
    ("preset", "uses"),
    [
        ("stonehell", {"leather": "Stops 1 damage", "shield": "Lets you block"}),
        ("hexagram", {"leather helm": "Stops 1 damage to the head"}),
        ("pool", {"leather": "AC 3", "shield": "AC +1", "dagger": "1d4 damage"}),
        ("odd", {"breastplate": "Stops 1 damage", "lantern": "Gives light with oil"}),
    ],
)
def test_the_shop_says_what_things_do_in_this_game(preset, uses):
    delve = Delve(PRESETS[preset])
    delve.sheet("Ash", **dict.fromkeys(delve.preset.abilities, 16))
    assert lacking(delve)["Buy something"]["reason"] == "Ash has no coins"
    delve.play("grant", to="Ash", coins=49)
    listed = delve.offers("p1", "buy")
    [shop] = listed["moves"]
    near = {
        each["title"]: each["description"] for each in shop["schema"]["properties"]["item"]["oneOf"]
    }
    dear = {each["label"]: each["about"] for each in listed["unavailable"]}
    assert dear["antidote: 50 gp"] == "Cures someone who is poisoned"
    assert not near.keys() & dear.keys()
    every = {label.split(":")[0]: use for label, use in (near | dear).items()}
    assert {name: every[name] for name in uses} == uses


def test_the_shop_warns_of_what_the_buyer_is_too_weak_for():
    delve = Delve()
    delve.sheet("Ash", str=8, con=8)
    uses = {each["label"]: each["about"] for each in delve.offers("p1", "buy")["unavailable"]}
    assert "too much for Ash" in uses["broadsword: 10 gp"]
    assert "too heavy for their CON" in uses["plate: 60 gp"]
    assert uses["dagger: 3 gp"] == "1d4 damage"


def test_something_else_is_in_sight_and_quotes_the_player(pyromancer):
    delve = pyromancer
    assert [each["main"] for each in delve.offers("p1", "full_move")["moves"]] == [True]
    for bad in (" ", "x" * 2001):
        with pytest.raises(Invalid):
            delve.play("full_move", by="p1", what=bad)
    words = "Can I climb the chain, " + "higher and " * 20 + "drop on it?"
    delve.play("full_move", by="p1", what=f" {words}\n")
    assert delve.prompt.question == f"Ash tries this: “{words}” How does it go?"


def test_the_terminal_gives_the_reason_and_the_line_to_type(pyromancer):
    def plain(value):
        return msgspec.json.decode(msgspec.json.encode(value))

    menu, offered = Menu(), plain(pyromancer.offers("p1"))
    menu.renew(offered["moves"], [], plain(pyromancer.view("p1")))
    menu.unavailable = offered["unavailable"]
    with pytest.raises(InputError, match=r"^Flaming Weapon needs a flame.* Type: conjure_flame$"):
        menu.draft("cast flam")
    assert any("Fireball needs a flame" in each.plain for each in local_commands.listing(menu))
