"""Which tools a sub-agent has."""

from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase

from core.access.records import Standing
from core.connectors.toolbox import Tool
from core.delegation.code_tools import code_tools
from core.delegation.document_tools import document_tools
from core.delegation.records import Mission, Order, Role
from core.events import Address, Person
from core.jobs.records import Job
from core.services import Services
from core.store import Records
from core.texts import Refusal


async def allowed_tools(
    services: Services, records: Records, mission: Mission, dispatch: Callable[[Job], None] = lambda _: None
) -> dict[str, Tool]:
    """All that its starter may use now. Documents and repositories have their own rights, so members may."""
    standing = await services.access.standing(records.people, mission.person)
    if standing is Standing.STRANGER:
        return {}
    plugged = [
        one for one in services.toolbox.tools.values() if standing is Standing.OWNER or not one.private
    ]
    documents = await document_tools(services, records, mission.address.conversation)
    return {one.name: one for one in (*plugged, *documents, *code_tools(services, mission, dispatch))}


async def tools_for(services: Services, records: Records, address: Address, person: Person) -> list[Tool]:
    """All that a sub-agent could have if the person started one there."""
    mission = Mission(address, person, Order(Role.RESEARCHER, ""), services.now())
    return list((await allowed_tools(services, records, mission)).values())


async def usable_roles(services: Services, records: Records, address: Address, person: Person) -> list[Role]:
    tools = await tools_for(services, records, address, person)
    return [role for role in Role if any(role in tool.roles for tool in tools)]


async def chosen_tools(services: Services, records: Records, mission: Mission) -> Sequence[Tool]:
    """Those that the order names, or else the role's. Only a researcher may be left with none."""
    order, plugged = mission.order, services.toolbox.tools.values()
    allowed = (await allowed_tools(services, records, mission)).values()
    if not order.tools:
        if own := [tool for tool in allowed if order.role in tool.roles]:
            return own
        if order.role is Role.RESEARCHER:
            return [tool for tool in allowed if Role.ARCHIVIST in tool.roles]
        if order.role is Role.SYSADMIN and any(order.role in tool.roles for tool in plugged):
            raise Refusal("delegate-role-for-owners", role=order.role_name)
        raise Refusal("delegate-no-tools", role=order.role.value)
    for name in order.tools:
        if not any(_is_named(tool, name) for tool in allowed):
            if any(_is_named(tool, name) for tool in plugged):
                raise Refusal("delegate-tool-for-owners", tool=name)
            raise Refusal("delegate-no-such-tool", tool=name[:100])
    return [tool for tool in allowed if any(_is_named(tool, name) for name in order.tools)]


def _is_named(tool: Tool, name: str) -> bool:
    return any(fnmatchcase(tool.name.lower(), name.lower() + rest) for rest in ("", ".*"))
