"""Each target is a context manager that gives its seeds and its check."""

from support.fuzzing.frames import frames
from support.fuzzing.offline import content, dice, exports, workbooks

TARGETS = {each.__name__: each for each in (frames, dice, exports, content, workbooks)}
HANG_SECONDS = 20
