"""The Expert: objections, verified and stored."""
