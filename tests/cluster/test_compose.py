"""No container is started: the file is held against the settings and commands that it names."""

import re
import subprocess

import pytest
import yaml

from bots.cli import app
from bots.settings import Settings
from tests.forking import ROOT
from tests.harness import use_settings

TEXT = (ROOT / "compose.yaml").read_text("utf-8")
SERVICES = yaml.safe_load(TEXT)["services"]


def test_it_names_only_settings_and_commands_that_exist(monkeypatch):
    known = set(map(Settings.variable, Settings.model_fields))
    assert set(re.findall(r"CHANCERY_\w+", TEXT)) <= known
    for name in ("bot", "worker"):
        given = SERVICES[name]["environment"]
        assert given.keys() - known == {"PGPASSWORD"}
        use_settings(monkeypatch, {key: re.sub(r"\$\{\w+:-(.*)}", r"\1", one) for key, one in given.items()})
        settings = Settings(_env_file=None)
        assert settings.has_postgres and settings.run_works == (name == "worker")
        assert SERVICES[name]["command"][0] in {one.callback.__name__ for one in app.registered_commands}
    assert "/src[mcp,postgres,voice]" in (ROOT / "Dockerfile").read_text("utf-8")


def test_no_password_has_a_default_and_no_port_leaves_the_machine():
    for service in SERVICES.values():
        for name, value in service["environment"].items():
            assert "PASSWORD" not in name or value.startswith("${POSTGRES_PASSWORD:?")
        assert all(port.startswith("127.0.0.1:") for port in service.get("ports", ()))


@pytest.mark.parametrize(
    ("model", "pulled"), [("ollama:absent:4b", "absent:4b\n"), ("ollama:present", ""), ("mistral:large", "")]
)
def test_only_an_absent_ollama_model_is_pulled(model, pulled):
    shell, option, script = SERVICES["model"]["entrypoint"]
    ollama = 'ollama() { if [ "$1" = show ]; then [ "$2" = present ]; else echo "$2"; fi; }\n'
    command = [shell, option, ollama + script.replace("$$", "$")]
    assert subprocess.check_output(command, env={"CHANCERY_MODEL": model}, text=True) == pulled
