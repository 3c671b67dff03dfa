"""Plays a fight many times over by the real rules. None of it is public API."""
