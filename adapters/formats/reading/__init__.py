"""Readers. `word` and `pdf` make `blocks`, which `markdown` writes out for the parser that reads `text`."""
