"""Every kind of step. A feature that has its own adds its module here."""

from core.workflows import asking, reading, values
from core.workflows.steps import StepKinds

STEPS = StepKinds(kind for feature in (reading, asking, values) for kind in feature.STEPS)
