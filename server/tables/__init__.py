"""A table in a gateway's memory: its state, its log, and who is connected to it."""
