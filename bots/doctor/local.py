"""The checks of the settings and the data folder."""

import os
import shutil
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path

from adapters.addresses import is_loopback
from adapters.models.setup import size
from adapters.web import is_built
from bots.settings import Settings
from bots.settings.addresses import http_url, split_address
from bots.settings.file import FILE_NAME
from bots.settings.reading import VARIABLES
from core.findings import Finding, Verdict
from core.texts import Phrase

LITTLE_ROOM, NO_ROOM = 10**9, 50 * 10**6  # bytes


def examine_settings(
    settings: Settings, problems: Sequence[str], plugged: Sequence[str] = ()
) -> Iterator[Finding]:
    """`plugged` are the variables that plugins read."""
    variables = {*VARIABLES, *plugged}
    fix = Phrase("doctor-fix-setting", path=str(settings.home / FILE_NAME))
    for problem in problems:
        yield Finding(Verdict.FAILURE, Phrase("doctor-setting-wrong", problem=problem), fix)
    if not problems:
        yield Finding(Verdict.FINE, Phrase("doctor-settings"))
    known = [name.removeprefix("CHANCERY_") for name in variables]
    for name in sorted(os.environ.keys() - variables):
        near = get_close_matches(name.removeprefix("CHANCERY_"), known, 1, 0.8)
        if name.startswith("CHANCERY_") and near:
            meant = near[0] if near[0] in variables else f"CHANCERY_{near[0]}"
            what = Phrase("doctor-setting-unknown", name=name)
            yield Finding(Verdict.WARNING, what, Phrase("doctor-fix-rename", name=meant))
    yield from _examine_page(settings)
    if not settings.messengers and not problems:
        yield Finding(Verdict.WARNING, Phrase("doctor-no-messenger"), Phrase("doctor-fix-setup"))


def _examine_page(settings: Settings) -> Iterator[Finding]:
    """Only for those who have set it up; anyone else hears from `/web`."""
    if settings.web_listen == "off" or not (settings.web_listen or settings.web_url):
        return
    if not is_built():
        yield Finding(Verdict.WARNING, Phrase("web-doctor-unbuilt"), Phrase("web-doctor-fix-unbuilt"))
    url = settings.web_url or http_url(*split_address(settings.web_listen or ""))
    if url.startswith("http:") and not is_loopback(url):
        yield Finding(Verdict.WARNING, Phrase("web-doctor-plain", url=url), Phrase("web-doctor-fix-plain"))


def examine_folder(home: Path) -> Iterator[Finding]:
    nearest = next(path for path in (home, *home.parents) if os.path.lexists(path))
    if not (nearest.is_dir() and os.access(nearest, os.R_OK | os.W_OK | os.X_OK)):
        what = Phrase("doctor-not-writable", path=str(home))
        yield Finding(Verdict.FAILURE, what, Phrase("doctor-fix-rights", path=str(nearest)))
        return
    yield Finding(
        Verdict.FINE, Phrase("doctor-folder" if nearest == home else "doctor-folder-new", path=str(home))
    )
    for path, mode in ((home, "700"), (home / FILE_NAME, "600")):
        if os.name == "posix" and path.exists() and path.stat().st_mode & 0o077:
            what = Phrase("doctor-open-to-others", path=str(path))
            yield Finding(Verdict.WARNING, what, Phrase("doctor-fix-mode", mode=mode, path=str(path)))
    free = shutil.disk_usage(nearest).free
    what = Phrase("doctor-room", free=size(free))
    if free < LITTLE_ROOM:
        yield Finding(Verdict.FAILURE if free < NO_ROOM else Verdict.WARNING, what, Phrase("doctor-fix-room"))
    else:
        yield Finding(Verdict.FINE, what)
