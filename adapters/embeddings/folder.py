"""A model's folder, laid out as on Hugging Face."""

from collections.abc import Collection
from pathlib import Path

from adapters.json_objects import Json, json_object
from core.model.port import ModelFailure

SAFETENSORS = "model.safetensors"
DESCRIPTIONS = (
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "sentence_bert_config.json",
    "config_sentence_transformers.json",
    "1_Pooling/config.json",
)
_ONNX = (
    "onnx/model.onnx",
    "model.onnx",
    "onnx/model_quantized.onnx",
    "model_quantized.onnx",
    "model_optimized.onnx",
)


def described(folder: Path, name: str) -> Json:
    path = folder / name
    return (json_object(path.read_bytes()) if path.is_file() else None) or {}


def weights_among(names: Collection[str], folder: Path, model: str) -> list[str]:
    """The file to run, then any that it needs. Safetensors are mapped, not read, so they take less memory."""
    config = described(folder, "config.json")
    is_plain_bert = (
        config.get("model_type") == "bert"
        and config.get("hidden_act") == "gelu"
        and config.get("position_embedding_type", "absolute") == "absolute"
    )
    runnable = [name for name in (SAFETENSORS, *_ONNX) if name in names and (is_plain_bert or name in _ONNX)]
    if not runnable or "tokenizer.json" not in names:
        raise ModelFailure("search-no-weights", name=model)
    return [name for name in (runnable[0], f"{runnable[0]}_data", f"{runnable[0]}.data") if name in names]


def weights_in(folder: Path, model: str) -> Path:
    names = [name for name in (SAFETENSORS, *_ONNX, *DESCRIPTIONS) if (folder / name).is_file()]
    return folder / weights_among(names, folder, model)[0]
