"""A game after Into the Odd: three scores, and attacks that always hit."""
