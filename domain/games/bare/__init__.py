"""A bare table, for any other game: the hazard die, maps, free rolls and tracks."""
