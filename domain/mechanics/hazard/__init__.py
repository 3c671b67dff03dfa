"""The Hazard System: one d6 a turn keeps track of time and danger."""
