"""The Coordinator: from plain words to the agent that they are for."""
