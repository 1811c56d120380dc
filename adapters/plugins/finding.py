"""Where plugins are: in installed distributions' entry points, and in the plugins folder."""

import importlib
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from importlib.machinery import ModuleSpec
from importlib.metadata import entry_points
from importlib.util import module_from_spec
from pathlib import Path

GROUP = "chancery.plugins"
PACKAGE = "chancery_plugins"  # the folder is imported as this, so that no file in it shadows a library

_NOT_PLUGINS = re.compile(r"[._].*|tests?|test_.*|.*_test|conftest")


@dataclass(frozen=True)
class Found:
    name: str
    origin: str  # its module or its file
    load: Callable[[], object]  # the module, or `setup` itself


@cache
def installed() -> tuple[Found, ...]:
    """Chancery's own come first, so that they keep their names."""
    found = (Found(_name(point.name), point.value, point.load) for point in entry_points(group=GROUP))
    return tuple(sorted(found, key=lambda one: (not is_built_in(one), one.name)))


def is_built_in(plugin: Found) -> bool:
    return plugin.origin.startswith("adapters.connectors.")


def in_folder(folder: Path) -> Iterator[Found]:
    """Raises OSError if the folder is there but cannot be read."""
    if not folder.exists():
        return
    for name in [name for name in sys.modules if name.partition(".")[0] == PACKAGE]:
        del sys.modules[name]
    sys.modules[PACKAGE] = module_from_spec(ModuleSpec(PACKAGE, None, is_package=True))
    sys.modules[PACKAGE].__path__ = [str(folder)]
    sys.path_importer_cache.pop(str(folder), None)
    for path in sorted(folder.iterdir()):
        module = path.name.removesuffix(".py")
        if not _NOT_PLUGINS.fullmatch(module) and (path.suffix == ".py" or (path / "__init__.py").exists()):
            yield Found(_name(module), str(path), partial(importlib.import_module, f"{PACKAGE}.{module}"))


def _name(written: str) -> str:
    return written.lower().replace("-", "_")
