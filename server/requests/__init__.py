"""What the gateway does for each kind of request."""
