"""Fit a `Network` with Adam, and cross-validate it by article."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from quoth.network import Floats, Network, chance

_BATCH = 64
_FOLDS = 3


class Group(NamedTuple):
    """One question's rows, and which of them are right."""

    rows: Floats
    labels: Floats
    weight: float
    article: str


def fit(
    groups: Sequence[Group], features: list[str], listwise: bool, width: int = 16, epochs: int = 15, decay: float = 1e-2
) -> Network:
    """`listwise` makes a group's rows compete in a softmax; otherwise each row's odds stand alone."""
    if listwise:
        groups = [group for group in groups if group.labels.any()]
    rng = np.random.default_rng(0)
    everything = np.concatenate([group.rows for group in groups])
    low, high = everything.min(0), everything.max(0)
    mean, spread = everything.mean(0), everything.std(0) + 0.02
    size = len(features)
    weights = [rng.normal(0, 0.5 / size**0.5, (size, width)), np.zeros(width), rng.normal(0, 0.1, width)]
    weights += [np.zeros(size), np.zeros(1)]
    drift, noise = ([np.zeros_like(w) for w in weights] for _ in range(2))
    steps = max(epochs * len(groups) // _BATCH, 200)
    for step in range(steps):
        batch = [groups[number] for number in rng.integers(len(groups), size=_BATCH)]
        rows = (np.concatenate([group.rows for group in batch]) - mean) / spread
        gradients = _gradients(weights, rows, batch, listwise)
        for weight, gradient, first, second in zip(weights, gradients, drift, noise, strict=True):
            gradient += decay * weight
            first += 0.1 * (gradient - first)
            second += 0.01 * (gradient**2 - second)
            weight -= 0.01 * (1 - step / steps) * first / (np.sqrt(second) + 1e-8)
    hidden, bias, output, direct, offset = weights
    hidden, direct = hidden / spread[:, None], direct / spread  # the network takes raw features
    return Network(features, low, high, hidden, bias - mean @ hidden, output, direct, offset[0] - mean @ direct)


def held_out_odds(groups: Sequence[Group], features: list[str], listwise: bool, **settings: float) -> list[Floats]:
    """Each group's odds, from a network that saw no question about its article."""
    folds = [zlib.crc32(group.article.encode()) % _FOLDS for group in groups]
    networks = [
        fit([group for group, fold in zip(groups, folds, strict=True) if fold != held], features, listwise, **settings)
        for held in range(_FOLDS)
    ]
    return [networks[fold].odds_of(group.rows) for group, fold in zip(groups, folds, strict=True)]


def _gradients(weights: list[Floats], rows: Floats, batch: list[Group], listwise: bool) -> list[Floats]:
    hidden, bias, output, direct, offset = weights
    labels = np.concatenate([group.labels for group in batch])
    owner = np.repeat(np.arange(len(batch)), [len(group.labels) for group in batch])
    inner = np.tanh(rows @ hidden + bias)
    odds = inner @ output + rows @ direct + offset
    if listwise:
        mass = np.exp(odds - odds.max())
        error = mass / np.bincount(owner, mass)[owner] - mass * labels / np.bincount(owner, mass * labels)[owner]
    else:
        error = chance(odds) - labels
    importance = np.array([group.weight for group in batch])
    error *= (importance / importance.sum())[owner]
    back = np.outer(error, output) * (1 - inner**2)
    return [rows.T @ back, back.sum(0), inner.T @ error, rows.T @ error, error.sum(keepdims=True)]
