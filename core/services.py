"""What the graphs and commands are given to work with."""

import asyncio
from dataclasses import dataclass, field

from core.access.rules import Access
from core.code.workshop import Workshop
from core.commands.table import CommandTable
from core.delivery.allowance import Allowance
from core.delivery.courier import Courier
from core.documents.files import Formats
from core.events import Conversation
from core.memory.service import Memory
from core.model.caller import Caller
from core.peers import Peers
from core.search.service import Search
from core.secrecy import Secrets
from core.store import Store
from core.tally import Tally
from core.times import Clock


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
    tally: Tally = field(default_factory=Tally)
    secrets: Secrets = field(default_factory=Secrets)
    failed_summaries: dict[Conversation, int] = field(default_factory=dict)  # the history's length then
    loading_commands: asyncio.Lock = field(default_factory=asyncio.Lock)  # so that no older list wins
    memory: Memory = field(default_factory=Memory)
