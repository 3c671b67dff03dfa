"""`rollbook`, with repeatable dice secrets, so that a seeded game is the same game every time."""

import os
import random

from rollbook.cli import main

os.urandom = random.Random(os.environ["ROLLBOOK_SEED"]).randbytes
main()
