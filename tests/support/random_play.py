"""Seeded games against the rules alone, with everything that must hold after every command.

cd tests && python -m support.random_play [GAMES] [COMMANDS]    plays so many in each preset
"""

import random
import sys

import jsonschema
import msgspec

from rollbook.domain.core.items.equipment import free_hands
from rollbook.domain.games import PRESETS, REGISTRY
from rollbook.domain.kernel.command_events import Thrown
from rollbook.domain.state import State
from rollbook.projections.sheets import sheets_for
from rollbook.projections.visibility import Folds
from support.bot import Bot
from support.delve import Delve
from support.whose_move import check_no_move_was_lost, check_somebody_is_awaited

SEATS = ("ref", "p1", "p2")


def play(preset, seed, commands):
    """Returns the table. Fails on any crash, refused offer, dead end or broken invariant."""
    rng = random.Random(f"{preset.name} {seed}")
    options = {
        option.name: rng.choice(list(option.values)) for option in preset.options if seed % 2
    }
    delve, bot = Delve(preset, **options), Bot(rng)
    for step in range(commands):
        seat = rng.choice(["ref", "ref", "p1", "p2"])
        view = msgspec.to_builtins(delve.view(seat))
        offer, args, override = bot.choose_by_asking(
            preset.moves_by_name, lambda name, seat=seat: delve.offers(seat, name), view, seat
        )
        before = delve.state
        try:
            events = delve.play(offer["move"], by=seat, override=override, **args)
            assert offer["rolls"] or not any(isinstance(e, Thrown) and e.public for e in events)
            assert {event.rule for event in events} <= REGISTRY.rules.keys()
            _check_state(delve.state, delve.folds.public)
            check_somebody_is_awaited(delve, SEATS[step % len(SEATS)])
            if seat != "ref":
                check_no_move_was_lost(before, delve.state, seat)
            if step % 25 == 24:
                _check_in_depth(delve, offer, args)
        except Exception as error:
            error.add_note(f"{preset.name}, seed {seed}, command {step}: {offer['move']} {args}")
            raise
    (replayed := Folds()).replay(delve.log)
    assert msgspec.json.encode(replayed) == msgspec.json.encode(delve.folds)
    return delve


def _check_state(state: State, public: State):
    assert state.characters == public.characters
    assert state.combat.fights == public.combat.fights
    groups = state.dungeon.groups
    assert state.combat.fights.keys() <= groups.keys()
    for character in state.characters.values():
        assert character.group in groups
        assert free_hands(character) >= 0
        assert all(item.count > 0 for item in character.items.values())
    for id, foe in public.combat.foes.items():
        assert foe.group in state.combat.fights
        assert foe == state.combat.foes[id] or not foe.revealed
        assert foe.revealed or foe.level is foe.hp is foe.row is foe.ac is msgspec.UNSET
        assert (foe.dead, foe.gone) == (state.combat.foes[id].dead, state.combat.foes[id].gone)


def _check_in_depth(delve, offer, args):
    given = {name: value for name, value in args.items() if value is not None}
    jsonschema.Draft202012Validator(offer["schema"]).validate({**given, **offer["args"]})
    # Decoding checks every value against its type and bounds.
    assert msgspec.json.decode(msgspec.json.encode(delve.folds), type=Folds) == delve.folds
    assert sheets_for(delve.state)["sheets"].keys() == delve.state.characters.keys()
    # No dead end: every question has an answer, and with none open, time can pass.
    answerable = {each["args"]["prompt"] for each in delve.offers("ref", "answer")["moves"]}
    assert answerable == delve.state.prompts.keys()
    if not any(prompt.holds for prompt in delve.state.prompts.values()):
        turns = delve.offers("ref", "take_turn")["moves"]
        assert {each["args"]["group"] for each in turns} == delve.state.dungeon.groups.keys()


def main(games=200, commands=300):
    reached = set()
    for preset in PRESETS.values():
        events = 0
        for seed in range(games):
            log = play(preset, seed, commands).log
            events, reached = events + len(log), reached | {type(event) for event in log}
        print(f"{preset.name}: {games} games of {commands} commands, {events:,} events", flush=True)
    missed = [tag for tag, kind in REGISTRY.events.items() if kind not in reached]
    print(f"Kinds of event that no game reached: {', '.join(missed)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
