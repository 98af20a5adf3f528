"""Validation on the first 600 rows of each set: python -m bench.validation DATA [--system prodicos]"""

import argparse
import time
from pathlib import Path

import quoth
from bench.data import rows

SETS = ("news", "systems", "llm", "french")
REPORTED = 600  # the rows after these are for fitting
_BINS = 10


def calibration_error(judged: list[tuple[float, bool]]) -> float:
    """The gap between confidence and accuracy, averaged over ten bins by their size."""
    gaps = [0.0] * _BINS
    for confidence, is_right in judged:
        gaps[min(int(confidence * _BINS), _BINS - 1)] += confidence - is_right
    return sum(map(abs, gaps)) / len(judged)


def measure(examples: list[dict], system: str) -> dict[str, float]:
    validations, times = [], []
    for row in examples:
        started = time.perf_counter()
        validations.append(quoth.validate(row["question"], row["answer"], [row["passage"]], system=system))
        times.append(time.perf_counter() - started)
    pairs = [(each.verdict == "supported", row["label"]) for each, row in zip(validations, examples, strict=True)]
    hits, right = pairs.count((True, True)), sum(label for _, label in pairs)
    accepted = sum(is_accepted for is_accepted, _ in pairs)
    return {
        "balanced": 50 * (hits / right + pairs.count((False, False)) / (len(pairs) - right)),
        "precision": hits / max(accepted, 1),
        "recall": hits / right,
        "F": 2 * hits / (accepted + right),
        "calibration": calibration_error(
            [(v.confidence, label) for v, (_, label) in zip(validations, pairs, strict=True)]
        ),
        "median ms": 1000 * sorted(times)[len(times) // 2],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--system", default="quoth", choices=["quoth", "prodicos"])
    parser.add_argument("--sets", nargs="+", default=SETS, choices=SETS)
    parser.add_argument("--rows", type=int, default=REPORTED)
    arguments = parser.parse_args()
    for name in arguments.sets:
        figures = measure(rows(arguments.data / "validation" / f"{name}.jsonl.gz")[: arguments.rows], arguments.system)
        print(f"{name:8}", *(f"{key} {value:.{2 if value < 1 else 1}f}" for key, value in figures.items()), sep="  ")


if __name__ == "__main__":
    main()
