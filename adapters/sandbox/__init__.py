"""Runs untrusted commands: no network, no secrets, one writable folder, and limits."""
