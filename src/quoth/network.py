"""A network with one hidden layer: the small fitted models that rank sentences and weigh answers."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from quoth.errors import InputError

Floats: TypeAlias = NDArray[np.float64]
Columns: TypeAlias = Mapping[str, Floats]  # each feature's value for each row


@dataclass(frozen=True)
class Network:
    features: list[str]
    low: Floats  # features are clipped to the range that the fit saw, so nothing is extrapolated
    high: Floats
    hidden: Floats
    bias: Floats
    output: Floats
    direct: Floats  # a linear path around the hidden layer
    offset: float

    def odds(self, columns: Columns) -> Floats:
        """Log-odds for each row."""
        return self.odds_of(to_matrix(columns, self.features))

    def odds_of(self, matrix: Floats) -> Floats:
        rows = matrix.clip(self.low, self.high)
        odds: Floats = np.tanh(rows @ self.hidden + self.bias) @ self.output + rows @ self.direct + self.offset
        return odds

    def save(self, path: Path) -> None:
        fields = {
            name: value if name == "features" else np.round(value, 5).tolist() for name, value in vars(self).items()
        }
        lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in fields.items())
        path.write_text("{\n" + ",\n".join(lines) + "\n}\n")

    @staticmethod
    def load(path: Path) -> "Network":
        try:
            fields = json.loads(path.read_bytes())
            features, offset = fields.pop("features"), fields.pop("offset")
            return Network(features, offset=offset, **{name: np.array(value) for name, value in fields.items()})
        except (ValueError, LookupError, TypeError, AttributeError):
            raise InputError(f"{path}: not a fitted network") from None


def to_matrix(columns: Columns, features: list[str]) -> Floats:
    return np.array([columns[name] for name in features]).T


def chance(odds: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-odds))
    return chances
