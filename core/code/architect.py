"""The Architect writes the spec. Code repairs its paths, and decides which parts are really independent."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath

from core.code.context import named_in, ranked, read_first, shown
from core.code.crew import Crew, Halt
from core.code.paths import is_inside, is_test, resolved
from core.code.prompt import prompts, request
from core.code.state import MOST_PARTS, Part, Spec
from core.code.workshop import Outcome, Outline
from core.model.port import Request
from core.model.prompts import LANGUAGE_NAMES
from core.model.roles import Agent
from core.model.structured import Form, bounded, schema_of, structured
from core.model.window import Window
from core.texts import Phrase

MOST_LINES, LONGEST_LINE, MOST_FILES = 6, 200, 6
Share = tuple[list[str], str]  # files, and the work in them


class _Part(Form):
    files: list[str] = bounded(minItems=1, maxItems=MOST_FILES)
    work: str = bounded(maxLength=LONGEST_LINE)


class _Spec(Form):
    goal: str = bounded(maxLength=2 * LONGEST_LINE)
    api: list[str] = bounded(minItems=1, maxItems=MOST_LINES)
    tests: list[str] = bounded(minItems=1, maxItems=MOST_LINES)
    acceptance: list[str] = bounded(minItems=1, maxItems=MOST_LINES // 2)
    parts: list[_Part] = bounded(minItems=1, maxItems=MOST_PARTS)


async def design(crew: Crew, task: str, base: str) -> tuple[Spec, list[Part]]:
    branch = crew.record.branch
    before = await crew.tested(branch, base)
    outlines = ranked(await crew.map(base), task)
    texts = await read_first(crew, base, outlines)
    failing = f"\n\nTests that fail now: {', '.join(before.failed[:5])}" if before.failed else ""

    def compose(window: Window) -> Request:
        made = request(
            window,
            f"Request: {task}{failing}",
            lambda room: shown(window, room * 2 // 3, outlines, texts, task, named_in(task, outlines)),
            prompts("spec", language=LANGUAGE_NAMES[crew.language]),
            answer=window.size // 5,
        )
        schema = schema_of(_Spec)
        for name in ("api", "tests", "acceptance"):
            schema["properties"][name]["items"]["maxLength"] = LONGEST_LINE
        schema["properties"]["parts"]["items"]["properties"]["files"]["items"]["maxLength"] = (
            LONGEST_LINE // 2
        )
        return replace(made, schema=schema)

    def fault(answer: _Spec) -> str:
        missing = _tidied(task, answer).missing
        return f"{', '.join(missing)} must not be empty" if missing else ""

    ask = partial(crew.ask, agent=Agent.ARCHITECT, doing=Phrase("code-designing"))
    answer = await structured(ask, compose, _Spec, fault)
    spec = _tidied(task, answer)
    if spec.missing:
        raise Halt("code-spec-incomplete", parts=", ".join(spec.missing))
    shares = _independent(_shares(answer, task, outlines), outlines)
    if len(shares) == 1 or before.outcome is Outcome.RED:  # no part could turn the tests green alone
        files = tuple(path for paths, _ in shares for path in paths)
        return spec, [Part(number=0, branch=branch, base=base, commit=base, files=files)]
    return spec, [
        Part(
            number=n,
            branch=f"{branch}-{n}",
            base=base,
            commit=base,
            files=tuple(files),
            work=work or spec.goal,
        )
        for n, (files, work) in enumerate(shares, 1)
    ]


def _tidied(task: str, answer: _Spec) -> Spec:
    def lines(given: Sequence[str]) -> tuple[str, ...]:
        said = (" ".join(line.split())[: 2 * LONGEST_LINE] for line in given if re.search(r"\w", line))
        return tuple(dict.fromkeys(said))[: 2 * MOST_LINES]

    return Spec(
        request=task,
        goal=" ".join(lines([answer.goal])),
        api=lines(answer.api),
        tests=lines(answer.tests),
        acceptance=lines(answer.acceptance),
    )


def _shares(answer: _Spec, task: str, outlines: Sequence[Outline]) -> list[Share]:
    known = {one.path for one in outlines}
    named = [path for path in named_in(task, outlines) if is_inside(path)]

    def is_credible(path: str) -> bool:
        """Small models make files up. Where the request names its own, the coder is not sent after others."""
        return (
            path in named
            if any(not is_test(one) for one in named)
            else bool(re.fullmatch(r"[\w./-]+\.\w+", path))
        )

    def usable(given: Sequence[str]) -> list[str]:
        paths = (resolved(path, known, named) for path in given[:MOST_FILES])
        sound = (path for path in paths if path in known or is_credible(path))
        return [path for path in dict.fromkeys(sound) if is_inside(path) and not is_test(path)]

    shares = [(files, one.work[: 2 * LONGEST_LINE]) for one in answer.parts if (files := usable(one.files))]
    if not shares:
        nearest = [one.path for one in outlines if one.symbols and not one.is_test][:1]
        return [(usable(named) or named[:MOST_FILES] or nearest, "")]
    planned = {path for files, _ in shares for path in files}
    shares[0][0].extend(path for path in usable(named) if path not in planned and path not in known)
    return shares


def _independent(shares: Sequence[Share], outlines: Sequence[Outline]) -> list[Share]:
    """Parts are joined if they have a file in common, or one imports or mentions the other's."""
    imports = {one.path: one.imports for one in outlines}

    def needs(share: Share, other: Share) -> bool:
        reached = {*share[0], *(path for own in share[0] for path in imports.get(own, ()))}
        words = set(re.findall(r"\w+", share[1]))
        return any(path in reached or PurePosixPath(path).stem in words for path in other[0])

    groups: list[Share] = []
    for share in shares:
        tied = [one for one in groups if needs(one, share) or needs(share, one)]
        tied = tied or groups[MOST_PARTS - 1 :]
        files = dict.fromkeys(path for paths, _ in (*tied, share) for path in paths)
        joined = (list(files), " ".join(work for _, work in (*tied, share)))
        groups = [*(one for one in groups if one not in tied), joined]
    return groups
