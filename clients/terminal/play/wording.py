"""Offers in words."""

from fractions import Fraction

from rollbook.clients.sdk.lines.fields import Json
from rollbook.clients.sdk.lines.parsing import Draft
from rollbook.clients.terminal.play.real_dice import in_words


def percent(chance: Fraction) -> str:
    """A chance as a percentage. Only what is certain reads as 0% or 100%."""
    rounded = round(100 * chance)
    if rounded in (0, 100) and chance not in (0, 1):
        return ">99%" if rounded else "<1%"
    return f"{rounded}%"


def odds_of(offer: Json) -> str:
    chances = ((Fraction(each["chance"]), each["outcome"]) for each in offer["odds"])
    return ", ".join(f"{percent(chance)} {outcome}" for chance, outcome in chances)


def about(offer: Json) -> str:
    """The first paragraph of what its move says of itself."""
    return " ".join(offer["schema"].get("description", "").partition("\n\n")[0].split())


def described(offer: Json) -> str:
    """An offer in one line.

    A label that only repeats the move's name gives way to the move's description.
    """
    repeats = offer["label"].lower() == offer["move"].replace("_", " ")
    label = (repeats and about(offer).removesuffix(".")) or offer["label"]
    return ": ".join(
        filter(None, (label, offer.get("refusal") or odds_of(offer) or offer.get("about")))
    )


def outlook(draft: Draft, foreseen: Json) -> str:
    """What a line would do, and what it still lacks. `foreseen` is what `TableState.odds` found."""
    offer = draft.offer and {**draft.offer, **foreseen}
    parts = [described(offer) if offer else about(draft.offers[0]).removesuffix(".")]
    if draft.missing:
        parts.append(f"Needs {', '.join(field.name for field in draft.missing)}")
    elif dice := in_words(foreseen.get("throws", ())):
        parts.append(f"Rolls {dice}")
    elif offer and (first := offer.get("first_roll")):
        parts.append(f"Rolls {first['count']}d{first['sides']}")
    return ". ".join(filter(None, parts))
