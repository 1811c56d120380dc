"""Work on many sections, as jobs."""
