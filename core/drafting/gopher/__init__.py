"""The Gopher: what the others need to know about the rest of the document."""
