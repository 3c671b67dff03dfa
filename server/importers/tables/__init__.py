"""Readers of random tables."""
