"""Raw DEFLATE. On the kilobyte or so that a passage takes, ISA-L packs as tightly as zlib in under half the time."""

from isal import isal_zlib

_RAW = -isal_zlib.MAX_WBITS


def compress(data: bytes) -> bytes:
    return isal_zlib.compress(data, 1, _RAW)


def decompress(data: bytes) -> bytes:
    return isal_zlib.decompress(data, _RAW, 4096)
