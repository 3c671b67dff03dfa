"""Rules by their titles. The server cites them by id."""

from rollbook.projections.catalogue import rules

_TITLES = {rule.id: rule.title for rule in rules()}


def titles(ids: set[str]) -> list[str]:
    return sorted({_TITLES[id] for id in ids & _TITLES.keys()})


def cited(id: str | None) -> str:
    """Words to put after a sentence. A newer server may cite a rule that is unknown here."""
    return f" [rule: {_TITLES[id]}]" if id in _TITLES else ""


def rule_id(typed: str) -> str:
    """The id of the rule with this title. Anything else is taken to be an id."""
    return next((id for id, title in _TITLES.items() if title.lower() == typed.lower()), typed)
