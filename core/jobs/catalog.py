"""Every kind of job. Its name selects the wording of `job-title`."""

from core.deferring import Deferred
from core.drafting.jobs import drafting, reviewing
from core.drafting.requests import summarizing
from core.jobs.runner import Kinds

KINDS: Kinds = {
    drafting.KIND: drafting.Drafting.resumed,
    reviewing.KIND: reviewing.Reviewing.resumed,
    summarizing.KIND: summarizing.Summarizing.resumed,
    "code": Deferred("core.code.job:Coding.resumed"),
    "delegate": Deferred("core.delegation.job:Delegating.resumed"),
    "heartbeat": Deferred("core.heartbeat.thinking:Thinking.resumed"),
    "minutes": Deferred("core.meetings.job:Reading.resumed"),
    "catchup": Deferred("core.meetings.job:Reading.resumed"),
}
