"""The party: who joins it, how it splits, and how its time passes."""
