"""A run's checkpoints, in the product's own tables: committed before the graph goes on, and backed up."""

from collections.abc import Sequence
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import (
    WRITES_IDX_MAP,
    BaseCheckpointSaver,
    ChannelVersions,
    Checkpoint,
    CheckpointMetadata,
    CheckpointTuple,
    get_checkpoint_metadata,
)
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer

from core.code.crew import Crew
from core.code.records import Saved
from core.code.state import Part, Spec

_ERROR = "__error__"  # a failed node is simply run again, and its error may quote anything


class RunSaver(BaseCheckpointSaver[int]):
    def __init__(self, crew: Crew) -> None:
        allowed = [(kind.__module__, kind.__name__) for kind in (Spec, Part)]
        super().__init__(serde=JsonPlusSerializer(allowed_msgpack_modules=allowed))
        self._crew = crew

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        async with self._crew.reading() as records:
            rows = await records.code.checkpoint(self._crew.record, _space(config))
        if not rows:
            return None
        (checkpoint, metadata), *writes = (self.serde.loads_typed((row.kind, row.value)) for row in rows)
        pending = [(row.task, channel, value) for row, (channel, value) in zip(rows[1:], writes, strict=True)]
        return CheckpointTuple(_at(config, rows[0].checkpoint), checkpoint, metadata, None, pending)

    async def aput(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        value = self.serde.dumps_typed([checkpoint, get_checkpoint_metadata(config, metadata)])
        async with self._crew.writing() as records:
            saved = Saved(_space(config), checkpoint["id"], "", 0, *value)
            await records.code.keep_checkpoint(self._crew.record, saved)
        return _at(config, checkpoint["id"])

    async def aput_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str = ""
    ) -> None:
        place = (_space(config), config["configurable"]["checkpoint_id"], task_id)
        rows = [
            Saved(*place, WRITES_IDX_MAP.get(channel, at), *self.serde.dumps_typed([channel, value]))
            for at, (channel, value) in enumerate(writes)
            if channel != _ERROR
        ]
        if rows:
            async with self._crew.writing() as records:
                await records.code.keep_writes(self._crew.record, rows)


def _space(config: RunnableConfig) -> str:
    return str(config["configurable"].get("checkpoint_ns", ""))


def _at(config: RunnableConfig, checkpoint: str) -> RunnableConfig:
    thread = config["configurable"]["thread_id"]
    return {
        "configurable": {"thread_id": thread, "checkpoint_ns": _space(config), "checkpoint_id": checkpoint}
    }
