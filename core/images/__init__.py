"""Looking at pictures, and having them made."""
