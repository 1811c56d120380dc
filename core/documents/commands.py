"""The documents' rows of the command table."""

from core.commands.table import Command, Pace
from core.documents import importing, library, proposals, reading

COMMANDS = (
    Command("import", importing.import_files, Pace.CHANGES, "[FILE]", main=True),
    Command("outline", reading.show_outline, Pace.READS, main=True),
    Command("show", reading.show_section, Pace.READS, "N", main=True),
    Command("save", proposals.save, Pace.CHANGES, "[N|LABEL]", main=True),
    Command("discard", proposals.discard, Pace.CHANGES, "[N|LABEL]", main=True),
    Command("export", reading.export, Pace.READS, "md", main=True),
    Command("doc", library.list_documents, Pace.READS),
    Command("doc list", library.list_documents, Pace.READS),
    Command("doc open", library.open_named, Pace.CHANGES, "NUMBER|TITLE"),
    Command("doc rename", library.rename, Pace.CHANGES, "TITLE"),
    Command("doc delete", library.delete, Pace.CHANGES, "[NUMBER|TITLE]"),
    Command("doc undelete", library.undelete, Pace.CHANGES, "NUMBER"),
    Command("doc sample", importing.open_sample, Pace.CHANGES),
)
