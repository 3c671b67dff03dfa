"""Answering questions, and keeping the answers."""
