"""Storage and search, behind the protocols of `protocol.py`."""
