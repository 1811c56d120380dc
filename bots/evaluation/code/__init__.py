"""`chancery eval code`: the code team on small tasks with hidden tests."""
