"""The gateway: its websocket and HTTP routes, and each connection's requests."""
