"""Acting unprompted. A chat sleeps, events shorten its sleep, and code decides whether anything is due."""
