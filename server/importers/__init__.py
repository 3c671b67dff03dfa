"""Readers for the files that referees bring. docs/importing.md lists the formats.

`formats.read` chooses a reader. `apart.preview` runs it in a process of its own, as anything that
comes from a user must be.
"""
