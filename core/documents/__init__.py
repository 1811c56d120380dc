"""Documents: their structure, changes and history."""
