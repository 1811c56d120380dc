"""One person's data in every table: finding it, showing it, and removing it for good."""
