"""Limits on what one client, seat or address may use."""
