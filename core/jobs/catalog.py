"""Every kind of job. Its name selects the wording of `job-title`."""

from core.drafting import summarizing, whole_draft, whole_review
from core.jobs.runner import Kinds

KINDS: Kinds = {
    whole_draft.KIND: whole_draft.Drafting.resumed,
    whole_review.KIND: whole_review.Reviewing.resumed,
    summarizing.KIND: summarizing.Summarizing.resumed,
}
