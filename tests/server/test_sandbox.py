"""The sandbox, with this file's functions as its jobs."""

import sys
from pathlib import Path

import pytest

from rollbook.domain.errors import Invalid, TooLarge
from rollbook.server.limits import sandbox

linux = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux keeps every limit")


def work(task: bytes) -> bytes:
    print("What a job prints is no part of its result")
    while task == b"spin":
        pass
    if task == b"grow":
        return bytes(2**31)
    if task == b"refuse":
        raise TooLarge("Too many rows")
    if task == b"crash":
        raise KeyError("orc")
    return task[::-1]


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent))
    job = sandbox.Job("test_sandbox:work", "Working", "Do less")
    return lambda task: sandbox.run(job, task, sandbox.Limits(1, 60, 2**30), bytes)


def test_a_job_s_result_comes_back_in_its_type(run):
    assert run(b"\x00\xff") == b"\xff\x00"


@pytest.mark.parametrize(
    ("task", "error", "message"),
    [
        (b"refuse", TooLarge, "Too many rows"),
        (b"crash", Invalid, "Working failed: KeyError: 'orc'"),
        pytest.param(b"spin", TooLarge, "Working takes over 1 seconds. Do less", marks=linux),
        pytest.param(b"grow", TooLarge, "takes over 1,024 MiB of memory. Do less", marks=linux),
    ],
)
def test_a_job_that_gives_no_result_is_refused_with_the_cause(run, task, error, message):
    with pytest.raises(error, match=message):
        run(task)
