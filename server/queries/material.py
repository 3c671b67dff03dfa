"""Queries about a referee's files."""

from rollbook.server.queries.question import Question

QUESTIONS: dict[str, type[Question]] = {}
