"""Every kind of step. A feature that has its own adds its module here."""

from core.images import steps as images
from core.meetings import steps as meetings
from core.memory import steps as memory
from core.voice import steps as voice
from core.workflows import asking, reading, values
from core.workflows.steps import StepKinds

STEPS = StepKinds(
    kind for feature in (reading, asking, values, memory, images, voice, meetings) for kind in feature.STEPS
)
