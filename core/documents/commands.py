"""The documents' rows of the command table."""

from core.commands.table import Command, Pace
from core.documents import (
    editing,
    exporting,
    history,
    importing,
    inspecting,
    library,
    proposals,
    reading,
    returned,
)

COMMANDS = (
    Command("import", importing.import_files, Pace.CHANGES, "[FILE]", main=True),
    Command("outline", reading.show_outline, Pace.READS, main=True),
    Command("show", reading.show_section, Pace.READS, "N", main=True),
    Command("save", proposals.save, Pace.CHANGES, "[N|LABEL] [because REASON]", main=True),
    Command("discard", proposals.discard, Pace.CHANGES, "[N|LABEL]", main=True),
    Command(
        "export", exporting.export, Pace.READS, "md|docx|pdf|redline|history [VERSION] [remarks]", main=True
    ),
    Command("check", inspecting.run_check, Pace.READS, main=True),
    Command("set", editing.set_text, Pace.CHANGES, "N TEXT"),
    Command("replace", editing.replace_words, Pace.CHANGES, '[N] "OLD" "NEW"'),
    Command("insert", editing.insert, Pace.CHANGES, "after|before N TITLE | TEXT"),
    Command("move", editing.move, Pace.CHANGES, "N after|before M"),
    Command("delete", editing.delete, Pace.CHANGES, "N"),
    Command("repeal", editing.repeal, Pace.CHANGES, "N"),
    Command("retitle", editing.retitle, Pace.CHANGES, "N TITLE"),
    Command("renumber", editing.renumber, Pace.CHANGES),
    Command("rename", editing.rename, Pace.CHANGES, '"TERM" "NEW TERM"'),
    Command("terms", inspecting.list_terms, Pace.READS),
    Command("refs", inspecting.list_references, Pace.READS, "N"),
    Command("style", inspecting.set_style, Pace.CHANGES, "[banned WORD, …|depth LEVELS]", bare=Pace.READS),
    Command("history", history.show_history, Pace.READS, "[N]"),
    Command("undo", history.undo, Pace.CHANGES),
    Command("restore", history.restore, Pace.CHANGES, "VERSION"),
    Command("version", history.name_version, Pace.CHANGES, "[VERSION] NAME"),
    Command("compare", history.compare, Pace.READS, "[VERSION] [VERSION]"),
    Command("doc", library.list_documents, Pace.READS),
    Command("doc list", library.list_documents, Pace.READS),
    Command("doc open", library.open_named, Pace.CHANGES, "NUMBER|TITLE"),
    Command("doc rename", library.rename, Pace.CHANGES, "TITLE"),
    Command("doc delete", library.delete, Pace.CHANGES, "[NUMBER|TITLE]"),
    Command("doc undelete", library.undelete, Pace.CHANGES, "NUMBER"),
    Command("doc status", history.set_status, Pace.CHANGES, "draft|in-force", bare=Pace.READS),
    Command("doc merge", returned.merge, Pace.CHANGES, "NUMBER [INTO [VERSION]]"),
    Command("doc sample", importing.open_sample, Pace.CHANGES),
)
