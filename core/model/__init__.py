"""The language model as the core sees it."""
