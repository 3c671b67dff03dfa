"""Simulated fights: their shares, their tactics, and what the report owns up to."""

import json

import pytest

from rollbook.domain.errors import Rejection
from rollbook.projections.exports import read_export
from rollbook.projections.progress import unwatched
from rollbook.simulation import cores
from rollbook.simulation.files import read_variants
from rollbook.simulation.recording import export_of
from rollbook.simulation.tally import wilson
from support.exact_fights import FIGHTS, ODD, TENS


def scenario(text, *vary):
    [variant] = read_variants(text, vary, read=None)
    return variant.scenario


def report(text, *vary, runs=20):
    fight = scenario(text, *vary)
    return fight.report(1, fight.tally(1, range(1, runs + 1)))


def events(text, vary, runs=4):
    """Those of a few runs, as their logs have them."""
    exports = (b"".join(export_of(scenario(text, *vary), 1, run)) for run in range(runs))
    return [row.event for each in exports for row in read_export(each).rows]


def moves(text, *vary, runs=4):
    declared = (each for each in events(text, vary, runs) if each["type"] == "declared")
    return [(each["move"], each["args"]) for each in declared]


def steps(text, *vary):
    return {each["prompt"]["step"] for each in events(text, vary) if each["type"] == "asked"}


def fight(preset, sheet, foes='monster = "Brute", hp = 20, damage = "1d4"', more=""):
    return f"""
        preset = "{preset}"
        party = [{{ name = "Mira", hp = 30, scores = {{ {TENS} }}, {sheet} }}, {more}]
        foes = [{{ {foes} }}]
    """


def spells_cast(text, *vary):
    return [args["spell"] for move, args in moves(text, *vary) if move == "cast"]


@pytest.mark.parametrize("preset", FIGHTS)
def test_shares_agree_with_exact_chances(preset):
    text, exact = FIGHTS[preset]
    intervals = report(text, runs=500).intervals
    for name, truth in exact().items():
        low, high = intervals[name]
        assert low <= truth <= high, name


def test_wilsons_interval_is_the_published_one():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe, 1998.
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_a_seed_gives_the_same_tally_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr(cores, "WORTH_SHARING_SECONDS", 0)
    fights = [scenario(ODD), scenario(ODD, "count=2")]

    def tallies(seed, count):
        return cores.tally_all(fights, seed, 110, cores=count, prepare=tuple, progress=unwatched)

    assert tallies(7, 2) == tallies(7, 1) != tallies(8, 1)


@pytest.mark.parametrize(
    ("preset", "playbook", "vary"),
    [
        ("stonehell", "pyromancer", "harm_model=mettle"),
        ("stonehell", "summoner", "row_turn=referee"),
        ("hexagram", "sorcerer", "messy_death=dying"),
        ("pool", "fighter", "combat_order=hazard"),
        ("odd", "mudlark", "check_style=graded"),
        ("bx", "elf", "cast_method=target"),
    ],
)
def test_every_preset_fights_to_an_end(preset, playbook, vary):
    text = f"""
        preset = "{preset}"
        party = [{{ name = "A" }}, {{ name = "B" }}]
        foes = [{{ monster = "Cutthroat" }}, {{ monster = "Zombie (3)", count = 2 }}]
    """
    found = report(text, vary, f"party.playbook={playbook}", runs=30)
    assert 0 < found.party_wins == pytest.approx(1 - found.wipe)
    assert 0 < found.any_death >= max(each.dies for each in found.characters) >= found.wipe


WIZARD = 'playbook = "magic-user", level = 5, items = ["dagger"], spells = ["Sleep", "%s"]'


def test_a_caster_picks_the_spell_that_suits_the_foes():
    crowd = fight("bx", WIZARD % "Magic Missile", 'monster = "Cutthroat", count = 4')
    assert spells_cast(crowd)[0] == "Sleep"
    assert set(spells_cast(crowd, "foes.monster=Bone Sentry")) == {"Magic Missile"}
    assert spells_cast(crowd, "spells=save") == []


def test_a_blast_takes_in_every_foe_and_no_friend():
    text = fight("bx", WIZARD % "Fire Ball", 'monster = "Bone Sentry", count = 3')
    assert {len(args["targets"]) for move, args in moves(text) if move == "cast"} == {3}


def test_a_cleric_turns_only_the_undead_and_heals_only_the_hurt():
    cleric = 'playbook = "cleric", level = 2, items = ["mace", "holy symbol"]'
    text = fight("bx", cleric + ', spells = ["Cure Light Wounds"]', 'monster = "Cellar Rat"')
    assert not {"turn_undead", "cast"} & dict(moves(text)).keys()
    assert "turn_undead" in dict(moves(text, "foes.monster=Bone Sentry"))
    assert spells_cast(text, "party.max_hp=100") == ["Cure Light Wounds"] * 4
    assert spells_cast(text, "party.max_hp=100", "healing=save") == []


def test_a_pyromancer_conjures_a_flame_before_a_fireball():
    text = fight("stonehell", 'level = 3, spells = ["Fireball"]')
    made = [move for move, _ in moves(text, runs=1)]
    assert made.index("conjure_flame") < made.index("cast")


