"""Changing Chancery itself, as a transaction. No model may change this package."""
