"""Turns a document into a Word file, a redline or a PDF.

`layout` reads the text into the typed blocks of `blocks`; `word` and `pdf` set those blocks and never look
at the source.
"""

from adapters.formats.writing.pdf import write_pdf
from adapters.formats.writing.word.clean import write_docx
from adapters.formats.writing.word.redline import write_redline
from core.documents.files import Export, Form

_WRITERS = {Form.DOCX: write_docx, Form.PDF: write_pdf, Form.REDLINE: write_redline}


def write(export: Export) -> bytes:
    """Blocks while it works, so keep it off the event loop."""
    return _WRITERS[export.form](export)
