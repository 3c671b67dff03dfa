"""The d6 pool game: roll a handful of dice, and count those that show 4 or more."""
