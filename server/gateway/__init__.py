"""The gateway's two doors, websocket and HTTP, and each connection's requests."""
