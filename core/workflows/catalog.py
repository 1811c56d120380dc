"""Every kind of step. A feature that has its own adds its module here."""

from core.memory import steps as memory
from core.workflows import asking, reading, values
from core.workflows.steps import StepKinds

STEPS = StepKinds(kind for feature in (reading, asking, values, memory) for kind in feature.STEPS)
