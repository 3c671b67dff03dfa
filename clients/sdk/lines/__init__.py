"""Reads a typed line, such as `attack ghoul`, against the moves on offer."""
