"""Readers of monsters."""
