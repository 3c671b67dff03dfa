"""The seven classes, and what scores give."""

from fractions import Fraction

import pytest

from rollbook.domain.core.party.creation import SheetQueried
from rollbook.domain.errors import Invalid, Refused
from rollbook.domain.games import BX
from support.bx import next_round, table, told
from support.bx_figures import LEVELS, SAVES, SCORES
from support.delve import Delve

rules = pytest.mark.rules
WEAPONS = {
    *("battle axe", "club", "crossbow", "dagger", "hand axe", "javelin", "lance", "long bow"),
    *("mace", "polearm", "short bow", "short sword", "silver dagger", "sling", "spear", "staff"),
    *("sword", "two-handed sword", "war hammer"),
}
ARMOUR = {"leather", "chain", "plate", "shield"}
SHORT = WEAPONS - {"long bow", "two-handed sword"}
ALLOWED = {
    "cleric": {"club", "mace", "sling", "staff", "war hammer"} | ARMOUR,
    "dwarf": SHORT | ARMOUR,
    "elf": WEAPONS | ARMOUR,
    "fighter": WEAPONS | ARMOUR,
    "halfling": SHORT | ARMOUR,
    "magic-user": {"dagger", "silver dagger"},
    "thief": WEAPONS | {"leather"},
}


def hits(delve, face):
    next_round(delve)
    return " hits " in told(delve.play("attack", [face], roll_rest=True, by="p1"))


def saves(delve, against, face, **more):
    return "succeeds" in told(delve.play("save", [face], by="p1", against=against, **more))


@rules("bx.level", "bx.save", "bx.attack")
@pytest.mark.parametrize("playbook", LEVELS)
def test_a_class_is_played_through_every_level(playbook):
    weapon, die = "mace" if playbook == "cleric" else "dagger", int(LEVELS[playbook][0][1][2:])
    delve = table(playbook, weapon, hp=die)
    for level, (xp, hit_dice, bonus, targets) in enumerate(LEVELS[playbook], 1):
        dice, _, late = hit_dice.partition("+")
        if level > 1:
            delve.play("award_xp", amount=xp - 1 - delve["Ash"].xp)
            with pytest.raises(Refused, match=f"takes {xp:,} XP"):
                delve.play("level_up", by="p1")
            delve.play("award_xp", amount=1)
            delve.play("level_up", [] if late else [die], by="p1")
        assert delve["Ash"].level == level
        assert delve["Ash"].max_hp == int(dice.split("d")[0]) * die + int(late or 0)
        for against, target in zip(SAVES, targets, strict=True):
            assert (saves(delve, against, target), saves(delve, against, target - 1)) == (1, 0)
        delve.foe(ac=15)
        assert (hits(delve, 15 - bonus), hits(delve, 14 - bonus)) == (True, False)
        delve.play("end_fight")
    delve.play("award_xp", amount=5_000_000)
    with pytest.raises(Refused, match="no higher"):
        delve.play("level_up", by="p1")


@rules("bx.modifiers", "bx.doors", "bx.ac", "bx.retainers", "bx.reaction")
@pytest.mark.parametrize("row", SCORES, ids=lambda row: str(row[0][0]))
def test_what_each_score_gives(row):
    scores, plus, doors, languages, reactions, retainers, loyalty, _ = row
    for score in scores:
        delve = table("fighter", "sword", "sling", **dict.fromkeys(BX.abilities, score))
        assert delve.line("Ash", "AC").value == str(10 + plus)
        assert delve.line("Ash", "INT").note == (f"+{languages}" if languages else "")
        assert delve.odds("save", by="p1", against="spells")["saves"] == Fraction(5 + plus, 20)
        assert delve.odds("save", by="p1", against="death")["saves"] == Fraction(9, 20)
        assert f"{7 + reactions}: they are" in told(delve.play("reaction", [3, 4], by="p1"))

        delve.play("award_xp", amount=2_500)
        delve.play("level_up", [5], by="p1")
        assert delve["Ash"].max_hp == 20 + 5 + plus

        areas = [{"id": 1, "name": "Hall"}, {"id": 2, "name": "Cell"}]
        door = {"from": 1, "to": 2, "kind": "stuck", "name": "oak door"}
        delve.play("load_material", material={"name": "Gaol", "areas": areas, "passages": [door]})
        delve.play("place_party", area="Hall")
        delve.play("open_door", passage="oak door")
        delve.play("take_turn", [3], kind="dungeon")
        assert delve.odds("force", by="p1", passage="oak door")["it opens"] == Fraction(doors, 6)
        assert "gets the oak door" in told(
            delve.play("force", [doors], by="p1", passage="oak door")
        )

        delve.foe(ac=12)
        for weapon, damage in (("sword", 4 + plus), ("sling", 4)):
            next_round(delve)
            if weapon == "sling":
                delve.play("equip", by="p1", item="sling")
            before = delve["Ogre"].hp
            delve.play("attack", [12 - plus, 4], by="p1", weapon=weapon)
            assert before - delve["Ogre"].hp == damage
            next_round(delve)
            assert "misses" in told(delve.play("attack", [11 - plus], by="p1", weapon=weapon))

        for _ in range(retainers):
            delve.play("hire", [3], leader="Ash", kind="porter")
        assert delve["Porter"].follower.morale == loyalty
        with pytest.raises(Refused, match=f"limits their retainers to {retainers}"):
            delve.play("hire", leader="Ash", kind="porter")


