"""The gateway and its store."""
