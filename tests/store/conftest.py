import pytest

from support.nodes import Nodes, make_certificate


@pytest.fixture
def nodes(scratch, program):
    started = Nodes(scratch, make_certificate(program("openssl"), scratch()))
    yield started
    started.kill()
