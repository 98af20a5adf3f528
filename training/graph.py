"""Build ONNX graphs out of the operators that ONNX Runtime runs fastest on a CPU."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from training.network import HEADS

Array = NDArray[Any]
RUNTIME_OPERATORS = {"DynamicQuantizeMatMul", "FastGelu", "MultiHeadAttention"}


class Graph:
    """Weights keep the network's names, so that training can start again from the file."""

    def __init__(self, weights: dict[str, Array], dither: bool) -> None:
        self.weights, self.dither, self.rng = weights, dither, np.random.default_rng(0)
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def quantised(self, weight: Array, largest: int) -> tuple[Array, Array]:
        """Integers up to `largest`, and one scale for each row."""
        scale = np.abs(weight).max(1) / largest
        noise = self.rng.uniform(-0.5, 0.5, weight.shape) if self.dither else 0
        return np.round(weight / scale[:, None] + noise).clip(-largest, largest).astype(np.int8), scale

    def constant(self, value: Array, name: str = "") -> str:
        self.constants.append(numpy_helper.from_array(value, name or f"c{len(self.constants)}"))
        return self.constants[-1].name

    def ops(self, kind: str, inputs: tuple[str | Array, ...], count: int, **attributes: Any) -> list[str]:
        """Add an operator that has `count` results."""
        names = [one if isinstance(one, str) else self.constant(one) for one in inputs]
        results = [f"v{len(self.nodes)}_{n}" for n in range(count)]
        domain = "com.microsoft" if kind in RUNTIME_OPERATORS else ""
        self.nodes.append(helper.make_node(kind, names, results, domain=domain, **attributes))
        return results

    def op(self, kind: str, *inputs: str | Array, **attributes: Any) -> str:
        return self.ops(kind, inputs, 1, **attributes)[0]

    def optional(self, name: str, default: Array) -> str:
        """An optional input's value. An overridable constant would do, but the runtime warns of it on loading."""
        branches = {
            "then_branch": helper.make_node("OptionalGetElement", [name], ["given"]),
            "else_branch": helper.make_node("Identity", [self.constant(default, f"default.{name}")], ["default"]),
        }
        graphs = {
            side: helper.make_graph([node], side, [], [helper.make_empty_tensor_value_info(node.output[0])])
            for side, node in branches.items()
        }
        return self.op("If", self.op("OptionalHasElement", name), **graphs)

    def floats(self, name: str) -> str:
        return self.constant(self.weights[name], name)

    def words(self, ids: str) -> str:
        table, scale = self.quantised(self.weights["words.weight"], 127)
        vectors = self.op("Gather", self.constant(table, "words.weight"), ids)
        scales = self.op("Gather", self.constant(scale[:, None], "words.weight.scale"), ids)
        return self.op("Mul", self.op("Cast", vectors, to=onnx.TensorProto.FLOAT), scales)

    def linear(self, x: str, name: str) -> str:
        weight, bias = self.weights[f"{name}.weight"], self.floats(f"{name}.bias")
        if len(weight) <= 2:
            return self.op("Add", self.op("MatMul", x, self.constant(weight.T, f"{name}.weight")), bias)
        # 7 bits: AVX2 processors without VNNI overflow on full-range u8 x s8 products.
        whole, scale = self.quantised(weight, 63)
        stored = self.constant(whole.T, f"{name}.weight"), self.constant(scale, f"{name}.weight.scale")
        return self.op("DynamicQuantizeMatMul", x, *stored, "", bias)

    def norm(self, x: str, skip: str, name: str) -> str:
        # Sum, because the runtime would fuse Add and the norm into a much slower SkipLayerNormalization.
        scale, bias = self.floats(f"{name}.weight"), self.floats(f"{name}.bias")
        return self.op("LayerNormalization", self.op("Sum", x, skip), scale, bias, epsilon=1e-5)

    def two_linears(self, x: str, first: str, second: str) -> str:
        return self.linear(self.op("FastGelu", self.linear(x, first)), second)

    def head(self, x: str, name: str) -> str:
        return self.two_linears(x, f"{name}.0", f"{name}.2")

    def layer(self, x: str, name: str) -> str:
        q, k, v = self.ops("Split", (self.linear(x, f"{name}.qkv"),), 3, axis=2, num_outputs=3)
        seen = self.linear(self.op("MultiHeadAttention", q, k, v, num_heads=HEADS), f"{name}.mix")
        x = self.norm(seen, x, f"{name}.norm1")
        return self.norm(self.two_linears(x, f"{name}.up", f"{name}.down"), x, f"{name}.norm2")

    def save(self, path: Path, inputs: list[onnx.ValueInfoProto], outputs: dict[str, tuple[str, int]]) -> None:
        """`outputs` gives each output's name the value that it shows, and that value's width."""
        self.nodes += [helper.make_node("Identity", [value], [name]) for name, (value, _) in outputs.items()]
        shown = [per_token(name, width) for name, (_, width) in outputs.items()]
        graph = helper.make_graph(self.nodes, path.stem, inputs, shown, self.constants)
        sets = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
        onnx.save(helper.make_model(graph, opset_imports=sets, ir_version=8), path)


def per_token(name: str, width: int) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1, "n", width])
