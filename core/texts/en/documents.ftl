no-document = No document is open. Start one with `/doc new`, bring one in with `/import`, or try a small sample: `/doc sample`
sample-try = Try: `/draft 2 make it shorter`

import-offer = Import { $names } as a document? `/import` does it.
import-how =
    { $platform ->
        [terminal] Name the file: `/import PATH`
        [slack] Upload the file with the message `!import`
       *[other] Send the file with the caption `/import`
    }
import-too-large = { $name } is over the limit of { $limit } MB. Nothing was imported.
import-not-fetched = I could not get { $name }: { $cause }. Nothing was imported.
import-done = **{ $title }** is imported and open: { $count ->
        [one] one section
       *[other] { $count } sections
    }.
import-next = `/show N` shows a section; `/draft N INSTRUCTION` proposes a change to it.
outline-more = … and { $count } more; `/outline` shows them all.

section-heading = **{ $name }**
section-unnamed =
    { $kind ->
        [preamble] Preamble
        [closing] Closing text
       *[other] Text
    }
section-unknown = The document has no section “{ $cited }”. `/outline` lists them.
section-ambiguous = Several sections have that number. Name one of: { $choices }.
section-empty = This section is still empty.
section-gone = That section is no longer in the document.
show-usage = Name a section: `/show N`

export-done = **{ $title }**, version { $version }.

doc-usage = `/doc new BRIEF` starts a document, `/doc open NUMBER` opens one, `/doc rename TITLE` renames the open one, `/doc delete NUMBER` deletes one.
doc-line = { $id }. { $title } (version { $version })
doc-opened = **{ $title }** is open.
doc-renamed = The document is now listed as **{ $title }**. Its text is unchanged.
doc-deleted = **{ $title }** is deleted. `/doc undelete { $id }` brings it back.
doc-unknown = That does not name exactly one of this chat's documents. `/doc list` shows their numbers.

change-rewritten = _Rewritten, from { $old } words to { $new }. The new text:_

proposal = **Proposal { $label }** for { $title }. Nothing changes until it is saved.
proposal-changes-nothing = That would change nothing.
proposal-none = You have no such proposal waiting. `/draft N INSTRUCTION` makes one.
proposal-decided = { $label } { $state ->
        [saved] is already saved.
        [discarded] was discarded.
       *[superseded] was replaced by a later draft.
    }
proposal-outdated = { $label } cannot be saved: the text has changed since it was made, and the newer wording stays. Make the proposal again on the current text.
proposal-saved = **Keeper:** Saved { $label } in **{ $title }** as version { $version }.
proposal-discarded = **Keeper:** Discarded { $label }: { $action }. The document is unchanged.

button-sample = Open the sample
button-import = Import
button-outline = Outline
button-documents = Documents
button-undelete = Bring it back
button-save = Save
button-review = Review
button-discard = Discard

command-import = Bring in a file as a document
command-outline = List the open document's sections
command-show = Show a section or a proposal
command-save = Save your latest proposal
command-discard = Drop your latest proposal
command-export = Get the document as a file
command-doc = This chat's documents
command-doc-list = List this chat's documents
command-doc-open = Open a document
command-doc-rename = Rename the open document
command-doc-delete = Delete a document
command-doc-undelete = Bring back a deleted document
command-doc-sample = Open a small sample to try things on

section-holds-others = { $name } holds several sections. Name one of them; `/outline` lists them.
proposal-draft-failed = Your last draft has not been written yet, so nothing is saved. `/retry` writes it; `/save { $label }` saves the earlier one.
proposal-which = Drafts of yours that you have not looked at: { $count }. Name one, as in `/save P1`, or say `/save all`.
proposal-several = { $count } proposals
proposal-one-document = Those proposals are for different documents. Take one document's at a time.
proposal-no-draft = { $label } is not a section's wording, so the agents cannot work on it. Save or discard it first.
proposal-line = • { $label } — { $what } ({ $name })
proposals-waiting = { $count ->
        [0] No proposal is waiting for **{ $title }**.
       *[other] Waiting for **{ $title }**. `/show LABEL` shows one; `/save all` accepts all of yours.
    }
section-has-draft = _Your draft of it is not saved yet:_ `/show { $label }`
button-proposals = Proposals
button-first = One by one
button-next = Next
command-proposals = List the proposals that wait for a decision
