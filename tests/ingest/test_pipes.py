import os

import pytest

import quoth


def test_a_pipe_is_named_as_one():
    reading, writing = os.pipe()
    with os.fdopen(reading), os.fdopen(writing, "w"), pytest.raises(quoth.InputError, match="a pipe cannot be indexed"):
        quoth.Collection().sync(f"/dev/fd/{reading}")
