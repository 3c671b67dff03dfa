"""A cursor over typed or pasted dice notation."""

import re

from rollbook.domain.errors import Invalid

NUMBER = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)"

# One character for one, so that a label can be cut from the text as it was typed. NFKC would do
# more, and would turn 1d6² into 1d62.
_PLAIN = {
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212], ord("-")),
    **dict.fromkeys([0xA0, *range(0x2000, 0x200C), 0x202F, 0x205F, 0x3000, 0xFEFF], ord(" ")),
    **str.maketrans("×✕⋅·÷", "****/"),
}


class BadDice(Invalid):
    """Notation that cannot be rolled. The message says what to type instead."""


class Scanner:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = typed.translate(_PLAIN)
        self.at = 0

    @property
    def rest(self) -> str:
        return self.text[self.at :]

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern, re.ASCII | re.IGNORECASE).match(self.text, self.at)

    def takes(self, pattern: str) -> re.Match[str] | None:
        found = self.sees(pattern)
        if found:
            self.at = found.end()
        return found


def number(digits: str) -> int:
    # Longer runs are beyond every limit anyway, and Python refuses to convert very long ones.
    digits = digits.replace(",", "").lstrip("0") or "0"
    return int(digits) if len(digits) <= 18 else 10**18
