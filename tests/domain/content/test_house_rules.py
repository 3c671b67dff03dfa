import re

import pytest

from rollbook.domain.content.loading import content_of
from rollbook.domain.errors import Invalid
from rollbook.domain.games import PRESETS
from support.delve import Delve
from support.processes import ROOT


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_the_shipped_content_has_no_loose_ends(preset):
    assert list(content_of(Delve(preset).state).loose_ends()) == []


def test_a_file_adds_changes_and_removes_entries(delve):
    toml = """
    weapons.Flail = { damage = "2d4", price = 8 }
    [playbooks]
    deprived = false
    Knight = { scores.str = 16, kit = ["flail"] }
    """
    delve.play("house_rules", toml=toml)
    delve.knight()
    assert (
        delve["Mira"].scores["str"],
        delve["Mira"].scores["con"],
        list(delve["Mira"].items),
    ) == (16, 14, ["flail"])
    labels = [offer["label"] for offer in delve.offers("p2", "create_character")["moves"]]
    assert labels == ["Bandit", "Knight", "Pyromancer", "Summoner"]


def test_a_change_in_mid_campaign_reaches_what_is_carried_unless_a_ruling_made_it_special(delve):
    delve.knight()
    delve.knight("Wren", by="p2")
    delve.rule("Wren", "items/longsword/weapon/damage/bonus", 2)

    def swords():
        return [str(delve[name].items["longsword"].weapon.damage) for name in ("Mira", "Wren")]

    delve.play("house_rules", toml='weapons.longsword.damage = "d8"')
    assert (swords(), delve["Mira"].items["longsword"].held) == (["1d8", "1d10+2"], "hand")
    delve.play("house_rules", toml="")
    assert swords() == ["1d10", "1d10+2"]


def test_hazard_results_and_conditions_are_data(delve):
    toml = """
    hazard.dungeon = ["setback", "nothing", "nothing", "spores"]
    results.spores = { text = "Spores burst", harm = 2, condition = "haze" }
    conditions.haze.transient = true
    conditions.fever = { damage = 3, each = "dungeon", burden = true }
    """
    delve.play("house_rules", toml=toml)
    delve.knight()
    delve.play("add_condition", target="Mira", name="Fever")
    assert delve.odds("take_turn", kind="dungeon")["spores"] * 4 == 1
    delve.play("take_turn", [4], kind="dungeon")
    delve.play("take_turn", [2], kind="dungeon")
    assert (delve["Mira"].hp, delve.party.conditions["haze"].transient) == (7, True)
    assert delve.play("check", [1, 2], ability="dex")[-1].edge == "disadvantage: fever"


def test_players_get_the_house_rules_but_not_their_monsters(delve):
    delve.play("house_rules", toml='gear.Chalk.price = 1\nmonsters."Höhlenbär" = { hp = 77177 }')
    delve.play("spawn", monster="höhlenbär")
    assert delve["Höhlenbär"].hp == 77177
    assert "chalk" in content_of(delve.folds.public).gear
    assert "77177" not in str([event for event in delve.log if event.public])


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("[weapons\n", "not TOML: .*line 1"),
        ("[weapon.flail]", "'weapon': unknown; the sections are weapons, armour"),
        ("kin.Troll.dice = 1", "kin: the preset stonehell has no use"),
        ("weapons = 3", "weapons: must be a table"),
        ("weapons.flail = 'd8'", "weapons.flail: must be a table of fields"),
        ("weapons.flail.price = 3", "weapons.flail.damage: must be given"),
        ("weapons.flail.damage = '101d6'", "weapons.flail.damage: Write at most 100 dice"),
        ("weapons.dagger.prise = 3", "weapons.dagger.prise: unknown; expected .*price"),
        ("weapons.dagger.price = 2.5", "weapons.dagger.price: must be a whole number"),
        ("weapons.dagger.price = 1979-05-27", "weapons.dagger.price: must be a whole number"),
        ("weapons.dagger.price = 1\nweapons.Dagger.price = 2", "weapons.Dagger: given twice"),
        ("weapons.flail = false", "weapons.flail: there is no such entry"),
        (
            "weapons.longsword = false",
            "playbooks.knight.kit: no weapon, armour or gear is called 'longsword'",
        ),
        ("playbooks.monk.spells = ['Zap']", "playbooks.monk.spells: there is no spell 'zap'"),
        ("hazard.combat = ['doom']", "hazard.combat: there is no result 'doom'"),
        ("hazard.combat = []", "hazard.combat: must not be empty"),
        ("spells.Hex.effect = 'condition'", "spells.hex.condition: name the condition"),
        ("monsters.Imp.d66.17 = 'x'", "monsters.imp.d66.17"),
        ('gear."a\\nb" = {}', "gear.a b.name: must be one line"),
        ("x = " + "[" * 5000, "nested too deeply|not TOML"),
    ],
)
def test_a_bad_file_is_refused_with_its_key_and_the_reason(delve, toml, message):
    with pytest.raises(Invalid, match=message):
        delve.play("house_rules", toml=toml)


def test_a_file_as_notepad_saves_it_is_the_same(delve):
    delve.play("house_rules", toml="\ufeff[gear.Chalk]\r\nprice = 1\r\n")
    assert content_of(delve.state).gear["chalk"].price == 1


def test_the_manuals_examples_are_valid():
    page = (ROOT / "docs/house-rules.md").read_text()
    examples = re.findall(r"```toml\n# (\w+)\n(.*?)```", page, re.DOTALL)
    assert len(examples) == page.count("```toml") > 0
    for preset, toml in examples:
        events = Delve(PRESETS[preset]).play("house_rules", toml=toml)
        assert events[1].summary or events[2].summary


def test_an_option_can_change_in_mid_campaign(delve):
    delve.knight()
    delve.play("set_option", name="zero_hp", value="dead")
    delve.play("harm", [], target="Mira", amount=12)
    assert delve["Mira"].dead
    for name, value, message in (
        ("zero_hp", "live", "one of save, dead"),
        ("pool_armour", "sheet", "stonehell has"),
    ):
        with pytest.raises(Invalid, match=message):
            delve.play("set_option", name=name, value=value)


def test_a_condition_on_the_party_affects_its_members(delve):
    delve.play(
        "house_rules", toml='conditions.gas = { damage = 2, each = "dungeon", burden = true }'
    )
    delve.knight()
    delve.play("add_condition", target="party", name="gas")
    delve.play("take_turn", [3], kind="dungeon")
    delve.play("end_turn")
    assert (delve["Mira"].hp, delve.play("check", [1, 2], ability="str")[-1].natural) == (10, 2)


def test_a_field_can_be_unset(delve):
    delve.play("house_rules", toml="weapons.dagger.price = false")
    assert content_of(delve.state).weapons["dagger"].price is None
