import os
import re
import shutil
import subprocess
import sys
import zipfile

from tests.forking import ROOT


def test_a_wheel_carries_the_page_and_is_built_without_node_too(tmp_path):
    def wheel():
        command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel"]
        subprocess.run(command, cwd=tmp_path, env=os.environ | {"PATH": ""}, check=True, capture_output=True)
        return zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))).namelist()

    for name in ("web", "adapters/web"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("node_modules"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, tmp_path)
    assert "adapters/web/static/index.html" in wheel()
    shutil.rmtree(tmp_path / "adapters/web/static")
    names = wheel()
    assert "adapters/web/site.py" in names and not any("static" in name for name in names)


def test_the_page_has_every_text_that_it_names_and_no_registrys_address():
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("web/src/**/*.ts*"))
    texts = set(re.findall(r"(?m)^web-page-(\S+)", (ROOT / "adapters/web/en.ftl").read_text("utf-8")))
    assert set(re.findall(r'\b(?:t|fail|tell)\("([a-z-]+)"', source)) <= texts
    assert texts <= set(re.findall(r'"([a-z-]+)"', source))
    assert '"resolved"' not in (ROOT / "web/package-lock.json").read_text("utf-8")
