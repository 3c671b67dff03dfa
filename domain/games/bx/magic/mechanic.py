"""Slot magic as a mechanic."""

from rollbook.domain.games.bx.magic import book, casting, effects, sheet, slots
from rollbook.rules import game

SLOTS = game.Mechanic(
    name="spell slots",
    **game.defined_in(book, casting, effects, slots),
    moves=(casting.cast, book.choose_spell, slots.memorise, slots.forget_spell, book.learn_spell),
    sheet=sheet.sections,
    on_rest=slots.after_rest,
    on_recovery=slots.renew_spells,
)
