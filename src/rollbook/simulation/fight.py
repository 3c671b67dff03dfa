"""One fight, from its first round to its end."""

from collections import defaultdict
from typing import Literal, NamedTuple

from rollbook.domain.core.conditions import has
from rollbook.domain.core.lookup import hostile_foes, members
from rollbook.domain.core.unmoved import characters_to_move, foes_to_move, the_dying
from rollbook.domain.errors import Invalid, TooLarge
from rollbook.domain.state import Character, Foe, Group
from rollbook.simulation.answers import answer_to
from rollbook.simulation.left_out import powers_of, unused_spells
from rollbook.simulation.party import Party, health
from rollbook.simulation.table import SimulatedTable
from rollbook.simulation.tactics import Tactics

MOST_ROUNDS = 100
MOST_MOVES = 50_000
"""In one run. Only rules that go on asking questions for ever come near it."""
FRONT_RANK = 2

Ending = Literal["won", "wipe", "undecided"]
Fate = Literal["standing", "down", "dead"]


class Outcome(NamedTuple):
    ending: Ending
    rounds: int
    fates: list[tuple[str, Fate]]
    """Of each character who began the fight, by name."""
    left_out: set[str]
    moves: int


class Fight:
    def __init__(self, table: SimulatedTable, group: str, tactics: Tactics) -> None:
        self.table = table
        self._id = group
        self._tactics = tactics
        self._party = Party(table, group, tactics)
        self._left_out: set[str] = set()

    def play(self) -> Outcome:
        table = self.table
        began = members(table.state, self._id)
        if not self._standing():
            raise Invalid("Nobody in the party is standing, so there is no fight to try")
        self._left_out.update(powers_of(hostile_foes(table.state, self._id)))
        self._left_out.update(unused_spells(table.state, began))
        self.answer_questions()
        rounds = 0
        while self._goes_on() and rounds < MOST_ROUNDS:
            rounds += 1
            self._round()
        if not hostile_foes(table.state, self._id):
            self._tend_the_fallen()
        ending = self._ending()
        fates = [(each.name, self._fate(each.id, ending)) for each in began]
        return Outcome(ending, rounds, fates, self._left_out, table.moves)

    def answer_questions(self) -> None:
        table = self.table
        while table.state.prompts:
            self._check_length()
            prompt = next(iter(table.state.prompts.values()))
            option, assumed = answer_to(table, prompt, self._tactics)
            if assumed:
                self._left_out.add(assumed)
            if option is None or not table.attempt("answer", prompt=prompt.id, option=option):
                table.play("dismiss", prompt=prompt.id)

    def _check_length(self) -> None:
        if self.table.moves > MOST_MOVES:
            raise TooLarge(f"One fight took over {MOST_MOVES:,} moves. Try a smaller one")

    @property
    def _group(self) -> Group:
        return self.table.state.dungeon.groups[self._id]

    def _standing(self) -> list[Character]:
        return [each for each in members(self.table.state, self._id) if each.standing]

    def _goes_on(self) -> bool:
        return bool(hostile_foes(self.table.state, self._id) and self._standing())

    def _round(self) -> None:
        """Play a round, or what is left of one that is under way."""
        table = self.table
        if self._group.turn is None:
            table.play("take_turn", kind="combat", group=self._id)
            self.answer_questions()
        while self._goes_on() and self._next_move():
            self.answer_questions()
            self._check_length()
        table.play("end_round", group=self._id)
        self.answer_questions()

    def _next_move(self) -> bool:
        """Make the move that the round waits for, if there is one."""
        state, group = self.table.state, self._group
        waiting, late = characters_to_move(state, group), state.combat.fights[self._id].after_foes
        early = [each for each in waiting if each.id not in late]
        if not early and (foes := foes_to_move(state, group)):
            self._foes_attack(foes)
        elif waiting:
            self._character_acts((early or waiting)[0].id)
        else:
            return False
        return True

    def _character_acts(self, id: str) -> None:
        before = self.table.moves
        self._party.take_free_moves(id)
        # A free move may have ended the fight, or raised a question. Their turn comes round again.
        if self.table.moves == before:
            self._party.act(id)

    def _foes_attack(self, foes: list[Foe]) -> None:
        """The foes all pick their targets first, because one defence answers all attackers."""
        table, attackers = self.table, defaultdict[str, list[str]](list)
        within_reach = [each for each in self._standing() if not has(each, "concealed")]
        if self._tactics.foes == "front":
            within_reach = within_reach[:FRONT_RANK]
        elif self._tactics.foes == "weakest":
            within_reach = sorted(within_reach, key=lambda each: health(each)[0])[:1]
        for foe in foes if within_reach else ():
            attackers[within_reach[table.pick(len(within_reach))].id].append(foe.id)
        for target, ids in attackers.items():
            able = [foe.id for foe in foes_to_move(table.state, self._group) if foe.id in ids]
            if able and any(each.id == target for each in self._standing()):
                table.attempt("foes_attack", target=target, foes=able)
                self.answer_questions()
        if foes_to_move(table.state, self._group):
            table.play("foes_wait", group=self._id)

    def _tend_the_fallen(self) -> None:
        if self._id in self.table.state.combat.fights:
            self.table.play("end_fight", group=self._id)
            self.answer_questions()
        for patient in the_dying(self.table.state, self._group):
            self._party.give_first_aid(patient.id)
            self.answer_questions()

    def _ending(self) -> Ending:
        if not self._standing():
            return "wipe"
        return "undecided" if hostile_foes(self.table.state, self._id) else "won"

    def _fate(self, id: str, ending: Ending) -> Fate:
        """With nobody left standing, those who are down are lost too."""
        character = self.table.state.characters.get(id)
        if character is None:  # A minion that has gone free.
            return "standing"
        if character.dead or ending == "wipe":
            return "dead"
        return "standing" if character.standing else "down"
