"""Finds the ways from room to room in the prose of a key."""

import re
from collections.abc import Iterator
from functools import cache

from rollbook.server.importers.dungeons.common import Plan

ID = r"(?-i:[A-Z]?)\d{1,4}[a-z]?"
COMPOUND_ID = r"\d{1,2}[-.]\d{1,3}[a-z]?"
LETTER_ID = r"(?-i:[A-Z])"
PLACE = r"(?:room|area|location|chamber|cave)"
_WAYS = (
    r"trapdoor|door|portcullis|gate|arch(?:way)?|stair(?:s|case|way)?|steps|ladder|shaft|chute"
    r"|passage(?:way)?|corridor|tunnel|hall(?:way)?|opening|bridge|crawlway"
)
WAY = re.compile(rf"\b({_WAYS})s?\b", re.IGNORECASE)
_LEADS = re.compile(
    r"\b(?:exits?|leads?|leading|opens?|connects?|descend(?:s|ing)?|north|south|east|west)\b|→|->",
    re.I,
)
_MEASURE = (
    r"(?![\w'’′\"%/]|[-.,]\d| ?(?:ft|feet|foot|[csgep]p|hp|x|in|turns?|rounds?|hours?|damage)\b)"
)
_KINDS = {
    "secret": r"secret|hidden|concealed",
    "locked": r"locked|barred",
    "stuck": r"stuck|swollen|jammed|portcullis",
    "blocked": r"blocked|collapsed",
    "closed": r"(?:trap)?doors?|gate",
    "open": "",
}
"""The first that fits is taken, also where two rooms describe one passage differently."""
_ASIDE = re.compile(
    r"(?: o[nf] [Ll]evel \w+)?"
    rf"(?:,? (?:through|via|by|behind|beyond|down|up) (?:[a-z-]+,? ){{0,5}}?(?:{_WAYS})s?\b"
    r"(?: (?:in|on|to) the \w+(?: wall)?(?=[.,;]|$))?)?"
    r"(?: \([^()]*\)|(?:,? which)? (?:is|are) [^,;]*)?"
)
"""What may follow a room's number and still tell of the way to it."""
_SENTENCE_END = re.compile(r"(?:(?<=[a-z\d)][.!?])|(?<=to [A-Z]\.)) (?=[A-Z])")
_BY_NAME = re.compile(
    r"(?<=to )(?:[Tt]he )?+([A-Z][\w'’-]*+(?: (?:of |the ){0,2}[A-Z][\w'’-]*+){0,5}+)"
    r"(?! \(?\d| \(\w+ \d)"
)
_BEARING = re.compile(r"(?i)\b((?:north|south)(?:[- ]?(?:east|west))?|east|west)(?:ern|wards?)?\b")
_OPPOSITE = {"north": "south", "south": "north", "east": "west", "west": "east"}
_NEGATED = re.compile(
    r"(?i)\b(?:not|never|no longer|neither|nor|isn['’]t) \w+|\bkeys? (?:is |lies )?hidden"
)


@cache
def _reference_pattern(id: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?:\b(?:(?:in|on)?to|towards?|from|with|opens? on) (?:the )?(?:{PLACE}s? )?#?|(?:→|->) ?"
        rf"|\((?:see )?(?:{PLACE} )?#?(?={id}\)))({id}){_MEASURE}"
        rf"((?:(?:,| and| or) {id}{_MEASURE})*)",
        re.IGNORECASE,
    )


def references(text: str, id: str) -> Iterator[tuple[str, str]]:
    """The rooms that a text leads to, each with the words that describe the way.

    `id` is the pattern of this key's room numbers.
    """
    for sentence in _sentences(text):
        if exits := re.match(r"(?i)\W*(?:exits?|doors?|connections?):", sentence):
            for part in re.findall(r"(?:\([^()]*\)|[^,;])+", sentence[exits.end() :]):
                for to in re.findall(rf"(?i)(?<![\w'-])({id}){_MEASURE}", part):
                    yield to.lower(), part
        elif WAY.search(sentence) or _LEADS.search(sentence):
            start = 0
            for found in _reference_pattern(id).finditer(sentence):
                aside = _ASIDE.match(sentence[found.end() :])
                end = found.end() + (aside.end() if aside else 0)
                if not re.search(
                    r"(?i)\bkeys? (?:\w+ ){0,4}$|\d $", sentence[: found.start()][-60:]
                ):
                    for to in re.findall(f"(?i){id}", found[1] + found[2]):
                        yield to.lower(), sentence[start:end]
                start = end


