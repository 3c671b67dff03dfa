"""Two sides each roll a die, and the higher wins."""

from dataclasses import dataclass

from rollbook.domain.kernel.face_readers import FaceReader, Faces
from rollbook.domain.kernel.play import Play
from rollbook.domain.state import Dice


@dataclass(frozen=True)
class _Rival(FaceReader):
    rehearsed = 1

    def __call__(self, faces: Faces) -> int:
        return faces[0]


def roll_off(play: Play, sides: int, ours: str, theirs: str) -> tuple[int, int]:
    """Roll a die for each of two purposes. A rule may repeat it until there is no tie."""
    return play.roll_die(sides, ours), play.roll(Dice(1, sides), theirs, _Rival())
