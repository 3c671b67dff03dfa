"""`rollbook roll` and `rollbook odds`."""

import re
import secrets
import sys
from typing import Annotated

import typer

from rollbook.clients.sdk.text import inert
from rollbook.clients.terminal.output import AsJson, fail, print_json
from rollbook.domain.dice import rolling
from rollbook.domain.dice.expression import DiceLimits, Expression
from rollbook.domain.dice.notation import parse_repeated
from rollbook.domain.errors import Rejection

Words = Annotated[list[str], typer.Argument(metavar="EXPR", help="Dice, such as 4d6kh3 or 2d6+1.")]


def roll(
    words: Words,
    faces: Annotated[str | None, typer.Option(help="Faces of real dice, such as 3,4,5.")] = None,
    as_json: AsJson = False,
) -> None:
    """Roll dice, with no server."""
    times, expression = _read(words)
    typed = None if faces is None else _read_faces(faces)
    shown: list[int] = []

    def draw(sides: int) -> int:
        if typed is None:
            face = secrets.randbelow(sides) + 1
        elif len(shown) == len(typed):
            fail(f"Too few faces: after the {len(typed)} given, a d{sides} is still to be rolled")
        elif not 1 <= (face := typed[len(shown)]) <= sides:
            fail(f"A d{sides} cannot show {face}")
        shown.append(face)
        return face

    totals = [rolling.roll(expression, draw, DiceLimits().dice // times) for _ in range(times)]
    if typed is not None and len(typed) > len(shown):
        fail(f"Too many faces: the roll used {len(shown)} of the {len(typed)} given")
    if as_json:
        values = [total.value for total in totals]
        result = {"total": values[0]} if times == 1 else {"totals": values}
        print_json({**result, "faces": shown, "label": expression.label})
        return
    for total in totals:
        print(inert(f"{total.working} = {total.value} {expression.label or ''}".rstrip()))


def odds(words: Words, as_json: AsJson = False) -> None:
    """Show the exact chance of every total."""
    from rollbook.projections.dice_odds import distribution

    _, expression = _read(words)
    try:
        found = distribution(expression)
    except Rejection as error:
        fail(error.message)
    chances = found.chances
    if as_json:
        sys.set_int_max_str_digits(0)
        exact = {str(total): f"{p.numerator}/{p.denominator}" for total, p in chances.items()}
        print_json({"distribution": exact, "exact": found.exact})
        return
    mean = sum(total * chance for total, chance in chances.items())
    print(f"{expression}: mean {float(mean):.2f}")
    print(f"{'total':>8} {'chance':>8} {'at least':>9}")
    at_least, peak = sum(chances.values()), max(chances.values())
    for total, chance in chances.items():
        if found.exact or chance >= 0.00005:
            bar = "#" * round(40 * chance / peak)
            print(f"{total:>8} {float(chance):>8.2%} {float(at_least):>9.2%}  {bar}".rstrip())
        at_least -= chance
    if not found.exact:
        print("Explosions have no last total, so the rarest are left out.")


def _read(words: list[str]) -> tuple[int, Expression]:
    # Unknown options are let through so that -1d4 can be rolled, but --jsn is a mistake.
    for word in words:
        if re.match(r"--[a-z]{2}|-h$", word):
            raise typer.BadParameter(f"No such option: {word}; see --help")
    try:
        return parse_repeated(" ".join(words).encode(errors="replace").decode())
    except Rejection as error:
        fail(error.message)


def _read_faces(faces: str) -> list[int]:
    words = re.findall(r"[^,;\s]+", faces)
    if not all(re.fullmatch(r"-?\d{1,10}", word) for word in words):
        fail("Give --faces as whole numbers with commas between them, such as 3,4,5")
    return [int(word) for word in words]
