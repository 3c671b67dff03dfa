"""Dice notation: reading what people type, and rolling it with any source of faces."""
