"""The terminal: a chat platform for its one user, and the screen on which set-up is followed."""
