"""Write a model as the two int8 ONNX graphs that Quoth runs.

skim.onnx: ids [1, n] -> hidden [1, n, 384], skim [1, n, 1]
read.onnx: hidden, and optionally keep -> start and end logits [1, n, 2], the window's relevance added to the start
"""

from pathlib import Path

import click
import numpy as np
from onnx import TensorProto, helper

from training import models
from training.graph import Graph, per_token
from training.network import DROP_POWERS, FEWEST_KEPT, HIDDEN, LAYERS, NEVER, POSITIONS, SKIM_DEPTH

ZERO, ONE = np.array([0]), np.array([1])


def write_skim(g: Graph, layers: list[int], path: Path) -> None:
    positions = g.op("Slice", g.floats("positions.weight"), ZERO, g.op("Shape", "ids", start=1))
    x = g.norm(g.words("ids"), positions, "norm")
    for number in layers:
        x = g.layer(x, f"layers.{number}")
    ids = helper.make_tensor_value_info("ids", TensorProto.INT64, [1, "n"])
    g.save(path, [ids], {"hidden": (x, HIDDEN), "skim": (g.head(x, "skim"), 1)})


def survivors(g: Graph, x: str, depth: int, length: str, keep: str) -> str:
    """The places in `x` of the tokens that go on. The first token, which judges the window, stays first."""
    share = g.op("Pow", keep, np.array(DROP_POWERS[depth], "f"))
    room = g.op("Ceil", g.op("Mul", g.op("Cast", length, to=TensorProto.FLOAT), share))
    room = g.op("Max", g.op("Cast", room, to=TensorProto.INT64), np.array([FEWEST_KEPT]))
    present = g.op("Shape", x, start=1, end=2)
    lead = g.op("Slice", -NEVER * np.eye(1, POSITIONS, dtype="f")[0], ZERO, present)
    worth = g.op("Add", g.op("Reshape", g.head(x, f"keeps.{depth}"), present), lead)
    return g.ops("TopK", (worth, g.op("Min", room, present)), 2)[1]


def write_read(g: Graph, layers: list[int], default_keep: float, path: Path) -> None:
    x, keep = "hidden", g.optional("keep", np.array(default_keep, "f"))
    length = g.op("Shape", x, start=1, end=2)
    places = g.op("Slice", np.arange(POSITIONS), ZERO, length)
    for number in range(SKIM_DEPTH, LAYERS):
        if number in DROP_POWERS and f"keeps.{number}.0.weight" in g.weights:
            kept = survivors(g, x, number, length, keep)
            x, places = g.op("Gather", x, kept, axis=1), g.op("Gather", places, kept)
        if number in layers:
            x = g.layer(x, f"layers.{number}")
    relevance = g.linear(g.op("Tanh", g.linear(g.op("Slice", x, ZERO, ONE, ONE), "pool")), "relevance")
    found = g.op("Add", g.linear(x, "span"), g.op("Mul", relevance, np.array([1, 0], "f")))
    blank = g.op("Slice", np.full((1, POSITIONS, 2), NEVER, "f"), ZERO, length, ONE)
    places = g.op("Expand", g.op("Reshape", places, np.array([1, -1, 1])), np.array([1, 1, 2]))
    scalar = helper.make_tensor_type_proto(TensorProto.FLOAT, [])
    inputs = [per_token("hidden", HIDDEN), helper.make_value_info("keep", helper.make_optional_type_proto(scalar))]
    g.save(path, inputs, {"logits": (g.op("ScatterElements", blank, places, found, axis=1), 2)})


def export(model: models.Model, out: Path, keep: float, dither: bool = False) -> None:
    """`dither` rounds at random. Plain rounding would undo a brief training of weights that were integers."""
    weights = {name: value.float().numpy() for name, value in model.weights.items()}
    model.save_tokenizer(out)
    write_skim(Graph(weights, dither), [number for number in model.layers if number < SKIM_DEPTH], out / "skim.onnx")
    write_read(Graph(weights, dither), model.layers, keep, out / "read.onnx")


@click.command(help=__doc__)
@click.argument("source", type=models.FOLDER)
@click.argument("out", type=Path)
@click.option("--keep", type=click.FloatRange(0, 1), default=1.0, help="Default share of tokens read.")
def main(source: Path, out: Path, keep: float) -> None:
    export(models.load(source), out, keep)


if __name__ == "__main__":
    main()
