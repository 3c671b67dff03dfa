"""The referee turns a miss into a hit, or a hit into a miss, in any game."""
