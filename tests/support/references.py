"""Writes the manual's reference pages, the JSON Schema and the typed events, from the source.

cd tests && python -m support.references
"""

from itertools import groupby

from rollbook.domain.games import PRESETS
from rollbook.projections import catalogue
from support.games import WHOLE_GAMES
from support.processes import ROOT
from support.schema.document import schema_file
from support.schema.page import reference_page
from support.schema.typed_events import events_module

MODULES = {
    "preset": "The presets",
    "core": "Shared conventions",
    "hazard": "The Hazard System",
    "check": "Checks",
    "stonehell": "Stonehell",
    "defence": "Defence",
    "magic": "Magic",
    "mettle": "Mettle",
    "scavenge": "Scavenging",
    "pool": "The d6 pool game",
    "rows": "Dice-row monsters",
    "odd": "Odd",
    "bx": "From B/X",
    "bare": "A bare table",
    "house": "House rules",
}
SECTIONS = {
    "answer": "Answering",
    "turn": "Turns",
    "explore": "Exploring",
    "fight": "Fighting",
    "magic": "Magic",
    "gear": "Gear",
    "character": "Characters",
    "talk": "Talk and dice",
    "referee": "The referee's other moves",
    "table": "The table",
}
MADE = "<!-- Written by tests/support/references.py. Change the source, and run that. -->"


def _where(names):
    if set(names) == set(WHOLE_GAMES):
        return "all but bare"
    return "all" if len(names) == len(PRESETS) else ", ".join(names)


def rules_page():
    lines = [
        "# Rules reference",
        MADE,
        "These are the texts that the `rule` query serves, in our own words. Plain text is a "
        "game author's rule. *Our reading* settles what the author left open, and a rule marked "
        "*ours* is in no source. The README has the credits.",
        "## Table options",
        "The first value is the default, unless a preset is named with another. "
        "[Mixing systems](systems.md) says which values each preset can have.",
        _options(),
    ]
    order = list(MODULES)
    rules = sorted(catalogue.rules(), key=lambda rule: order.index(rule.id.split(".")[0]))
    for module, some in groupby(rules, lambda rule: rule.id.split(".")[0]):
        lines.append(f"## {MODULES[module]}")
        for rule in some:
            ours = ", *ours*" if rule.source == "glue" else ""
            reading = f" *Our reading:* {rule.reading}" if rule.reading else ""
            lines.append(f"**{rule.title}** (`{rule.id}`{ours}). {rule.text}{reading}")
    return "\n\n".join(lines) + "\n"


def _options():
    rows = ["| Option | Presets | Values |", "|---|---|---|"]
    games = PRESETS.values()
    for option in dict.fromkeys(each for game in games for each in game.all_options):
        having = {g.name: g.all_options[option] for g in games if option in g.all_options}
        values = []
        for value, text in option.values.items():
            usual = [name for name, default in having.items() if default == value != option.default]
            values.append(
                f"`{value}`: {text}" + (f" (the default in {_where(usual)})" if usual else "")
            )
        rows.append(
            f"| `{option.name}`: {option.title} | {_where(having)} | {'<br>'.join(values)} |"
        )
    return "\n".join(rows)


def moves_page():
    lines = [
        "# Moves reference",
        MADE,
        "Optional arguments are in brackets, and † marks the referee's moves. Where an argument "
        "names a thing, give its id or its name. `character` may be left out by a seat with one "
        "living character, `group` while there is one group, and an attack's `target` while one "
        "foe stands. The `moves` query gives every argument's type, bounds and present choices.",
    ]
    having = {}
    for preset in PRESETS.values():
        for move in preset.moves:
            having.setdefault(id(move), (move, []))[1].append(preset.name)
    for section, title in SECTIONS.items():
        rows = ["| Move | Arguments | Presets | Does |", "|---|---|---|---|"]
        for move, names in sorted(having.values(), key=lambda pair: pair[0].name):
            if move.section == section:
                does = " ".join(move.schema.get("description", "").split())
                dagger = " †" if move.referee_only else ""
                rows.append(
                    f"| `{move.name}`{dagger} | {_arguments(move)} | {_where(names)} | {does} |"
                )
        lines += [f"## {title}", "\n".join(rows)]
    return "\n\n".join(lines) + "\n"


def _arguments(move):
    optional = [f"`{name}`" for name in move.command.model_fields if name not in move.required]
    brackets = [f"[{', '.join(optional)}]"] if optional else []
    return ", ".join([*(f"`{name}`" for name in move.required), *brackets])


PAGES = {
    ROOT / "docs/rules.md": rules_page,
    ROOT / "docs/moves.md": moves_page,
    ROOT / "docs/reference.md": lambda: reference_page(MADE),
    ROOT / "docs/schema.json": schema_file,
    ROOT / "src/rollbook/events.py": events_module,
}

if __name__ == "__main__":
    for path, page in PAGES.items():
        path.write_text(page())
