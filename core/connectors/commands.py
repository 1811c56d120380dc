"""`/plugins`: what each plugin offers, and what is wrong."""

from collections.abc import Iterable

from core.access.records import Standing
from core.commands.table import Command, Pace
from core.connectors.toolbox import Effect, State, Toolbox
from core.richtext import RichText, Style
from core.texts import Phrase, Refusal
from core.turn import Turn

MOST_NAMED = 8  # of a plugin's tools or sources, in the list of all plugins


async def show_plugins(turn: Turn, name: str) -> None:
    toolbox, name = turn.services.toolbox, name.strip()
    if name:
        name = name if name in toolbox.plugins else name.lower()
        if name not in toolbox.plugins:
            raise Refusal("plugins-unknown", name=name).offering("plugins-button-all", "/plugins")
        turn.say(_account(turn, name, None), turn.lines(_settings(toolbox, name)))
        return
    idle = [name for name, plugin in toolbox.plugins.items() if plugin.state is State.OFF]
    off = [name for name in idle if not _own(name, toolbox.problems)]
    accounts: list[Phrase | RichText] = [
        _account(turn, name, MOST_NAMED) for name in toolbox.plugins if name not in off
    ]
    rest = [Phrase("plugins-off", names=", ".join(off))] if off else []
    turn.say(*accounts or [Phrase("plugins-none")], turn.lines([*rest, Phrase("plugins-hint")]))


def _account(turn: Turn, name: str, most: int | None) -> RichText:
    toolbox = turn.services.toolbox
    plugin = toolbox.plugins[name]
    tools = [toolbox.tools[one] for one in _own(name, toolbox.tools)]
    offers = {
        "plugins-commands": [f"/{command}" for command in plugin.commands],
        "plugins-tools": [tool.name for tool in tools if tool.effect is not Effect.WRITES],
        "plugins-writing-tools": [tool.name for tool in tools if tool.effect is Effect.WRITES],
        "plugins-sources": _own(name, toolbox.sources),
        "plugins-routes": [f"{method} {path}" for method, path in toolbox.routes_of(name)],
    }
    lines: list[Phrase | RichText] = [Phrase("plugins-state", name=name, state=plugin.state.value)]
    lines += [turn.text(Phrase(kind)) + _listed(names, most) for kind, names in offers.items() if names]
    for key in _own(name, toolbox.problems):
        problem = toolbox.problems[key]
        lines.append(problem if key == name else Phrase("plugins-part", name=key, problem=problem))
    return turn.lines(lines)


def _settings(toolbox: Toolbox, name: str) -> list[Phrase]:
    variables = toolbox.plugins[name].variables
    return [Phrase("plugins-settings", names=", ".join(variables))] if variables else []


def _own(plugin: str, names: Iterable[str]) -> list[str]:
    return [name for name in names if name == plugin or name.startswith(f"{plugin}.")]


def _listed(names: list[str], most: int | None) -> RichText:
    """As code, or a messenger would make a link of `host.run`."""
    shown = [RichText.of(name, Style.COMMAND if name[0] == "/" else Style.CODE) for name in names[:most]]
    more = [RichText.of("…")] if len(shown) < len(names) else []
    return RichText.of(" ") + RichText.join(", ", [*shown, *more])


COMMANDS = (Command("plugins", show_plugins, Pace.ASIDE, "[NAME]", Standing.OWNER),)
