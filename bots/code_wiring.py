"""Builds the code team's workshop from the settings."""

from bots.code_settings import CodeSettings
from core.code.workshop import Workshop


def workshop_for(settings: CodeSettings) -> Workshop:
    return Workshop()
