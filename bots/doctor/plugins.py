"""The check of the plugins: each is set up, but none starts its work."""

from collections.abc import Iterator

from adapters.plugins.loader import loaded
from bots.settings import Settings
from bots.wiring.plugins import every_plugin, ports_for
from core.connectors.toolbox import State, Toolbox
from core.findings import Finding, Verdict
from core.texts import Phrase


async def plugins_tried(settings: Settings) -> Toolbox:
    ports = ports_for(settings, lambda _: None)
    async with loaded(every_plugin(ports), ports, working=False):
        return ports.toolbox


def examine_plugins(toolbox: Toolbox) -> Iterator[Finding]:
    if names := [name for name, plugin in toolbox.plugins.items() if plugin.state is State.ON]:
        yield Finding(Verdict.FINE, Phrase("doctor-plugins", names=", ".join(names)))
    for name, problem in toolbox.problems.items():
        if name in toolbox.broken:
            what = Phrase("plugin-skipped", name=name, problem=problem)
            yield Finding(Verdict.FAILURE, what, Phrase("doctor-fix-plugin"))
        else:
            what = Phrase("plugin-problem", name=name, problem=problem)
            yield Finding(Verdict.WARNING, what, Phrase("doctor-fix-plugin"))
