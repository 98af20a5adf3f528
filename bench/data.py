"""Read the public data sets that the benchmarks take as an argument."""

import gzip
import json
from pathlib import Path


def rows(path: Path) -> list[dict]:
    """The records of a JSON Lines file, gzipped or not."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
