"""Turns OpenAI's safetensors into an 8-bit CTranslate2 model. CTranslate2's own converter needs PyTorch."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file

from adapters.speech.folder import WEIGHTS
from core.texts import Refusal

Weights = dict[str, NDArray[Any]]


def convert(source: Path, target: Path, name: str) -> None:
    try:
        spec = _spec(source)
        spec.validate()
    except (KeyError, TypeError, ValueError, SafetensorError):
        raise Refusal("speech-no-whisper", name=name) from None
    spec.optimize(quantization="int8_float32")
    try:
        target.mkdir(exist_ok=True)
        spec.save(str(target))
    except OSError as error:
        raise Refusal("model-disk-error", reason=error.strerror or str(error)) from None


def _spec(source: Path) -> Any:
    config, generation, tokenizer = (
        json.loads((source / f"{name}.json").read_bytes())
        for name in ("config", "generation_config", "tokenizer")
    )
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    weights: Weights = {}
    for path in source.iterdir():
        if WEIGHTS.fullmatch(path.name):
            weights |= {name.removeprefix("model."): one for name, one in load_file(path).items()}
    _fill(spec, weights)

    tokens = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    tokens |= {added["id"]: added["content"] for added in tokenizer["added_tokens"]}
    times = (f"<|{step * 0.02:.2f}|>" for step in range(config["vocab_size"]))  # older files leave them out
    spec.register_vocabulary([tokens[n] if n in tokens else next(times) for n in range(config["vocab_size"])])
    spec.config.suppress_ids = generation.get("suppress_tokens") or []
    spec.config.suppress_ids_begin = generation.get("begin_suppress_tokens") or []
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.config.alignment_heads = generation.get("alignment_heads") or []
    return spec


def _fill(spec: Any, weights: Weights) -> None:
    def linear(target: Any, *names: str) -> None:
        """Several are joined into one. Keys have no bias."""
        parts = [weights.pop(f"{name}.weight") for name in names]
        biases = (
            weights.get(f"{name}.bias", np.zeros(len(part), part.dtype))
            for name, part in zip(names, parts, strict=True)
        )
        target.weight, target.bias = np.concatenate(parts), np.concatenate(list(biases))

    def norm(target: Any, name: str) -> None:
        target.gamma, target.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]

    def attention(target: Any, name: str, *groups: str) -> None:
        norm(target.layer_norm, f"{name}_layer_norm")
        for layer, group in zip(target.linear, (*groups, "out"), strict=True):
            linear(layer, *(f"{name}.{part}_proj" for part in group.split()))

    linear(spec.encoder.conv1, "encoder.conv1")
    linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = weights["decoder.embed_tokens.weight"]
    spec.decoder.projection.weight = weights.get("proj_out.weight", spec.decoder.embeddings.weight)
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.position_encodings.encodings = weights[f"{side}.embed_positions.weight"]
        norm(stack.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            name = f"{side}.layers.{number}"
            attention(layer.self_attention, f"{name}.self_attn", "q k v")
            if side == "decoder":
                attention(layer.attention, f"{name}.encoder_attn", "q", "k v")
            norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            linear(layer.ffn.linear_0, f"{name}.fc1")
            linear(layer.ffn.linear_1, f"{name}.fc2")
