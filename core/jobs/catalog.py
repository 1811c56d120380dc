"""Every kind of job. Its name selects the wording of `job-title`."""

from core.drafting.jobs import drafting, reviewing
from core.drafting.requests import summarizing
from core.jobs.runner import Kinds

KINDS: Kinds = {
    drafting.KIND: drafting.Drafting.resumed,
    reviewing.KIND: reviewing.Reviewing.resumed,
    summarizing.KIND: summarizing.Summarizing.resumed,
}
