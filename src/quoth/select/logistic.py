"""Logistic regression, for training AnSel and fitting confidence."""

from collections.abc import Sequence
from typing import TypeAlias

Options: TypeAlias = Sequence[tuple[Sequence[float], bool]]  # each option's features, and whether it is right

_STEPS = 300
_RIDGE = 0.05  # keeps the weights finite when a few examples can be told apart perfectly
_SETTLED = 1e-6


def fit_choices(choices: Sequence[Options]) -> list[float]:
    """Weights under which each choice's right options are likeliest, an option's odds being exp(weights·features).

    Every choice needs a right option. For a yes-or-no outcome, let "no" be an option whose features are all 0.
    """
    import numpy as np

    features = np.array([option for choice in choices for option, _ in choice], dtype=float)
    is_right = np.array([right for choice in choices for _, right in choice])
    sizes = [len(choice) for choice in choices]
    starts = np.cumsum([0, *sizes[:-1]])

    def chances(scores: np.ndarray) -> np.ndarray:
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
        return np.asarray(odds / np.repeat(np.add.reduceat(odds, starts), sizes))

    weights = np.zeros(features.shape[1])
    for _ in range(_STEPS):  # Newton's method, with steps short enough not to overshoot
        scores = features @ weights
        expected, wanted = chances(scores), chances(np.where(is_right, scores, -np.inf))
        centred = features - np.repeat(np.add.reduceat(features * expected[:, None], starts), sizes, axis=0)
        curvature = (centred.T * expected) @ centred + _RIDGE * np.eye(len(weights))
        step = np.linalg.solve(curvature, centred.T @ (wanted - expected) - _RIDGE * weights)
        weights += step / max(1, np.abs(centred @ step).max() / 2)
        if np.abs(step).max() < _SETTLED:
            break
    return [float(weight) for weight in weights]
