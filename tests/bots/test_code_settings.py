from bots.doctor.checking import findings_of, shown
from bots.doctor.code import examine_code
from bots.settings.reading import usable_settings
from bots.wiring.code import workshop_for
from core.code.workshop import Budget
from tests.adapters.code.support import make_repository
from tests.harness import use_settings


async def test_settings_become_a_workshop_that_doctor_checks(tmp_path, monkeypatch):
    def read(**variables):
        variables["home"] = str(tmp_path / "home")
        use_settings(monkeypatch, {f"CHANCERY_{name.upper()}": value for name, value in variables.items()})
        return usable_settings()

    async def doctor(settings):
        findings = await findings_of(lambda report: examine_code(settings, report), 60)
        assert all(shown(one, "ru") != shown(one, "en") for one in findings)
        return "\n".join(shown(one, "en") for one in findings)

    monkeypatch.chdir(tmp_path)
    make_repository(tmp_path / "shop", {}, "develop")
    given = {"repos": "shop=shop, gone = nowhere", "repo_tests": "shop=tox -e a,b, gone=A=1 make"}
    settings, problems = read(**given, prices="ollama:a:4b=0.1/2", code_tokens="5", operators="slack:U1")
    workshop = workshop_for(settings)
    assert not problems and settings.repo_tests == {"shop": "tox -e a,b", "gone": "A=1 make"}
    assert (workshop.budget, workshop.operators) == (Budget(5, prices={"ollama:a:4b": (0.1, 2)}), set())
    report = await doctor(settings)
    assert (
        "works: bubblewrap" in report and "will go to develop" in report and "nowhere does not open" in report
    )
    assert "apt install bubblewrap" in await doctor(read(**given, sandbox="off")[0])

    for name, value, complaint in (
        ("repos", "/srv/shop", "should look like shop=/srv/shop"),
        ("repos", "a=x,a=y", "given twice"),
        ("repo_branches", "shpo=main", "not in CHANCERY_REPOS"),
        ("prices", "ollama:a=1", "should look like 0.1/0.3"),
    ):
        [problem] = read(**{name: value})[1]
        assert problem.startswith(f"CHANCERY_{name.upper()}: ") and complaint in problem
