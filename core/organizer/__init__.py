"""Tasks, reminders and hypotheses."""
