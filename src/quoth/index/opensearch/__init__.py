"""An index on an OpenSearch cluster, which several machines may load and ask at once."""

from importlib.util import find_spec

from quoth.errors import MissingExtraError
from quoth.index.opensearch.address import parse_address
from quoth.index.protocol import Index


def open_url(url: str, create: bool) -> Index:
    address = parse_address(url)
    if find_spec("opensearchpy") is None:
        raise MissingExtraError("opensearch")
    from quoth.index.opensearch.index import OpenSearchIndex

    return OpenSearchIndex(address, create)
