import os

import pytest

import quoth


def test_a_pipe_is_named_as_one():
    reading, writing = os.pipe()
    with open(reading), open(writing, "w"), pytest.raises(quoth.InputError, match="a pipe cannot be indexed"):
        quoth.Collection().sync(f"/dev/fd/{reading}")
