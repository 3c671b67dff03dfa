from rollbook.domain.mechanics.maps.drafting import AreaAdded
from rollbook.domain.state import Area
from rollbook.projections.visibility import PUBLIC, REFEREE, Folds, Viewer

P1, P2 = Viewer("player", "p1"), Viewer("player", "p2")


def test_seats_share_the_public_fold_although_they_whisper_and_roll_in_secret(delve):
    delve.play("say", by="p1", text="Psst", to=["p2"])
    delve.play("roll", by="p1", dice="d6", hidden=True)
    assert delve.folds.of(P1) is delve.folds.of(P2) is delve.folds.of(PUBLIC)


def test_a_secret_that_changes_state_gives_its_audience_a_fold_that_keeps_up(delve):
    delve.append(AreaAdded(Area(id="a", name="Vault"), rule="core.table", audience=("p1",)))
    delve.knight()
    views = [delve.folds.of(viewer) for viewer in (REFEREE, P1, P2, PUBLIC)]
    assert [len(view.dungeon.areas) for view in views] == [1, 1, 0, 0]
    assert [len(view.characters) for view in views] == [1, 1, 1, 1]


def show_vault_to_p1(delve):
    return delve.append(AreaAdded(Area(id="a", name="Vault"), rule="core.table", audience=("p1",)))


def test_a_replay_keeps_a_seats_own_fold_up_with_public_events(delve):
    show_vault_to_p1(delve)
    delve.knight()
    replayed = Folds()
    replayed.replay(delve.log)
    assert replayed == delve.folds


def test_a_copy_is_folded_without_touching_the_original(delve):
    before = Folds()
    before.replay(delve.log)
    before.copy().apply(show_vault_to_p1(delve))
    assert before.seats == {}


def test_each_fold_is_told_only_of_its_own_changes(delve):
    folds = delve.folds.copy()
    effects = folds.apply(show_vault_to_p1(delve))
    named = [None, ("p1",), ("p2",), ()]
    assert [len(effects.in_fold(fold)) for fold in named] == [0, 1, 0, 1]
