"""Long work that goes on beside the chat, shows its progress, can be stopped and survives a crash."""
