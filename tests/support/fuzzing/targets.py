"""Each target is a context manager that gives its seeds and its check."""

from support.fuzzing.frames import frames
from support.fuzzing.offline import content, dice, exports, house_rules, pdfs, workbooks

TARGETS = {
    each.__name__: each for each in (frames, dice, exports, content, house_rules, workbooks, pdfs)
}
HANG_SECONDS = 20