def xp_from_1000(playbook, **scores):
    delve = table(playbook, **scores)
    delve.play("award_xp", amount=1_000)
    return delve["Ash"].xp


@rules("bx.xp")
@pytest.mark.parametrize(
    ("playbook", "prime"),
    {
        "cleric": "wis",
        "dwarf": "str",
        "fighter": "str",
        "magic-user": "int",
        "thief": "dex",
    }.items(),
)
def test_a_prime_score_changes_xp(playbook, prime):
    for scores, *_, percent in SCORES:
        for score in (scores[0], scores[-1]):
            assert xp_from_1000(playbook, **{prime: score}) == 1_000 + 10 * percent


def test_elves_and_halflings_have_two_prime_scores():
    elves = {(16, 13): 1100, (15, 18): 1050, (13, 13): 1050, (18, 12): 1000, (12, 18): 1000}
    assert {(i, s): xp_from_1000("elf", int=i, str=s) for i, s in elves} == elves
    small = {(13, 13): 1100, (13, 12): 1050, (12, 13): 1050, (12, 12): 1000, (9, 3): 1000}
    assert {(d, s): xp_from_1000("halfling", dex=d, str=s) for d, s in small} == small


@rules("core.barred")
@pytest.mark.parametrize("playbook", ALLOWED)
def test_a_class_takes_up_only_its_own_arms(playbook):
    delve, taken = table(playbook), set()
    for item in sorted(WEAPONS | ARMOUR):
        delve.play("grant", to="Ash", items=[item])
        try:
            if not any(each.held and each.name == item for each in delve["Ash"].items.values()):
                delve.play("equip", by="p1", item=item, swap=True)
            taken.add(item)
        except Refused as refusal:
            assert refusal.message == f"No {playbook} may use the {item}"
    assert taken == ALLOWED[playbook]


