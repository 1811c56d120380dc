"""Voice messages, handled as text."""
