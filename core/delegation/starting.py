"""Starting a sub-agent, for a person or for the heartbeat."""

import re
from dataclasses import replace

from core.delegation.records import Mission, Order
from core.delegation.roles import chosen_tools
from core.delegation.transcript import shortlist
from core.events import Address, Person
from core.jobs.records import Job
from core.services import Services
from core.store import Records
from core.texts import Refusal

KIND = "delegate"
LONGEST_TASK = 2000  # characters, which fit the prompt whole in Russian too
LONGEST_MATERIAL = 8000
MOST_OPEN = 10  # of one person

# The sources under which reports reach the heartbeat's bus. A waking must not start a sub-agent for an
# UNPROMPTED_REPORTS event, or the two could wake each other for ever.
REPORTS, UNPROMPTED_REPORTS = "delegate", "delegate.unprompted"


async def start_agent(
    services: Services, records: Records, address: Address, person: Person, order: Order
) -> tuple[Mission, Job]:
    """Within the caller's transaction, with the person's rights. Raises Refusal before it writes anything.

    After the commit, pass the job to `desk.jobs.dispatch`, or in another job to `run.dispatch`.
    """
    staff = services.staff
    if not re.search(r"\w", order.task):
        raise Refusal("delegate-no-task")
    if len(order.task) > LONGEST_TASK:
        raise Refusal("delegate-task-long", most=LONGEST_TASK)
    if not 0 <= order.steps <= staff.most_steps:
        raise Refusal("delegate-steps", most=staff.most_steps)
    if sum(one.person.key == person.key for one in await records.delegation.open()) >= MOST_OPEN:
        raise Refusal("delegate-too-many", most=MOST_OPEN)
    order = replace(
        order,
        task=services.secrets.hide(order.task),
        material=services.secrets.hide(order.material)[:LONGEST_MATERIAL],
        steps=order.steps or staff.steps,
    )
    mission = Mission(address, person, order, services.now())
    names = tuple(tool.name for tool in shortlist(await chosen_tools(services, records, mission), order.task))
    mission = await records.delegation.add(replace(mission, order=replace(order, tools=names)))
    return await set_going(records, mission)


async def set_going(records: Records, mission: Mission) -> tuple[Mission, Job]:
    job = await records.jobs.add(Job(KIND, mission.address, mission.person, 0, 0), mission.id)
    mission = replace(mission, job=job.id)
    await records.delegation.update(mission)
    return mission, job
