"""Builds the page for a wheel, an sdist or an editable install. If that fails, the rest still installs."""

import runpy
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PageHook(BuildHookInterface):
    def initialize(self, version, build_data):
        if trouble := runpy.run_path(str(Path(self.root, "web", "build.py")))["build"]():
            self.app.display_warning(f"The web page was not built. {trouble}")
