"""Why the server could not start."""


class CannotStart(Exception):
    """The server cannot start. The message tells the person at the terminal what to do."""
