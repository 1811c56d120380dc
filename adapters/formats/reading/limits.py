"""How much an import takes on. Each limit is checked before the work that it guards."""

UNZIPPED_BYTES = 200 * 2**20
ZIP_ENTRIES = 10_000
XML_BYTES = 80 * 2**20  # in one part
XML_TAGS = 3_000_000
XML_DEPTH = 256  # libxml2's own
NESTING = 20  # tables and text boxes inside one another
PAGES = 1_000
LINES = 100_000  # of text; paragraphs of a DOCX
CHARACTERS = 10_000_000
