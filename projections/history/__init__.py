"""Questions about a log. One body of code answers them for a live table and for an export."""

from rollbook.projections.history import chapters, dice, docket, journal, rows, rules, search, why
from rollbook.projections.history.reader import Inquiry

INQUIRIES: dict[str, type[Inquiry]] = {
    "events": rows.Events,
    "view": rows.View,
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
    "export": rows.Download,
}
