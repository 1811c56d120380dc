"""Every built-in command, the main job first."""

from dataclasses import replace

from core.access import commands as access
from core.briefs import commands as briefs
from core.code import commands as code
from core.commands import general
from core.commands.table import CommandTable
from core.connectors import commands as connectors
from core.conversation import commands as conversation
from core.delegation import commands as delegation
from core.digests import commands as digests
from core.documents import commands as documents
from core.drafting import commands as drafting
from core.heartbeat import commands as heartbeat
from core.images import commands as images
from core.jobs import commands as jobs
from core.meetings import commands as meetings
from core.memory import commands as memory
from core.organizer import commands as organizer
from core.privacy import commands as privacy
from core.search import commands as search
from core.style import commands as style
from core.team import commands as team
from core.usage import commands as usage
from core.voice import commands as voice
from core.web import commands as web
from core.workflows import commands as workflows

MAIN_JOB = (
    "doc new",
    "import",
    "outline",
    "show",
    "draft",
    "review",
    "save",
    "discard",
    "ask",
    "check",
    "export",
    "digest",
    "stop",
)

# Each capability, under the topic of `/help` that lists its commands.
TOPICS = {
    "documents": (documents, search, style),
    "drafting": (briefs, drafting, jobs),
    "team": (team, digests),
    "memory": (memory, organizer),
    "agents": (code, delegation, heartbeat),
    "media": (images, voice, meetings),
    "chat": (conversation, workflows, web),
    "settings": (general, connectors, usage, privacy, access),
}


def built_in() -> CommandTable:
    commands = (
        replace(command, topic=topic)
        for topic, capabilities in TOPICS.items()
        for capability in capabilities
        for command in capability.COMMANDS
    )
    return CommandTable(commands, MAIN_JOB, workflows.SHIPPED)
