"""Spells that are memorised in slots, and gone once they are cast."""
