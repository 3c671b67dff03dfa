from rollbook.domain.maps.drafting import AreaAdded
from rollbook.domain.state import Area
from rollbook.projections.visibility import PUBLIC, REFEREE, Viewer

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
