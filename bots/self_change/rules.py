"""What a change of Chancery itself may not touch: whatever judges it, and whatever undoes it."""

import re
import sys
from collections.abc import Collection, Iterable

from adapters.code.outlines import is_test
from adapters.code.paths import folded, printable
from core.texts import Refusal

_CONFIGURATION = re.compile(
    r"(^|/)(conftest\.py|pyproject\.toml|\.?pytest\.(ini|toml)|tox\.ini|setup\.(cfg|py)|(gnu)?makefile"
    r"|constraints\.txt|\.gitattributes|\.env|\.?venv|__pycache__|[^/]*\.(pth|dist-info|egg-info))($|/)"
    r"|^\.ci/|^adapters/(code|sandbox)/"
)
_RUNNER = re.compile(r"_?pytest.*|pluggy|xdist|(site|user)customize|chancery_witness")
# A rollback leaves the database alone, so as to lose no message. The old code must still open it.
_RECOVERY = re.compile(r"bots/(__init__\.py$|\.unsettled|self_change/(?!\w+\.ftl$))|storage/migrations/")


def check_change(changed: Iterable[str], existing: Collection[str], test_command: str) -> None:
    tops = {_module(path) for path in existing}
    scripts = {word.removeprefix("./") for word in re.split(r"[\s;&|=\"']+", test_command)}
    for path in changed:
        module = _module(path)
        shadows = module not in tops and (module in sys.stdlib_module_names or _RUNNER.fullmatch(module))
        if _RECOVERY.match(folded(path)):
            raise Refusal("self-change-recovery", path=printable(path))
        if _CONFIGURATION.search(folded(path)) or shadows or path in scripts:
            raise Refusal("self-change-configuration", path=printable(path))
        replaced = path.removesuffix("/__init__.py") + ".py"  # Python prefers a package to a module
        if any(one in existing and is_test(one) for one in (path, replaced)):
            raise Refusal("self-change-test", path=printable(path))


def _module(path: str) -> str:
    return path.removeprefix("src/").partition("/")[0].removesuffix(".py")
