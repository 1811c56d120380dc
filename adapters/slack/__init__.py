"""Slack, through Bolt, over Socket Mode or HTTP."""
