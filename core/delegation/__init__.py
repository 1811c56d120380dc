"""Sub-agents, and the actions that wait for an owner."""
