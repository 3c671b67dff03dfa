"""Every catalogued rule, option and worked example is accounted for."""

import ast
import json
import re
import subprocess
import sys

import pytest

from rollbook.domain.games import PRESETS, REGISTRY
from support.processes import ROOT

_CATALOGUE = {
    "core": (
        "dice round advantage physical ruling override monster position session items "
        "party follower sheet table"
    ),
    "hazard": (
        "turn die time haven wilderness dungeon combat shortage disaster locality "
        "encounter harm fatigue expire free_turn full_recovery ignore upkeep day_night "
        "lost initiative slots move condition"
    ),
    "check": "ability degree graded three_tier 2d6 difficulty armour save reaction",
    "magic": (
        "known retain refresh bonus outcome cast.target cast.check decline confirm "
        "missile catalyst charm compel summon specialty ward flame fireball "
        "flaming_weapon"
    ),
    "stonehell": (
        "playbook bonus weapon_limit attack attack_bonus armour shield hp zero_hp slots "
        "minions advance two_handed dual crit strong parry sneak concealed blunt "
        "missile enchant essence soul_link bleeding poison"
    ),
    "defence": (
        "procedure damage rating fight_off block dodge stamina recover intercede other none classic"
    ),
    "mettle": (
        "boxes location armour burden damage peril death bleeding fracture sprain grit recover"
    ),
    "scavenge": "move yield property slots alt",
    "pool": (
        "check create scores attribute_dice derived gold skills domains sample "
        "kin.human kin.elf kin.dwarf kin.halfling kin.half_orc kin.half_elf kin.gnome "
        "class multiclass fighter might weapon_master skirmisher brutality second_wind "
        "equipment slots ac armour initiative round attack damage crit opportunity "
        "morale down wound wound.crit wound.down wound.total heal"
    ),
    "rows": (
        "spawn geometry damage turn attack shift death initiative extra headshot doubles back d66"
    ),
    "bx": (
        "morale check armour weapons gear creation modifiers ac attack save hp healing xp level "
        "load doors monster surprise initiative reaction retainers conditions spell_book cast "
        "memorise turning thief backstab classic_turn wandering resting"
    ),
    "odd": "create save attack damage critical rest initiative",
    "preset": (
        "stonehell hexagram pool odd stonehell.rows hexagram.rows pool.rows odd.rows "
        "stonehell.hazard hexagram.hazard pool.hazard odd.hazard"
    ),
}
CATALOGUE = {f"{module}.{name}" for module, names in _CATALOGUE.items() for name in names.split()}
_NEVER_CITED = (
    "check.degree core.advantage core.physical core.round defence.rating hazard.die "
    "magic.bonus magic.cast.check mettle.armour mettle.boxes mettle.burden mettle.location "
    "pool.ac pool.attribute_dice pool.class pool.domains pool.equipment pool.gold pool.sample "
    "pool.scores pool.slots pool.weapon_master pool.wound preset.hexagram.hazard "
    "preset.hexagram.rows preset.odd preset.odd.hazard preset.odd.rows preset.pool "
    "preset.pool.hazard preset.pool.rows preset.stonehell preset.stonehell.hazard "
    "preset.stonehell.rows rows.back rows.d66 rows.doubles rows.extra rows.initiative rows.turn "
    "scavenge.slots stonehell.armour stonehell.attack_bonus stonehell.blunt stonehell.bonus "
    "stonehell.shield stonehell.slots stonehell.weapon_limit "
)
NEVER_CITED = set(_NEVER_CITED.split())
"""These shape a number in an event that cites another rule, so only a mark can show them."""

CATALOGUED_OPTIONS = {
    "check_style": ["roll_under", "graded"],
    "crit_fail": ["natural", "margin"],
    "graded_attack": ["armour", "outcome"],
    "free_turn": ["extra_turn", "no_cost"],
    "combat_order": ["hazard", "initiative"],
    "cast_method": ["retention", "target", "check"],
    "attack_bonus": ["enchant", "level"],
    "zero_hp": ["save", "dead"],
    "defence_mode": ["active", "classic"],
    "peril_trigger": ["overflow", "last_box"],
    "messy_death": ["dead", "dying"],
    "scavenge_method": ["check", "flat", "d6", "2d6", "off"],
    "pool_scores": ["4d6_drop_lowest", "3d6"],
    "pool_skills": ["skills", "domains"],
    "pool_initiative": ["once", "each_round"],
    "pool_armour": ["sheet", "formula"],
    "pool_low_level": ["min_one", "strict"],
    "row_damage": ["front", "best_fit"],
    "row_turn": ["carry", "random", "referee"],
}
CASES = {*(f"T{number}" for number in range(1, 63)), *(f"B{number}" for number in range(1, 91))}


@pytest.fixture(scope="module")
def nodes():
    files = (ROOT / "tests").rglob("test_*.py")
    return [node for file in files for node in ast.walk(ast.parse(file.read_text()))]


def words_in_marks(nodes, mark):
    calls = (node for node in nodes if isinstance(node, ast.Call))
    marks = (call for call in calls if ast.unparse(call.func) in (mark, f"pytest.mark.{mark}"))
    constants = (
        node for call in marks for node in ast.walk(call) if isinstance(node, ast.Constant)
    )
    return {node.value for node in constants if isinstance(node.value, str)}


def test_every_catalogued_rule_can_be_shown_and_every_other_is_marked_as_ours():
    assert REGISTRY.rules.keys() >= CATALOGUE
    assert {REGISTRY.rules[id].source for id in REGISTRY.rules.keys() - CATALOGUE} == {"glue"}


def test_every_catalogued_rule_has_a_test_whose_play_cites_it(tmp_path):
    file = tmp_path / "citations.json"
    command = ["pytest", "-qm", "rules", "-p", "support.citations", f"--citations={file}"]
    subprocess.run([sys.executable, "-m", *command, "tests/domain"], cwd=ROOT)
    tests = json.loads(file.read_text())
    marked, cited = (
        {(name, rule) for name, test in tests.items() for rule in test[kind]}
        for kind in ("marked", "cited")
    )
    assert CATALOGUE <= {rule for _, rule in marked} <= REGISTRY.rules.keys()
    assert {(name, rule) for name, rule in marked - cited if rule not in NEVER_CITED} == set()
    assert {rule for _, rule in cited} & NEVER_CITED == set()


def test_every_worked_example_is_a_test_that_carries_its_id(nodes):
    names = (node.name for node in nodes if isinstance(node, ast.FunctionDef))
    named = {word.upper() for name in names if name.startswith("test_") for word in name.split("_")}
    listed = words_in_marks(nodes, "parametrize")
    assert CASES - named - listed == set()


def test_every_catalogued_option_is_in_some_preset_with_its_default_first():
    offered = {option.name for preset in PRESETS.values() for option in preset.options}
    # Later values are for games that the sources' own do not fit.
    assert {
        name: list(REGISTRY.options[name].values)[: len(values)]
        for name, values in CATALOGUED_OPTIONS.items()
        if name in offered
    } == CATALOGUED_OPTIONS


def test_the_source_cites_no_rule_that_cannot_be_shown():
    """Events take their ids from the definitions; this finds the few that are written out."""
    modules = "|".join(_CATALOGUE)
    files = [*(ROOT / "domain").rglob("*.py"), *(ROOT / "projections").rglob("*.py")]
    lines = (line for file in files for line in file.read_text().splitlines())
    cited = {id for line in lines for id in re.findall(rf'"((?:{modules})\.[a-z0-9_.]+)"', line)}
    assert cited - REGISTRY.rules.keys() - REGISTRY.steps.keys() == set()
