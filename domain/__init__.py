"""The game: dice, the hash chain, events, state and rules. No I/O, clock or randomness."""
