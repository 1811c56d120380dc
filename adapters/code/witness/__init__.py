"""The one folder of ours that a sandbox sees."""
