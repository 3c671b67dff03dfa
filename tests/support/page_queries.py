"""What the web page asks after each update. A test holds it to this, and a benchmark sends it."""

AT_HAND = ["say", "roll", "ruling", "undo", "disclose", "challenge", "uphold"]
AT_HAND += ["new_link", "new_invite", "end_session", "house_rules"]

USUAL = [("awaited", {}), ("sheets", {}), ("moves", {"main": True, "also": AT_HAND})]
WHOLE = [("awaited", {}), ("sheets", {}), ("moves", {})]
"""While Map or Table is in sight."""