def with_room_numbers(text: str, numbers: dict[str, str]) -> str:
    """Rewrite `to the Great Hall` as `to 2`, unless the number follows anyway."""

    def number(found: re.Match[str]) -> str:
        name = found[1].casefold()
        return numbers.get(name) or numbers.get(f"the {name}") or found[0]

    return _BY_NAME.sub(number, text)


def _sentences(text: str) -> list[str]:
    """Split text into sentences, keeping those on one way together: `A door. It leads to 4.`"""
    sentences: list[str] = []
    for line in text.split("\n"):
        for at, sentence in enumerate(_SENTENCE_END.split(line)):
            pronoun = re.match(
                r"(?:It|They|This|These)(?= (?:is|are|leads?|opens?|go|goes)\b)", sentence
            )
            if at and pronoun and WAY.search(sentences[-1]):
                sentences[-1] = sentences[-1][:-1] + sentence[pronoun.end() :]
            else:
                sentences.append(sentence)
    return sentences


def _passage(start: str, end: str, words: str) -> Plan:
    so = _NEGATED.sub("", words)
    way = _way_in(words)
    kinds = (kind for kind, form in _KINDS.items() if re.search(rf"(?i)\b(?:{form})\b", so))
    return {
        "from": start,
        "to": end,
        "kind": next(kinds, "open"),
        **_passage_names(way[1].lower() if way else None, words),
        "one_way": bool(re.search(r"(?i)\bone[- ]way\b", so)),
        "trap": words.strip() if re.search(r"(?i)\btrapped\b", so) else "",
    }


def _way_in(words: str) -> re.Match[str] | None:
    # Of steps that end in a locked door, it is the door that stops the party.
    return re.search(r"(?i)\b((?:trap)?door|gate|portcullis)s?\b", words) or WAY.search(words)


def add_way(known: list[Plan], start: str, end: str, words: str) -> None:
    """Add to the passages between two rooms, or to what is known of one of them."""
    passage, way = _passage(start, end, words), _way_in(words)
    kind = passage["kind"]
    alike = [each for each in known if (each["kind"] == "secret") == (kind == "secret")]
    # A room that tells of a door and then of a secret door has two ways to its neighbour.
    introduced = way and re.search(r"(?i)\b(?:an?|another) (?:\w+ ){0,2}$", words[: way.start()])
    if not known or (introduced and not alike and known[0]["from"] == start):
        known.append(passage)
        return
    restate_way((alike or known)[0], start, words)


def restate_way(known: Plan, start: str, words: str) -> None:
    """Add what the room `start` says of a known passage. The greater obstacle is believed."""
    told, rank = _passage(start, "", words), list(_KINDS).index
    known["trap"] = known["trap"] or told["trap"]
    if rank(told["kind"]) >= rank(known["kind"]):
        return
    known["kind"] = told["kind"]
    name, back = told["name"], told["back"]
    if back and known["from"] != start:
        name, back = back, name
    if name and not (known["name"] or "").endswith(name):
        known |= {"name": name, "back": back}


def _passage_names(way: str | None, words: str) -> Plan:
    """Name a passage from both ends, by any bearing, which tells a room's doors apart."""
    bearings = {re.sub("[- ]", "", each).lower() for each in _BEARING.findall(words)}
    if len(bearings) != 1:
        return {"name": way, "back": None}
    [bearing] = bearings
    back = re.sub("|".join(_OPPOSITE), lambda found: _OPPOSITE[found[0]], bearing)
    return {"name": f"{bearing} {way or 'way'}", "back": f"{back} {way or 'way'}"}
