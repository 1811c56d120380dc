"""Backups: the rows of every table in a zip, whichever database they came from."""
