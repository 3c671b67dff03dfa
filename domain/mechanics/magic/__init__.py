"""Spells: knowing them, casting them, and what they do."""
