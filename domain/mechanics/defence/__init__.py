"""Active defence: foes never roll to hit, and the player chooses how to meet the blow."""
