"""SQLite: quick statements in the event loop, what can wait in threads, and shared commits."""
