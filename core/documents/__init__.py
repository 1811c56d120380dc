"""Documents: their structure, changes and history.

A new command is a function in one of the last group's modules, a row in `commands` and its texts. A new
kind of change is a class in `edits`. Only the last two groups know of chats, people or the store.

The text
    tree          a document as a value
    parsing/      from a text to the tree
    numbers       from a typed citation to its section, and back
    references/   where a document cites itself
    terms/        defined terms, and the grammar that finds them in any form
    checking/     the mechanical check, one module for each family of rules
    blanks, signatures, repeals, instruments, counting
                  what a blank, a line to sign, a stub, a kind of act and a spelled number look like

Its words
    readable      as a reader sees them, with no way back to the source
    evident       the same for comparing, with what is struck out or hidden
    prose         the same with the way back; `passages` is that for one section
    quotes        finding what a model says it quotes

Changing it
    edits         each kind of change as a value that can be stored and applied
    restructuring/   inserting, moving, deleting, repealing and renumbering
    wording       replacing words; `splicing` writes new words between the source's marks

Comparing it
    diff          two texts, word by word
    changes       two versions, unit by unit; `change_views` shows them
    aligning      finding our sections in their file
    adopting      putting their words into our source
    tracking      which of their changes were tracked
    picking       only some of their changes
    merging       both sides' changes together
    citing        the references in them

In a chat
    records, files   the ports to the store and to file formats
    shelf         the document and the section that a person means
    focus, pointing  what "it" means: the last thing seen, or the message replied to
    proposals     a change that waits for a person
    uploads       the files that people send, for any purpose
    views         how documents look

The commands
    reading       /outline, /show, /proposals
    inspecting    /check, /terms, /refs
    editing       /set, /replace, /insert and the others that propose an edit
    keeper        /save, /discard
    history       /history, /undo, /restore, /version, /compare
    library       /doc list, open, rename, delete and status
    importing, exporting, returned   /import, /export, and a file that comes back
    taking        /doc merge
"""
