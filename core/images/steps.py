"""Its steps for stored commands."""

from core.workflows.steps import StepKind

STEPS: tuple[StepKind, ...] = ()
