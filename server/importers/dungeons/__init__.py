"""Readers of dungeons."""
