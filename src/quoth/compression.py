"""Raw DEFLATE, set up for the kilobyte or so that a passage takes."""

import zlib

# Clearing zlib's default tables takes longer than compressing a passage.
_LEVEL, _WINDOW_BITS, _MEMORY_LEVEL = 3, 12, 5


def compress(data: bytes) -> bytes:
    compressor = zlib.compressobj(_LEVEL, zlib.DEFLATED, -_WINDOW_BITS, _MEMORY_LEVEL)
    return compressor.compress(data) + compressor.flush()


def decompress(data: bytes) -> bytes:
    return zlib.decompress(data, -zlib.MAX_WBITS, 4096)
