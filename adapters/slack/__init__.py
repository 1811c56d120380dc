"""Slack, through Bolt, over Socket Mode or HTTP."""

from adapters.slack.http import HttpMode
from adapters.slack.platform import Slack

__all__ = ["HttpMode", "Slack"]
