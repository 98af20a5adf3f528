"""Validation on the first 600 rows of each set: python -m bench.validation DATA [--system prodicos]"""

import argparse
import time
from pathlib import Path

import quoth
from bench.data import rows
from quoth.evaluate.measures import calibration_error

SETS = ("news", "systems", "llm", "french")
REPORTED = 600  # the rows after these are for fitting


def measure(examples: list[dict], system: str) -> dict[str, float]:
    validations, times = [], []
    for row in examples:
        started = time.perf_counter()
        validations.append(quoth.validate(row["question"], row["answer"], [row["passage"]], system=system))
        times.append(time.perf_counter() - started)
    confidences, labels = [each.confidence for each in validations], [row["label"] for row in examples]
    pairs = [(each.verdict == "supported", label) for each, label in zip(validations, labels, strict=True)]
    hits, right = pairs.count((True, True)), sum(labels)
    accepted = sum(is_accepted for is_accepted, _ in pairs)
    return {
        "balanced": 50 * (hits / right + pairs.count((False, False)) / (len(pairs) - right)),
        "precision": hits / max(accepted, 1),
        "recall": hits / right,
        "F": 2 * hits / (accepted + right),
        "calibration": calibration_error(zip(confidences, labels, strict=True)),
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
