"""Monsters read off a row of six-sided dice."""
