"""Imports aiogram without building a validator for each of its hundreds of types, which takes seconds.

aiogram marks its types to be built on first use, yet builds them all at import, only to tell pydantic
what their forward references mean. Putting those names in each type's module does that as well.
"""

import importlib
import sys
from typing import Any

from pydantic import BaseModel


def import_aiogram() -> None:
    rebuild = vars(BaseModel)["model_rebuild"]

    def postpone(model: type[BaseModel], /, **options: Any) -> Any:
        names = options.get("_types_namespace")
        if not names or not model.__module__.startswith("aiogram.types."):
            return rebuild.__func__(model, **options)
        module = vars(sys.modules[model.__module__])
        module.update(names | module)
        return None

    BaseModel.model_rebuild = classmethod(postpone)  # type: ignore[method-assign, assignment]
    try:
        importlib.import_module("aiogram")
    finally:
        BaseModel.model_rebuild = rebuild  # type: ignore[method-assign]
