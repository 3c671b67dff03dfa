"""Mettle: boxes on each part of the body, in place of hit points."""
