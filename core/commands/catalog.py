"""Every built-in command, the main job first."""

from core.access import commands as access
from core.briefs import commands as briefs
from core.code import commands as code
from core.commands import general
from core.commands.table import CommandTable
from core.conversation import commands as conversation
from core.digests import commands as digests
from core.documents import commands as documents
from core.drafting import commands as drafting
from core.jobs import commands as jobs
from core.memory import commands as memory
from core.organizer import commands as organizer
from core.privacy import commands as privacy
from core.search import commands as search
from core.style import commands as style
from core.team import commands as team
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


def built_in() -> CommandTable:
    capabilities = (
        documents,
        briefs,
        drafting,
        jobs,
        search,
        style,
        team,
        digests,
        memory,
        organizer,
        code,
        conversation,
        workflows,
        web,
        general,
        privacy,
        access,
    )
    commands = (command for capability in capabilities for command in capability.COMMANDS)
    return CommandTable(commands, MAIN_JOB, workflows.SHIPPED)
