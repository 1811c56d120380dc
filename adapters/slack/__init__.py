"""Slack, through Bolt and Socket Mode."""

from adapters.slack.platform import Slack

__all__ = ["Slack"]
