"""Writes WordprocessingML.

The parts are built directly: python-docx has no fields, numbering definitions or tracked changes, and its
template brings a theme and styles of its own. Word rejects properties that are out of the schema's order,
so the order of the arguments to `w` matters.
"""
