"""Reports of what changed, on request or on a schedule."""
