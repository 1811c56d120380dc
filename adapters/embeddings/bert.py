"""Describes a BERT encoder to ONNX Runtime, for models published as safetensors.

The graph only points into the file, so nothing is converted or copied, and PyTorch is not needed.
"""

import json
import math
from pathlib import Path
from typing import Any

from onnx import TensorProto, helper

from adapters.json_objects import Json


def bert_graph(config: Json, weights: Path) -> bytes:
    """Takes one text's `input_ids` and gives `last_hidden_state`."""
    graph = _Graph(weights, config)
    ids = graph.add("Squeeze", "input_ids", graph.constant([0]))
    places = graph.add(
        "Slice",
        graph.weight("embeddings.position_embeddings.weight"),
        graph.constant([0]),
        graph.add("Shape", ids),
    )
    kind = graph.add("Gather", graph.weight("embeddings.token_type_embeddings.weight"), graph.constant([0]))
    words = graph.add("Gather", graph.weight("embeddings.word_embeddings.weight"), ids)
    state = graph.normalised("embeddings", graph.add("Add", words, kind), places)
    for number in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{number}"
        attended = graph.dense(
            f"{layer}.attention.output.dense", graph.attention(f"{layer}.attention.self", state)
        )
        state = graph.normalised(f"{layer}.attention.output", attended, state)
        widened = graph.add("Gelu", graph.dense(f"{layer}.intermediate.dense", state))
        state = graph.normalised(f"{layer}.output", graph.dense(f"{layer}.output.dense", widened), state)
    graph.nodes.append(helper.make_node("Unsqueeze", [state, graph.constant([0])], ["last_hidden_state"]))
    whole = helper.make_graph(
        graph.nodes,
        "bert",
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])],
        [helper.make_tensor_value_info("last_hidden_state", TensorProto.FLOAT, None)],
        graph.tensors,
    )
    model = helper.make_model(whole, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)
    return bytes(model.SerializeToString())


class _Graph:
    def __init__(self, weights: Path, config: Json) -> None:
        self.nodes: list[Any] = []
        self.tensors: list[Any] = []
        self._file, self._config = weights.name, config
        with weights.open("rb") as file:
            length = int.from_bytes(file.read(8), "little")
            header = json.loads(file.read(min(length, weights.stat().st_size)))
        self._start = 8 + length
        self._stored = {name.removeprefix("bert."): entry for name, entry in header.items()}

    def add(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = f"step{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def constant(self, numbers: list[int]) -> str:
        return self.add("Constant", value_ints=numbers)

    def weight(self, name: str) -> str:
        stored = self._stored[name]
        first, last = stored["data_offsets"]
        kind = {"F32": TensorProto.FLOAT, "F16": TensorProto.FLOAT16, "BF16": TensorProto.BFLOAT16}
        tensor = TensorProto(
            name=name,
            dims=stored["shape"],
            data_type=kind[stored["dtype"]],
            data_location=TensorProto.EXTERNAL,
        )
        for key, value in (
            ("location", self._file),
            ("offset", self._start + first),
            ("length", last - first),
        ):
            tensor.external_data.add(key=key, value=str(value))
        self.tensors.append(tensor)
        return name if stored["dtype"] == "F32" else self.add("Cast", name, to=TensorProto.FLOAT)

    def dense(self, name: str, state: str) -> str:
        return self.add("Gemm", state, self.weight(f"{name}.weight"), self.weight(f"{name}.bias"), transB=1)

    def normalised(self, name: str, state: str, residual: str) -> str:
        scale, bias = (self.weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        total = self.add("Add", state, residual)
        return self.add("LayerNormalization", total, scale, bias, epsilon=self._config["layer_norm_eps"])

    def attention(self, name: str, state: str) -> str:
        width, heads = self._config["hidden_size"], self._config["num_attention_heads"]

        def by_head(part: str, order: list[int]) -> str:
            split = self.add("Reshape", self.dense(f"{name}.{part}", state), self.constant([0, heads, -1]))
            return self.add("Transpose", split, perm=order)

        scores = self.add("MatMul", by_head("query", [1, 0, 2]), by_head("key", [1, 2, 0]))
        scaled = self.add("Div", scores, self.add("Constant", value_float=math.sqrt(width / heads)))
        mixed = self.add("MatMul", self.add("Softmax", scaled, axis=-1), by_head("value", [1, 0, 2]))
        return self.add("Reshape", self.add("Transpose", mixed, perm=[1, 0, 2]), self.constant([0, width]))
