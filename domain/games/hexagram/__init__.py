"""Hexagram: mettle, graded rolls and catastrophe magic."""
