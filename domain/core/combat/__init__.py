"""Fights: rounds, attacks, melee and morale."""
