"""Runs a model's folder with ONNX Runtime."""

from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer, Truncation

from adapters.embeddings.folder import described
from adapters.embeddings.prefixes import prefixes

_MOST_TOKENS = 512


class Encoder:
    """One text at a time: nothing is padded, and a vector does not depend on its neighbours."""

    def __init__(self, folder: Path, weights: Path, name: str) -> None:
        config = described(folder, "config.json")
        origin = f"{name} {config.get('_name_or_path', '')}"
        prompts = described(folder, "config_sentence_transformers.json").get("prompts") or {}
        asked, told = prefixes(origin)
        self._asked = prompts.get("query") or asked
        self._told = prompts.get("document") or prompts.get("passage") or told
        self._pooled = _pooled_token(folder, origin.lower())
        limits = (
            described(folder, "sentence_bert_config.json").get("max_seq_length"),
            described(folder, "tokenizer_config.json").get("model_max_length"),
            config.get("max_position_embeddings"),
            _MOST_TOKENS,
        )
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=min(filter(None, limits)))
        self._tokenizer = tokenizer.compile()

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # texts run side by side instead
        options.log_severity_level = 4  # failures are raised as well
        model: str | bytes = str(weights)
        if weights.suffix == ".safetensors":
            from adapters.embeddings.bert import bert_graph

            weights = weights.resolve()  # Hugging Face's cache holds links, which the runtime will not follow
            model = bert_graph(config, weights)
            options.add_session_config_entry(
                "session.model_external_initializers_file_folder_path", str(weights.parent)
            )
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self._inputs = [one.name for one in self._session.get_inputs()]
        outputs = [one.name for one in self._session.get_outputs()]
        self._output = "sentence_embedding" if "sentence_embedding" in outputs else outputs[0]

    def encode(self, text: str, question: bool) -> list[float]:
        text = (self._asked if question else self._told) + text.encode(errors="replace").decode()
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        known = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
            "position_ids": np.arange(ids.size, dtype=np.int64)[None],
        }
        states = self._session.run([self._output], {name: known[name] for name in self._inputs})[0][0]
        if states.ndim == 2:
            states = states.mean(axis=0) if self._pooled is None else states[self._pooled]
        return list(states.tolist())


def _pooled_token(folder: Path, origin: str) -> int | None:
    """Which token stands for the text; None for the mean of all. ONNX copies often omit the description."""
    if pooling := described(folder, "1_Pooling/config.json"):
        if pooling.get("pooling_mode_cls_token") or pooling.get("pooling_mode") == "cls":
            return 0
        return (
            -1
            if pooling.get("pooling_mode_lasttoken") or pooling.get("pooling_mode") == "lasttoken"
            else None
        )
    return 0 if any(family in origin for family in ("bge-", "arctic-embed", "mxbai-embed")) else None
