"""Lets a bot choose over a socket, asking for one move's offers at a time."""

from rollbook.domain.games import PRESETS


class _Unasked(Exception):
    pass


async def choose(bot, ask, view, seat):
    """The bot cannot await, so its choice is run again from the same dice after each answer."""
    names, known, start = PRESETS[view["table"]["preset"]].moves_by_name, {}, bot.rng.getstate()

    def look_up(name):
        if name not in known:
            raise _Unasked(name)
        return known[name]

    while True:
        bot.rng.setstate(start)
        try:
            return bot.choose_by_asking(names, look_up, view, seat)
        except _Unasked as unasked:
            [name] = unasked.args
        known[name] = await ask(name)