@pytest.mark.parametrize("defence", ["dodge", "block", "fight_off", "none"])
def test_defenders_do_as_the_tactics_say(defence):
    text = fight("stonehell", 'items = ["short sword", "shield"]')
    chosen = {
        args["option"] for move, args in moves(text, f"defence={defence}") if move == "answer"
    }
    # Whoever is out of stamina fights off.
    assert (chosen & {"dodge", "block", "fight_off", "none"}) - {"fight_off"} <= {defence} <= chosen


@pytest.mark.parametrize(("damage", "best"), [("1d4", "fight_off"), ("4d6", "block")])
def test_the_best_defence_depends_on_the_blow(damage, best):
    made = moves(fight("stonehell", 'items = ["short sword", "shield"]'), f"foes.damage={damage}")
    options = (args["option"] for move, args in made if move == "answer")
    assert next(each for each in options if each in ("dodge", "block", "fight_off")) == best


def test_foes_gang_up_on_the_weakest_if_told_to():
    weakling = f'{{ name = "Wick", hp = 9, scores = {{ {TENS} }}, items = ["dagger"] }}'
    text = fight("bx", 'items = ["sword"]', 'monster = "Rat", hp = 1, count = 4', weakling)
    text += 'tactics.foes = "weakest"'
    mira, wick = report(text, "party.1.hp=10", "foes.damage=1d2+8").characters
    assert mira.dies < wick.dies


def test_foes_flee_only_if_their_morale_is_tested():
    text = fight("bx", 'items = ["sword"]', 'monster = "Rat", hp = 1, count = 5, morale = 2')
    assert "morale.broken" in steps(text) - steps(text, "morale=ignore")


def test_a_fight_that_nobody_can_win_is_undecided():
    found = report(ODD, "foes.protection=50", "foes.damage=1d1-1", runs=2)
    assert (found.undecided, found.party_wins, found.wipe, found.rounds) == (1, 0, 0, 100)


def test_the_report_names_what_it_left_out():
    ghoul = 'monster = "Ghoul: AC 6, HD 2*, #AT 3, D 1d3 + paralysis, ML 9"'
    left_out = report(fight("bx", WIZARD % "Knock", ghoul), runs=2).left_out
    assert "Ghoul, for the referee to judge: paralysis." in left_out
    assert "Knock is never cast: the referee would have to judge its use." in left_out
    assert "Bare hands deal 1d2." in report(fight("bx", "level = 1"), runs=2).left_out


def test_house_rules_are_the_same_as_a_table_as_text_or_as_a_file():
    rules = 'weapons.dagger.damage = "d12"'
    forms = (f"house_rules.{rules}", f"house_rules = {json.dumps(rules)}", 'house_rules = "a.toml"')
    variants = [read_variants(ODD + each, [], {"a.toml": rules}.get)[0] for each in forms]
    table, text, file = (each.scenario.tally(1, range(20)) for each in variants)
    assert table == text == file != scenario(ODD).tally(1, range(20))


def test_house_rules_about_peril_and_harm_decide_who_dies():
    def deaths(rules):
        text = f"""
            preset = "hexagram"
            party = [{{ name = "A", playbook = "warrior" }}]
            foes = [{{ monster = "Cutthroat" }}]
            house_rules = '{rules}'
        """
        return report(text).any_death

    assert deaths('mettle.peril = ["sprain"]') < deaths("") < deaths('mettle.peril = ["death"]')
    poison = 'tracks.gas = {max = 1, each.combat = 1, full = {text = "Gas", harm = 99}}'
    assert report(f"{ODD}house_rules.{poison}").wipe == 1


def test_the_report_calls_a_house_move_by_its_label():
    move = 'house_rules.moves.pray = {label = "Call on Ys", outcomes = "Silence"}'
    assert "Nobody makes the move “Call on Ys”." in report(ODD + move, runs=1).left_out


def test_one_sheet_serves_for_hit_points_and_mettle():
    assert report(ODD, "harm_model=mettle").lengths != report(ODD, "harm_model=hit_points").lengths


@pytest.mark.parametrize(
    ("text", "vary", "message"),
    [
        ("preset = ", (), "not TOML"),
        ("", (), "must give its preset"),
        (ODD + "foe = 1", (), "no use for 'foe'"),
        (ODD, ("preset=gurps",), "no preset 'gurps'"),
        (ODD, ("preset=bare",), "no rules for attacks"),
        (ODD, ("count=0",), "foes.1: .*[Cc]ount"),
        (ODD, ("party.1.hp=many",), "party.1: "),
        (ODD, ("foes.3.count=2",), "cannot find 'foes.3.count'"),
        (ODD, ("defence=run",), "must be one of best, dodge"),
        (ODD, ("colour=red",), "colour"),
        (ODD, ("count",), "takes a key and its values"),
        (ODD, ("count=1,2,3,4", "foes.hp=1,2,3,4"), "16 variants"),
        (ODD, ("foes.attitude=friendly",), "None of the foes is hostile"),
        (ODD + "house_rules.weapons.dagger.damage = 'much'", (), "weapons.dagger.damage"),
        ('preset = "odd"\nparty = ["Tam"]\nfoes = [{}]', (), "party.1: Expected a table, got text"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, vary, message):
    with pytest.raises(Rejection, match=message):
        report(text, *vary, runs=1)
