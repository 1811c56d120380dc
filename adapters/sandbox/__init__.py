"""Runs untrusted commands: no network, no secrets, few writable folders, and limits."""
