"""How near the reader runs to this processor's int8 matrix speed: python -m bench.reader

The ceiling is one large product through the same ONNX Runtime kernel, on one core. It needs the `onnx` package.
"""

import json
import math
import tempfile
import time
from pathlib import Path

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from quoth.reader import MODEL
from quoth.reader.sessions import import_runtime

onnxruntime = import_runtime()
TOKENS, RUNS, SIDE = 80, 100, 1024


def session(model: Path | bytes, profile: Path | None = None) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_profiling, options.profile_file_prefix = bool(profile), str(profile)
    return onnxruntime.InferenceSession(model, options)


def seconds(graph: onnxruntime.InferenceSession, inputs: dict) -> float:
    graph.run(None, inputs)
    began = time.perf_counter()
    for _ in range(RUNS):
        graph.run(None, inputs)
    return (time.perf_counter() - began) / RUNS


def ceiling() -> float:
    """Multiplications a second."""
    weights = numpy_helper.from_array(np.ones((SIDE, SIDE), np.int8), "weights")
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["rows", "weights"], ["product"])],
        "ceiling",
        [helper.make_tensor_value_info("rows", TensorProto.UINT8, [SIDE, SIDE])],
        [helper.make_tensor_value_info("product", TensorProto.INT32, [SIDE, SIDE])],
        [weights],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    return SIDE**3 / seconds(session(model.SerializeToString()), {"rows": np.ones((SIDE, SIDE), np.uint8)})


def multiplications(model: Path, inputs: dict) -> int:
    """In a graph's int8 products, from the shapes that a profiled run records."""
    with tempfile.TemporaryDirectory() as folder:
        graph = session(model, Path(folder, "profile"))
        graph.run(None, inputs)
        events = [event["args"] for event in json.loads(Path(graph.end_profiling()).read_text())]
    products = [event for event in events if event.get("op_name") in ("DynamicQuantizeMatMul", "MatMulIntegerToFloat")]
    shapes = [[next(iter(event[f"{end}_type_shape"][0].values())) for end in ("input", "output")] for event in products]
    return sum(math.prod(source) * result[-1] for source, result in shapes)


def main() -> None:
    best = ceiling()
    print(f"ceiling: {best / 1e9:.0f} billion multiplications a second")
    inputs = {"ids": np.random.default_rng(0).integers(4, 30_000, (1, TOKENS))}
    for name in ("skim", "read"):
        model = MODEL / f"{name}.onnx"
        taken = seconds(session(model), inputs)
        share = multiplications(model, inputs) / taken / best
        print(f"{name}: {1000 * taken:.1f} ms for {TOKENS} tokens, {share:.0%} of the ceiling")
        inputs = {"hidden": session(model).run(None, inputs)[0]}


if __name__ == "__main__":
    main()
