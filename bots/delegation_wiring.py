"""Builds it from the settings."""

from bots.settings import Settings
from core.delegation.service import Staff


def staff_for(settings: Settings) -> Staff:
    return Staff()
