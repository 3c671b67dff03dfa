"""Takes the dead, the fled and the absent out of melee, however they came to be so."""

from msgspec import UNSET

from rollbook.domain.core.combat.melee import POSITION
from rollbook.domain.core.lookup import living_foes, members
from rollbook.domain.kernel.changes import Change, Changes
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.mechanic import Mechanic
from rollbook.domain.kernel.play import Play
from rollbook.domain.state import State


class MeleeThinned(Event, tag="melee_thinned", frozen=True):
    """Whoever is out of the fight leaves the melee."""

    group: str
    melee: dict[str, tuple[str, ...]]
    """The foes that are left to each character who has lost any."""

    def reduce(self, state: State) -> Changes:
        for character, foes in self.melee.items():
            yield Change((*state.combat.fights[self.group].path, "melee", character), foes or UNSET)

    def sentence(self) -> str:
        return "Whoever is out of the fight is out of the melee."

    def is_detail(self) -> bool:
        return True


def _thin(play: Play, before: State) -> None:
    for group, fight in play.state.combat.fights.items():
        present = {
            each.id for each in (*members(play.state, group), *living_foes(play.state, group))
        }
        changed = {}
        for character, foes in fight.melee.items():
            left = tuple(foe for foe in foes if foe in present) if character in present else ()
            if left != foes:
                changed[character] = left
        if changed:
            play.emit(MeleeThinned(group, changed, rule=POSITION))


LEAVING_MELEE = Mechanic(name="leaving melee", events=(MeleeThinned,), on_move_end=_thin)
