"""The agents that write and criticise."""
