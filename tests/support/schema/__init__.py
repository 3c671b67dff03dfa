"""Generates the JSON Schema, and from it the reference page and the SDK's typed events."""
