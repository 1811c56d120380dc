"""Imports aiogram without building the schemas of its six hundred types and methods.

Building them all would be half of the bot's start-up and a third of its memory, and it uses a few dozen.
pydantic builds each at its first use instead.
"""

import importlib
import re
import sys
from inspect import get_annotations
from typing import Any

from pydantic import BaseModel


def _import_aiogram() -> None:
    rebuild, config = vars(BaseModel)["model_rebuild"], BaseModel.model_config

    def put_off(model: type[BaseModel], /, **options: Any) -> Any:
        """aiogram passes what its annotations name. Later, pydantic will look for that in their module."""
        names = options.get("_types_namespace")
        if not names or not model.__module__.startswith("aiogram."):
            return rebuild.__func__(model, **options)
        module = vars(sys.modules[model.__module__])
        annotations = [get_annotations(base) for base in model.__mro__ if base is not BaseModel]
        for name in names.keys() & re.findall(r"\w+", str(annotations)):
            module.setdefault(name, names[name])
        return None

    BaseModel.model_rebuild = classmethod(put_off)  # type: ignore[method-assign, assignment]
    BaseModel.model_config = config | {"defer_build": True}
    try:
        aiogram = importlib.import_module("aiogram")
    finally:
        BaseModel.model_rebuild, BaseModel.model_config = rebuild, config  # type: ignore[method-assign]
    aiogram.types.Message.model_rebuild()  # the largest: updates and responses then share it


_import_aiogram()
