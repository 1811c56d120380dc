"""One subpackage per outside thing."""
