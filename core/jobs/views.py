"""How a job and its progress are worded."""

import math

from core.jobs.records import Job
from core.texts import Phrase


def progress(job: Job) -> Phrase:
    if not job.total:
        return Phrase("job-under-way", title=title(job))
    left = duration(job.seconds / job.done * (job.total - job.done)) if job.done else None
    return Phrase(
        "job-progress",
        title=title(job),
        done=job.done,
        total=job.total,
        left=Phrase("job-left", time=left) if left else Phrase("job-left-unknown"),
    )


def title(job: Job) -> Phrase:
    return Phrase("job-title", kind=job.kind, label=job.label)


def duration(seconds: float) -> Phrase:
    hours, minutes = divmod(max(math.ceil(seconds / 60), 1), 60)
    return (
        Phrase("job-hours", hours=hours, minutes=minutes) if hours else Phrase("job-minutes", minutes=minutes)
    )
