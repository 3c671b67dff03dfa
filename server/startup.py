"""Why the server could not start."""


class CannotStart(Exception):
    """The message tells the person at the terminal what to do."""
