"""Finding passages by their words and by their meaning.

`service` is the way in. It cuts a document with `clauses`, gets vectors from `meaning` and orders the hits
with `ranking`; `words` stems for all of them. A memory changes a fact at a time, so it has `postings` for
words and `growing` for vectors instead.
"""
