"""The code team against a single agent, and against the same pipeline on CrewAI."""
