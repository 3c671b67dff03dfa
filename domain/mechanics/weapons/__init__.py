"""Stonehell's weapon options: styles of attack, and parrying."""
