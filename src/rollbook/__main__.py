"""`python -m rollbook`, for where the command is not on PATH."""

from rollbook.cli import main

main()
