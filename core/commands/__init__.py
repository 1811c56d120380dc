"""The one table behind every platform's commands, `/help` and the reference."""
