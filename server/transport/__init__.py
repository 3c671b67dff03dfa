"""Frames on a websocket: reading, checking and sending them."""
