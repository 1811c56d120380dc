"""What `/delegate` and its subcommands do."""

import re
from dataclasses import replace
from functools import partial

from core.access.records import Standing
from core.commands.table import split_word
from core.connectors.toolbox import translated
from core.delegation import approvals, views
from core.delegation.journal import Ending, Fate
from core.delegation.records import ACTION_LABEL, MISSION_LABEL, Mission, Order, Role
from core.delegation.roles import tools_for, usable_roles
from core.delegation.starting import LONGEST_TASK, start_agent
from core.documents.views import with_overflow
from core.richtext import excerpt
from core.store import Records
from core.texts import Phrase, Refusal
from core.turn import Turn

MOST_LISTED = 15

_ROLES = {
    Role.RESEARCHER: r"research(?:er)?|исследовател[ьюя]",
    Role.ARCHIVIST: r"archivist|(?:архивариус|архивист)[уа]?",
    Role.CODER: r"coder|programmer|developer|(?:программист|разработчик|кодер)[уа]?",
    Role.TESTER: r"tester|(?:тестировщик|тестер)[уа]?",
    Role.SYSADMIN: r"(?:sys)?admin|(?:сисадмин|админ|администратор)[уа]?",
}
_OPTIONS = {"инструменты": "tools", "шаги": "steps", "шагов": "steps", "модель": "model"}
_OPTION = rf"(?:--)?(tools|steps|model|{'|'.join(_OPTIONS)})=((?:[^\s,]+, ?)*[^\s,]*)"
_LEADING = re.compile(rf"\A{_OPTION}(?:\s+|\Z)", re.IGNORECASE)
_TRAILING = re.compile(rf"\s{_OPTION}\Z", re.IGNORECASE)


async def start(turn: Turn, words: str) -> None:
    services, address = turn.services, turn.event.address
    person = replace(turn.event.sender, language=turn.language)
    if not words:
        async with services.store.reading() as records:
            usable = await usable_roles(services, records, address, person)
        roles = [Phrase("delegate-role-line", role=one.value, ready=str(one in usable)) for one in Role]
        turn.say(Phrase("delegate-usage"), turn.lines(roles), Phrase("delegate-options"))
        return
    order = _read_order(words)
    if order.model:
        await _check_model(turn, order.model)
    async with turn.commit() as records:
        mission, job = await start_agent(services, records, address, person, order)
        is_named, order = bool(order.tools), mission.order
        tools = excerpt(", ".join(order.tools), 400)
        notes = [Phrase("delegate-limits", steps=order.steps, tools=tools)] if tools else []
        if not is_named and order.role not in await usable_roles(services, records, address, person):
            notes.append(Phrase("delegate-no-tools", role=order.role.value))
        turn.say(
            turn.lines([Phrase("delegate-started", label=mission.label, role=order.role_name), *notes]),
            buttons=[turn.button("button-stop", f"/delegate stop {mission.label}")],
        )
    turn.desk.jobs.start(job)


async def list_tools(turn: Turn, _: str) -> None:
    async with turn.services.store.reading() as records:
        tools = await tools_for(turn.services, records, turn.event.address, turn.event.sender)
    lines = [
        Phrase(
            "delegate-tool-line",
            tool=one.name,
            effect=one.effect.value,
            about=excerpt(translated(turn.language, one.about, one.ru), 100),
        )
        for one in sorted(tools, key=lambda one: one.name)
    ]
    text, file = with_overflow([*map(turn.text, lines)], "\n", "tools.md", turn.language)
    turn.say(text or Phrase("delegate-tools-none"), file=file)


async def list_missions(turn: Turn, _: str) -> None:
    async with turn.services.store.reading() as records:
        lines = [views.line(one) for one in await records.delegation.latest(turn.conversation, MOST_LISTED)]
        waiting = [
            Phrase("delegate-action", line=views.action_line(mission, action))
            for action in await records.delegation.waiting()
            if (mission := await records.delegation.get(action.mission))
            and approvals.may_see_actions(turn, mission)
        ]
    actions = [Phrase("delegate-actions"), *waiting] if waiting else []
    last = Phrase("delegate-list-hint" if lines or waiting else "delegate-none")
    turn.say(turn.lines(lines), turn.lines(actions), last)


async def show(turn: Turn, label: str) -> None:
    if ACTION_LABEL.fullmatch(label):
        await approvals.show(turn, label)
        return
    async with turn.services.store.reading() as records:
        mission = await _found(turn, records, label)
        turn.say(views.report(mission, await records.delegation.actions_of(mission), turn.language))


async def stop(turn: Turn, label: str) -> None:
    async with turn.commit() as records:
        mission = await _found(turn, records, label)
        if turn.standing is not Standing.OWNER and mission.person.key != turn.event.sender.key:
            raise Refusal("stop-not-yours", name=mission.person.name)
        if not mission.is_open:
            raise Refusal("delegate-over", label=mission.label)
        if job := await records.jobs.get(mission.job):
            await records.jobs.note_stopped(job)
            afterwards = turn.desk.jobs.stop
        else:
            job = await approvals.go_on(records, mission, mission.journal.cut_short(Ending.STOPPED))
            afterwards = turn.desk.jobs.dispatch
        turn.say(Phrase("stopped"))
    afterwards(job)


reject = partial(approvals.decide, Fate.REJECTED)


def _read_order(words: str) -> Order:
    if len(words) > 2 * LONGEST_TASK:  # whatever its options are
        raise Refusal("delegate-task-long", most=LONGEST_TASK)
    first, task = split_word(words)
    role = next(
        (one for one, names in _ROLES.items() if re.fullmatch(names, first.lower().rstrip(":,"))), None
    )
    if role is None:
        raise Refusal("delegate-no-such-role", role=excerpt(first))
    options = {}
    while found := _LEADING.search(task) or _TRAILING.search(task):
        name = found[1].lower()
        options[_OPTIONS.get(name, name)] = found[2]
        task = (task[: found.start()] + task[found.end() :]).strip()
    steps, tools = options.get("steps"), tuple(options.get("tools", "").replace(",", " ").split())
    if not all(options.values()) or (steps and not re.fullmatch(r"[1-9][0-9]{0,8}", steps)):
        raise Refusal("delegate-options")
    return Order(role, task, tools, int(steps or 0), options.get("model"))


async def _check_model(turn: Turn, name: str) -> None:
    """Any other might be in the cloud, or a download. An owner's `/model` may have kept this chat local."""
    if turn.standing is Standing.OWNER:
        await turn.services.caller.models.check(name)
    elif name not in (chosen := {turn.model} if turn.model else turn.services.staff.models):
        raise Refusal("delegate-model-for-owners", names=", ".join(sorted(chosen)) or "—")


async def _found(turn: Turn, records: Records, label: str) -> Mission:
    """Without a label, the chat's latest."""
    if number := MISSION_LABEL.fullmatch(label):
        mission = await records.delegation.get(int(number[1]))
    else:
        mission = None if label else next(iter(await records.delegation.latest(turn.conversation, 1)), None)
    if mission and approvals.may_see(turn, mission):
        return mission
    raise Refusal("delegate-unknown", label=excerpt(label)) if label else Refusal("delegate-none")
