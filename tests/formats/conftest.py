import io

import pytest

from quoth.formats import read_bytes


@pytest.fixture
def read():
    """Read text, bytes, or an object that can `save` itself, and check what every document promises."""

    def read(name, content):
        if hasattr(content, "save"):
            content.save(stream := io.BytesIO())
            content = stream.getvalue()
        (document,) = read_bytes(name, content.encode() if isinstance(content, str) else content)
        edges = [0, *(edge for block in document.blocks for edge in block[:2]), len(document.text)]
        assert edges == sorted(edges)
        assert list(document.pages) == sorted(document.pages)
        return document

    return read


@pytest.fixture
def outline(read):
    """A file's blocks as lines such as "h2 Rent" or "row Site: west"."""

    def outline(name, content):
        document = read(name, content)
        return [
            f"{f'h{level}' if level else kind} {document.text[start:end]}"
            for start, end, kind, level in document.blocks
        ]

    return outline
