"""Queries about a log. One body of code answers them for a live table and for an export."""

from rollbook.projections.history import (
    chapters,
    dice,
    dispute,
    docket,
    journal,
    pictures,
    row_queries,
    rules,
    search,
    why,
)
from rollbook.projections.history.reader import LogQuery

LOG_QUERIES: dict[str, type[LogQuery]] = {
    "events": row_queries.Events,
    "view": row_queries.View,
    "sheets": rules.Sheets,
    "awaited": rules.WhoseMove,
    "rule": rules.OneRule,
    "rules": rules.AllRules,
    "chapters": chapters.Chapters,
    "chronicle": search.Search,
    "why": why.Why,
    "docket": docket.Docket,
    "dice": dice.DiceStatistics,
    "journal": journal.Journal,
    "recap": journal.Recap,
    "dispute": dispute.Dispute,
    "pictures": pictures.PictureList,
    "picture": pictures.OnePicture,
    "export": row_queries.Download,
}
