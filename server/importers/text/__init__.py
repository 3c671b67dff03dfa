"""From a file's bytes and markup to plain text."""
