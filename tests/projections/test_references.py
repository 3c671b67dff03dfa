import pytest

from support.references import PAGES


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_a_reference_page_is_current(path):
    assert path.read_text() == PAGES[path](), "Run: cd tests && python -m support.references"
