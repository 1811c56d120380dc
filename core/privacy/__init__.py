"""A person's own data: seeing all of it, and having it erased."""
