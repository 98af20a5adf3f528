"""The embedded index: documents in SQLite, which are the truth, and a tantivy index derived from them."""

from quoth.index.embedded.folder import MARKER
from quoth.index.embedded.index import EmbeddedIndex

__all__ = ["MARKER", "EmbeddedIndex"]
