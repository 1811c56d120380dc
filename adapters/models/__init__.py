"""Finds, installs and calls language models. `ModelRegistry` is the way in."""

from adapters.models.registry import ModelRegistry
from adapters.models.settings import ModelSettings

__all__ = ["ModelRegistry", "ModelSettings"]
