import pytest

from quoth.index.filters import parse_filter


@pytest.fixture(scope="session")
def found():
    """The places of the passages that a search finds, sorted."""

    def search(docs, terms, limit=100, required=(), where=None):
        weights = terms if isinstance(terms, dict) else dict.fromkeys(terms.split(), 1.0)
        with docs._view(parse_filter(where)) as view:
            return sorted(passage.place for passage in view.search(weights, limit, required))

    return search
