"""Projections that are kept current, by working out again only what read a changed value."""
