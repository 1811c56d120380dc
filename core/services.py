"""What the graphs and commands are given to work with."""

import asyncio
from dataclasses import dataclass, field

from core.access.rules import Access
from core.code.workshop import Workshop
from core.commands.table import CommandTable
from core.connectors.toolbox import Toolbox
from core.delegation.service import Staff
from core.delivery.allowance import Allowance
from core.delivery.courier import Courier
from core.documents.files import Formats
from core.events import Conversation
from core.heartbeat.service import Pulse
from core.images.service import Studio
from core.meetings.service import MeetingRoom
from core.meetings.transcripts import Transcripts
from core.memory.service import Memory
from core.model.caller import Caller
from core.peers import Peers
from core.search.service import Search
from core.secrecy import Secrets
from core.store import Store
from core.tally import Tally
from core.times import Clock
from core.voice.port import Transcriber


@dataclass(frozen=True)
class Services:
    store: Store
    courier: Courier
    caller: Caller
    formats: Formats
    access: Access
    commands: CommandTable
    keep_messages: int
    time_zone: str
    now: Clock
    search: Search = field(default_factory=Search)
    allowance: Allowance = field(default_factory=Allowance)
    paste_seconds: float = 0.0
    peers: Peers = field(default_factory=Peers)
    workshop: Workshop = field(default_factory=Workshop, kw_only=True)
    pulse: Pulse = field(default_factory=Pulse, kw_only=True)
    staff: Staff = field(default_factory=Staff, kw_only=True)
    studio: Studio = field(default_factory=Studio, kw_only=True)
    meetings: MeetingRoom = field(default_factory=MeetingRoom, kw_only=True)
    toolbox: Toolbox = field(default_factory=Toolbox, kw_only=True)
    transcriber: Transcriber | None = field(default=None, kw_only=True)
    transcripts: Transcripts | None = field(default=None, kw_only=True)
    tally: Tally = field(default_factory=Tally)
    secrets: Secrets = field(default_factory=Secrets)
    failed_summaries: dict[Conversation, int] = field(default_factory=dict)  # the history's length then
    loading_commands: asyncio.Lock = field(default_factory=asyncio.Lock)  # so that no older list wins
    memory: Memory = field(default_factory=Memory)
