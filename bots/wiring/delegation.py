"""Builds the sub-agents' limits from the settings."""

from datetime import timedelta

from bots.settings import Settings
from core.delegation.service import Staff
from core.model.roles import Agent


def staff_for(settings: Settings) -> Staff:
    return Staff(
        at_once=settings.delegates_at_once,
        steps=settings.delegate_steps,
        most_steps=max(settings.delegate_steps, settings.delegate_most_steps),
        approval_life=timedelta(hours=settings.approval_hours),
        models=frozenset(filter(None, (settings.model, settings.role_models.get(Agent.DELEGATE)))),
    )
