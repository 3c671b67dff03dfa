"""`rollbook relay`: a client that posts a table's chronicle to chat services."""
