"""Typesets small PDF files."""

import typst


def pdf(source):
    return typst.compile(f'#set page("a5")\n{source}'.encode(), ignore_system_fonts=True)
