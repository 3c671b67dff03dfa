"""A pytest plug-in that writes down, for each test, the rules in its mark and in its play."""

import json
from collections import defaultdict
from pathlib import Path

import pytest

cited = set()
"""By the events, refusals and sheet lines of the running test's `Delve`s."""

_tests = defaultdict(lambda: {"marked": set(), "cited": set()})


def pytest_addoption(parser):
    parser.addoption("--citations", type=Path, help="The JSON file to write")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    cited.clear()
    outcome = yield
    test = _tests[item.nodeid.partition("[")[0]]
    test["marked"].update(rule for mark in item.iter_markers("rules") for rule in mark.args)
    test["cited"].update(filter(None, cited))
    return outcome


def pytest_sessionfinish(session):
    session.config.getoption("citations").write_text(json.dumps(_tests, default=sorted))
