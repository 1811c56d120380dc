"""What plugins add: tools for sub-agents, and sources for the heartbeat."""
