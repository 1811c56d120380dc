"""Slack, through Bolt and Socket Mode."""

from adapters.slack.http import HttpMode
from adapters.slack.platform import Slack

__all__ = ["HttpMode", "Slack"]
