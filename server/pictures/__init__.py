"""Decoding and cutting pictures. The gateway imports only `jobs`, and the sandbox the rest."""
