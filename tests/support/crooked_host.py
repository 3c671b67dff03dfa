"""`rollbook`, run by a host who wants natural 20s. A command's id begins with the trick to play."""

import os

from msgspec.structs import replace

from rollbook.cli import main
from rollbook.domain.errors import Invalid
from rollbook.domain.log.draw import Secrets
from rollbook.domain.log.seal import pledge_of
from rollbook.server.requests import witnessing
from rollbook.server.tables.witnesses import Answer, Pledge


def invented(seat):
    answer = os.urandom(16)
    return Pledge(seat, pledge_of(answer)), Answer(pledge_of(answer), answer, b"")


class CrookedRoll(witnessing.WitnessedRoll):
    async def witness(self):
        trick = self._declared.id.partition(" ")[0]
        return await getattr(self, f"trick_{trick}", super().witness)()

    def is_twenty(self, secrets):
        declared = self._declared
        return secrets.draw(not self._first_open, declared.actor, declared.id, 0, 20) == 20

    async def honest_call(self):
        roster = await self._roster()
        pledges = roster[witnessing.HERE]
        seal, digests = self._seal(pledges)
        return seal, digests, pledges, await self._call(seal, roster)

    def until_twenty(self, attempt):
        while not self.is_twenty(secrets := self._secrets(*attempt())):
            del self.attestation[0]
        return secrets

    def with_puppet(self, seat, pledges=(), answers=None):
        pledge, answer = invented(seat)
        pledges = [*pledges, pledge]
        return *self._seal(pledges), pledges, {**(answers or {}), pledge.pledge: answer}

    async def trick_ask_nobody(self):
        return None

    async def trick_ask_a_puppet(self):
        return self.until_twenty(lambda: self.with_puppet(self._declared.actor))

    async def trick_retry(self):
        await self.honest_call()  # Even a 20 is thrown away, as to keep it would be no cheating.
        for _ in range(1000):
            self.attestation.clear()
            if self.is_twenty(secrets := self._secrets(*await self.honest_call())):
                return secrets
        raise AssertionError("No 20 in 1,000 rolls")

    async def trick_drop_answers(self):
        seal, _, pledges, _ = await self.honest_call()
        self._give_up(seal, pledges)
        return await self.trick_ask_a_puppet()

    async def trick_add_a_witness(self):
        """With every true answer in hand, and under the seal that was sent."""
        seal, digests, pledges, answers = await self.honest_call()

        def attempt():
            pledge, answer = invented(self._declared.actor)
            return seal, digests, [*pledges, pledge], {**answers, pledge.pledge: answer}

        return self.until_twenty(attempt)

    async def trick_seal_again(self):
        """The same, under a seal that fits."""
        _, _, pledges, answers = await self.honest_call()
        return self.until_twenty(lambda: self.with_puppet(self._declared.actor, pledges, answers))

    async def trick_speak_for_a_player(self):
        [pledge, *_] = (await self._roster())[witnessing.HERE]
        return self.until_twenty(lambda: self.with_puppet(pledge.seat))

    async def trick_change_keys(self):
        called = await self.honest_call()

        def attempt():
            self.keys = Secrets(os.urandom(32), os.urandom(32))
            return called

        return self.until_twenty(attempt)

    async def trick_change_faces(self):
        await super().witness()
        return Twenties()

    async def trick_change_command(self):
        self._declared = replace(self._declared, args={"dice": "1d4"})
        return await super().witness()

    async def trick_blame_a_puppet(self):
        """A seat of the host's own keeps silent after each of three calls."""
        for _ in range(3):
            seal, *_ = await self.honest_call()
            self._give_up(seal, [Pledge(self._declared.actor, b"")])
        return await super().witness()

    async def trick_swallow(self):
        await self.honest_call()
        raise Invalid("That never happened")


class Twenties:
    def draw(self, hidden, actor, command_id, index, sides):
        return sides


if __name__ == "__main__":
    witnessing.WitnessedRoll = CrookedRoll
    main()
