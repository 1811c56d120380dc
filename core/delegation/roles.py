"""Which tools a sub-agent has."""

from core.access.records import Standing
from core.connectors.toolbox import Tool
from core.delegation.records import Mission
from core.services import Services
from core.store import Records
from core.texts import Refusal


async def chosen_tools(services: Services, records: Records, mission: Mission) -> list[Tool]:
    is_owner = await services.access.standing(records.people, mission.person) is Standing.OWNER
    tools = [one for one in services.toolbox.tools.values() if is_owner or not one.private]
    if tools := [one for one in tools if mission.order.role in one.roles]:
        return tools
    raise Refusal("delegate-no-tools", role=mission.order.role.value)
