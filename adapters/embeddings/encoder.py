"""Runs a model's folder with ONNX Runtime."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import CompiledTokenizer, Tokenizer, Truncation

from adapters.embeddings.folder import described
from adapters.embeddings.prefixes import prefixes
from adapters.json_objects import Json

_MOST_TOKENS = 512
_GRAPH_VERSION = 1  # raise it when `bert_graph` changes


class Encoder:
    """One text at a time: nothing is padded, and a vector does not depend on its neighbours."""

    def __init__(self, folder: Path, weights: Path, name: str, cache: Path) -> None:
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
        with ThreadPoolExecutor(1) as pool:  # a multilingual vocabulary takes seconds to compile
            tokenizer = pool.submit(_tokenizer, folder, min(filter(None, limits)))
            self._session = _session(weights, config, cache)
        self._tokenizer = tokenizer.result()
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


def _tokenizer(folder: Path, most_tokens: int) -> CompiledTokenizer:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=most_tokens)
    return tokenizer.compile()


def _session(weights: Path, config: Json, cache: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # texts run side by side instead
    options.log_severity_level = 4  # failures are raised as well
    model: str | bytes = str(weights)
    if weights.suffix == ".safetensors":
        weights = weights.resolve()  # Hugging Face's cache holds links, which the runtime will not follow
        model = _graph(weights, config, cache)
        options.add_session_config_entry(
            "session.model_external_initializers_file_folder_path", str(weights.parent)
        )
    onnxruntime.disable_telemetry_events()
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _graph(weights: Path, config: Json, cache: Path) -> bytes:
    """Kept, because importing the library that builds it takes longer than a search."""
    origin = ascii((_GRAPH_VERSION, str(weights), weights.stat().st_mtime_ns, config))
    path = cache / f"graph-{hashlib.sha256(origin.encode()).hexdigest()[:16]}.onnx"
    if not path.exists():
        from adapters.embeddings.bert import bert_graph

        cache.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(f".{os.getpid()}.part")
        partial.write_bytes(bert_graph(config, weights))
        partial.replace(path)
    return path.read_bytes()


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
