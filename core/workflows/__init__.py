"""Commands that people define, as a prompt or as steps."""
