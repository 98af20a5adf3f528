"""Fit the sentence ranker and the confidence: python -m training.cascade DATA GUIDES SCRATCH [--model FOLDER]

It uses only the suites' tuning questions, prints accuracy cross-validated by article, and writes
ranker.json and confidence.json beside the model.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from bench.suites import guide_suites, office_suites, suites
from quoth import Effort
from quoth.network import Floats, chance
from quoth.reader import MODEL
from quoth.select.answers import SUPPORT_NEEDED, standing
from training.cascade.cases import all_cases, in_collection
from training.cascade.examples import Example, form_examples, sentence_examples
from training.cascade.fitting import Group, fit, held_out_odds
from training.cascade.recorded import RecordedReader

_RANKER_QUESTIONS = 2500
# How far small suites are raised towards large ones. Their patterns judge leniently, which would inflate confidence.
_LEVELLING = {"ranker": 0.6, "confidence": 0.0}
_UNANSWERABLE = 0.3  # what a question with no answer weighs; most that people ask have one

# Each idea, most of them from the classic systems, and the features that carry it.
ABLATIONS = {
    "answer types": "has_type has_best_type lacks_type lacks_figure is_type is_annotation",
    "proximity": "pairs density",
    "definition patterns": "defines",
    "synonyms": "synonyms",
    "redundancy": "agreeing equal_share kin_share",
}


def groups_of(examples: list[Example], levelling: float, without: str = "") -> list[Group]:
    sizes = Counter(example.suite for example in examples)
    kept = np.array([name not in without.split() for name in examples[0].features])
    return [
        Group(
            example.rows * kept,
            example.right,
            sizes[example.suite] ** -levelling * (1 if example.is_answerable else _UNANSWERABLE),
            example.article,
        )
        for example in examples
    ]


def first(example: Example, odds: Floats) -> int:
    return int((standing(odds, example.column("weight")) if "weight" in example.features else odds).argmax())


def first_right(examples: list[Example], odds: list[Floats]) -> str:
    right = defaultdict(list)
    for example, scores in zip(examples, odds, strict=True):
        if example.is_answerable and example.situation in (Effort.NORMAL, Effort.THOROUGH):
            right[example.suite].append(example.right[first(example, scores)])
    return "  ".join(f"{suite} {100 * np.mean(outcomes):.1f}" for suite, outcomes in right.items())


def fit_network(name: str, examples: list[Example], model: Path, ablate: bool) -> list[Floats]:
    """Write a network, and return each example's held-out odds."""
    features, listwise = examples[0].features, name == "ranker"
    groups = groups_of(examples, _LEVELLING[name])
    fit(groups, features, listwise).save(model / f"{name}.json")
    odds = held_out_odds(groups, features, listwise)
    print(f"{name}, first is right: {first_right(examples, odds)}", flush=True)
    for idea, without in ABLATIONS.items() if ablate else ():
        if set(without.split()).intersection(features):
            lacking = held_out_odds(groups_of(examples, _LEVELLING[name], without), features, listwise)
            print(f"  without {idea}: {first_right(examples, lacking)}", flush=True)
    return odds


def report_decisions(examples: list[Example], confidence: list[Floats]) -> None:
    outcomes = defaultdict(list)
    for example, odds in zip(examples, confidence, strict=True):
        best = first(example, odds)
        row = example.right[best], chance(odds)[best], chance(example.column("kin_weight"))[best] >= SUPPORT_NEEDED
        outcomes[example.suite, example.situation, example.is_answerable].append(row)
    for (suite, situation, is_answerable), rows in outcomes.items():
        right, sure, answered = np.array(rows).T
        print(
            f"{suite:10} {situation:12} {'' if is_answerable else 'no answer':9} {len(rows):5}  "
            f"right {right.mean():.3f}  confidence {sure.mean():.3f}  answered {answered.mean():.3f}  "
            f"right when answered {right @ answered / max(answered.sum(), 1):.3f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public suites")
    parser.add_argument("guides", type=Path, help="the folder that bench/guides/fetch.sh fills")
    parser.add_argument("scratch", type=Path, help="a folder for indexes and the reader's recorded results")
    parser.add_argument("--model", type=Path, default=MODEL)
    parser.add_argument("--ablate", action="store_true", help="also fit without each of the classic systems' ideas")
    args = parser.parse_args()
    every_suite = suites(args.data) + guide_suites(args.guides) + office_suites()

    cases = (case for s in every_suite for case in in_collection(s, args.scratch, Effort.THOROUGH, _RANKER_QUESTIONS))
    fit_network("ranker", sentence_examples(cases), args.model, args.ablate)

    cases = (case for suite in every_suite for case in all_cases(suite, args.scratch))
    examples = form_examples(cases, args.model, RecordedReader(args.model, args.scratch))
    report_decisions(examples, fit_network("confidence", examples, args.model, args.ablate))


if __name__ == "__main__":
    main()
