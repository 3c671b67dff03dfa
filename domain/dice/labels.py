"""Tells the words that only name a roll from those that were meant to change it."""

import re

_ARITHMETIC = r"\b\d*[dw][\d%]|[+*]\s*\d|\s[-/x]\s*\d|^\s*(?:plus|minus|times)\s+\d"
_INSTRUCTION = (
    r"^\s*(?:(?:with\s+)?(?:dis)?adv(?:antage)?|dis|drop|keep|re-?roll|explod(?:e|ing))\b"
)
_MEANT_TO_COUNT = re.compile(f"{_ARITHMETIC}|{_INSTRUCTION}", re.IGNORECASE)

_COUNT = r"(?:\d|one\b|two\b|three\b|four\b|five\b)"
_MODIFIER_FORMS = (
    # A few letters and a figure, such as t8 or cf<2, unless they are one of a game's numbers.
    r"^\s*(?!(?:ac|dc|hd|hp|xp|vs|lvl?|ml)\d)[a-z]{1,3}[<>=]*\d",
    r"^\s*(?:ie|ir|kh|kl|km|dh|dl|k|t|f|r|e|ro|rr|ra|cs|cf|min|max|target)\s+\d",
    r"^\s*(?:ie|ir|e|r|ro|rr|ra|cs|cf|df|sf|sa|sd|mt|ul|nr|km|even|odd)\s*$|^\s*(?:ie|ir)\b",
    # These count for nothing behind a label either.
    r"\s(?:ie|ir|k[hlm]?|d[hl]|r[or]|c[sf]|t)[<>=]*\d+\b",
    rf"\b(?:best|worst|highest|lowest|top|bottom)\s+(?:of\s+)?{_COUNT}",
    r"^\s*(?:(?:take|pick|choose|use)\s+)?(?:the\s+)?(?:best|worst|high|low)(?:e[rs]t?)?\s*$",
)
_MODIFIER = re.compile("|".join(_MODIFIER_FORMS), re.IGNORECASE)


def is_a_modifier(words: str) -> bool:
    """Whether the words hold what some dice roller takes for a modifier."""
    return bool(_MODIFIER.search(words))


def is_meant_to_count(words: str) -> bool:
    return bool(_MEANT_TO_COUNT.search(words)) or is_a_modifier(words)
