"""What people ask of the agents in one turn."""
