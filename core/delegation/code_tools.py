"""The coder's and the tester's tools, on the code team's repositories. Only that team changes a file."""

from collections.abc import Callable

from core.code.paths import resolved
from core.code.workshop import Repository, Transient
from core.connectors.toolbox import Effect, Tool
from core.delegation.own_tools import Arguments, one_of, own_tool, text
from core.delegation.records import Mission, Role
from core.jobs.records import Job
from core.richtext import excerpt
from core.services import Services
from core.texts import Phrase, Refusal

MOST_LINES = 60
MOST_FILES, LARGEST_FILE = 3000, 300_000  # that a search reads


def code_tools(services: Services, mission: Mission, dispatch: Callable[[Job], None]) -> list[Tool]:
    bench = _Bench(services, mission, dispatch)
    if not bench.repositories:
        return []
    which, both = one_of("repository", list(bench.repositories)), (Role.CODER, Role.TESTER)
    words, path = text("text", "a name or a few characters of code"), text("path", "as listed")
    task = text("task", "what to change, in full sentences")
    return [
        own_tool("code.files", "List the repository's files and what they define", bench.files, which, *both),
        own_tool("code.search", "Find the lines that contain a text", bench.search, which | words, *both),
        own_tool("code.read", "Read one file", bench.read, which | path, *both),
        own_tool("code.test", "Run the tests", bench.test, which, *both),
        own_tool(
            "code.change",
            "Ask the code team to make a change",
            bench.change,
            which | task,
            Role.CODER,
            effect=Effect.WRITES,
        ),
    ]


class _Bench:
    def __init__(self, services: Services, mission: Mission, dispatch: Callable[[Job], None]) -> None:
        self._services, self._mission, self._dispatch = services, mission, dispatch
        is_operator = mission.person.key in services.workshop.operators and not mission.order.unprompted
        every = services.workshop.repositories
        self.repositories = {name: one for name, one in every.items() if is_operator or not one.is_self}

    async def files(self, arguments: Arguments) -> str:
        repository = self._meant(arguments)
        outlines = await repository.map(await repository.tip())
        return "\n".join(f"{one.path} {excerpt('; '.join(one.symbols), 150)}".rstrip() for one in outlines)

    async def read(self, arguments: Arguments) -> str:
        repository = self._meant(arguments)
        tip = await repository.tip()
        path = resolved(arguments["path"], {one.path for one in await repository.map(tip)})
        if (source := await repository.read(tip, path)) is None:
            raise Refusal("delegate-no-such-file", path=excerpt(path, 200))
        return source

    async def search(self, arguments: Arguments) -> str:
        repository, wanted = self._meant(arguments), arguments["text"].casefold()
        tip, found = await repository.tip(), list[str]()
        paths = [one.path for one in await repository.map(tip) if one.size <= LARGEST_FILE]
        for path in paths[:MOST_FILES]:
            lines = enumerate((await repository.read(tip, path) or "").split("\n"), 1)
            found += [f"{path}:{at}: {excerpt(line, 160)}" for at, line in lines if wanted in line.casefold()]
            if len(found) > MOST_LINES:
                return "\n".join([*found[:MOST_LINES], "There are more."])
        note = f"Only {MOST_FILES} of {len(paths)} files were searched." if len(paths) > MOST_FILES else ""
        return "\n".join([*(found or ["No line contains it."]), note])

    async def test(self, arguments: Arguments) -> str:
        repository = self._meant(arguments)
        # The same after a crash, so that what was left is cleared away; another installation's differs.
        stamp = f"{self._mission.at.timestamp():.0f}"
        branch = f"chancery/{self._mission.label.lower()}-{stamp}"
        try:
            try:
                report = await repository.test(branch, await repository.tip())
            finally:
                await repository.remove(branch)
        except Transient as error:
            raise Refusal("code-repository-busy", cause=str(error)) from error
        counts = f"{len(report.passed)} passed, {len(report.failed)} failed, {len(report.skipped)} skipped"
        return "\n".join([f"{report.outcome.value}: {counts}", *report.failed[:MOST_LINES], report.output])

    async def change(self, arguments: Arguments) -> str:
        from core.code.requests import start_for  # it brings the team's graph with it

        mission, repository = self._mission, self._meant(arguments)
        run, job = await start_for(
            self._services, mission.address, mission.person, repository, arguments["task"]
        )
        self._dispatch(job)
        return Phrase("delegate-code-started", label=run.label, name=run.repository).plain(
            job.person.language
        )

    def _meant(self, arguments: Arguments) -> Repository:
        name = arguments.get("repository", next(iter(self.repositories)))
        if name not in self.repositories:
            raise Refusal("code-no-such-repository", name=name, names=", ".join(self.repositories))
        return self.repositories[name]