def create(delve, scores, *more, **args):
    faces = [face for score in scores for face in (score // 3, (score + 1) // 3, (score + 2) // 3)]
    return delve.play("create_character", [*faces, *more], by="p1", name="Ash", **args)


@rules("bx.creation")
@pytest.mark.parametrize("gold", [1, 3, 6])
@pytest.mark.parametrize("playbook", ALLOWED)
def test_a_ready_kit_is_paid_for_and_fit_to_go_down_with(playbook, gold):
    delve = Delve(BX)
    create(delve, [10, 10, 13, 10, 10, 10], 4, gold, gold, gold, playbook=playbook)
    ash = delve["Ash"]
    held = {item.name for item in ash.items.values() if item.held}
    assert (ash.level, ash.xp, ash.hp) == (1, 0, 5)
    assert held & WEAPONS and held <= ALLOWED[playbook]
    assert {"torches", "rations"} <= ash.items.keys()
    assert len(ash.items.keys() & ARMOUR - {"shield"}) <= 1
    assert 0 <= ash.coins < gold * 30


def test_a_fighter_with_90_gp_buys_plate_and_a_shield_or_keeps_the_gold():
    delve = Delve(BX)
    create(delve, [10, 10, 3, 10, 10, 10], 2, 3, 3, 3, playbook="Fighter")
    assert (delve["Ash"].coins, delve.line("Ash", "AC").value, delve["Ash"].hp) == (4, "17", 1)
    delve = Delve(BX)
    create(delve, [10] * 6, 2, 3, 3, 3, playbook="Magic User", kit="gold")
    assert (delve["Ash"].coins, delve["Ash"].items) == (90, {})


@pytest.mark.parametrize(
    ("low", "closed"), [("con", {"dwarf", "halfling"}), ("dex", {"halfling"}), ("int", {"elf"})]
)
def test_scores_rolled_first_allow_only_some_classes(low, closed):
    delve = Delve(BX)
    create(delve, [8 if each == low else 9 for each in BX.abilities])
    assert ALLOWED.keys() - set(delve.options()) == closed
    with pytest.raises(Invalid):
        delve.answer(min(closed), by="p1")
    delve.answer("fighter", [7, 1, 1, 1])
    assert (delve["Ash"].owner, delve["Ash"].scores[low]) == ("p1", 8)


def test_a_class_chosen_first_raises_a_score_to_its_least():
    delve = Delve(BX)
    create(delve, [3] * 6, 4, 1, 1, 1, playbook="halfling")
    assert list(delve["Ash"].scores.values()).count(3) == 4
    assert (delve["Ash"].score("dex"), delve["Ash"].score("con")) == (9, 9)
    with pytest.raises(Invalid, match="must be one of fighter, cleric"):
        delve.play("create_character", name="Bo", playbook="paladin")


def test_a_paper_character_needs_only_a_class_a_level_and_scores():
    delve = table("magic user", "dagger", level=3, hp=None, con=13, dex=16)
    ash = delve["Ash"]
    assert (ash.playbook, ash.xp, ash.max_hp) == ("Magic-user", 5_000, 10)
    assert [delve.line("Ash", each).value for each in ("AC", "Attack")] == ["12", "+0"]
    assert not any(isinstance(each, SheetQueried) for each in delve.log)


def test_what_a_paper_sheet_stretches_is_noted_and_a_barred_weapon_needs_the_referee():
    delve = table("dwarf", "long bow", level=13, hp=200, con=8)
    assert [each.warning for each in delve.log if isinstance(each, SheetQueried)] == [
        "every dwarf needs CON 9",
        "no dwarf rises above level 12",
        "their hit dice cannot give more than 75 hit points",
        "no dwarf may use the long bow",
    ]
    delve.foe()
    next_round(delve)
    with pytest.raises(Refused, match="No dwarf may use"):
        delve.play("attack", by="p1")
    assert "misses" in told(delve.play("attack", [1], character="Ash", override="A tall dwarf"))


def test_house_rules_change_a_class_add_one_and_change_a_chart():
    delve = Delve(BX)
    toml = """
        playbooks.Magic-user.only_weapons = ["dagger", "staff"]
        playbooks.Magic-user.saves.1 = [10, 10, 10, 10, 10]
        playbooks.Gnome = { hit_die = 4, xp = [0, 100], attack = { 1 = 0, 2 = 3 } }
        charts."armour class".steps.10 = 1
    """
    delve.play("house_rules", toml=toml)
    delve.sheet("Ash", playbook="magic-user")
    delve.play("grant", to="Ash", items=["staff"])
    delve.sheet("Bo", playbook="gnome", level=2, by="p2")
    assert saves(delve, "breath", 10)
    assert "not for" not in delve.line("Ash", "staff").note
    assert (delve["Bo"].xp, delve.line("Bo", "Attack").value) == (100, "+3")
    assert delve.line("Bo", "AC").value == "11"


@pytest.mark.parametrize(
    ("toml", "fault"),
    [
        ("playbooks.Thief.xp = [0, 5, 5]", "rise with each level"),
        ("playbooks.Thief.saves.1 = [1, 2]", "saves"),
        ('playbooks.Thief.barred_weapons = ["blaster"]', "no weapon 'blaster'"),
        ("charts.melee = false", "cannot be removed"),
        ("charts.mele.steps.3 = 1", "no rule reads it"),
    ],
)
def test_house_rules_that_cannot_work_are_refused(toml, fault):
    with pytest.raises(Invalid, match=fault):
        Delve(BX).play("house_rules", toml=toml)
