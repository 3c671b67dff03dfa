"""The people at the table: seats, talk, game sessions and settings."""
