"""Picks the sandbox that works on this machine. Nothing ever runs without one."""

from collections.abc import Sequence
from pathlib import Path

from adapters.sandbox.bubblewrap import Bubblewrap
from adapters.sandbox.docker import Docker
from adapters.sandbox.terms import Command, Result, Sandbox
from core.texts import Phrase, Refusal


class FirstWorking:
    def __init__(self, candidates: Sequence[Sandbox]) -> None:
        self._candidates = candidates

    async def name(self) -> str:
        return await (await self._chosen()).name()

    async def run(self, command: Command) -> Result:
        return await (await self._chosen()).run(command)

    async def _chosen(self) -> Sandbox:
        causes: list[Phrase] = []
        for candidate in self._candidates:
            try:
                await candidate.name()
            except Refusal as refusal:
                causes.append(refusal.phrase)
            else:
                self._candidates = [candidate]
                return candidate
        raise Refusal("sandbox-none", cause=causes[0] if causes else Phrase("sandbox-off"))


def sandbox_for(kind: str = "auto", image: str = "", hidden: Sequence[Path] = ()) -> Sandbox:
    """`hidden` is what no command may see, whatever else it is given."""
    known: dict[str, Sandbox] = {"bubblewrap": Bubblewrap(hidden), "docker": Docker(image, hidden)}
    return FirstWorking([sandbox for name, sandbox in known.items() if kind in (name, "auto")])
