"""Readers for the files that referees bring. docs/importing.md lists the formats.

`formats.read` chooses a reader. `uploads.preview` runs it in the sandbox, which is the way to read
anything that comes from a user.
"""
