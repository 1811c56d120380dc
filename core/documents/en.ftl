export-as-docx = Word
export-as-pdf = PDF
export-as-redline = Redline
export-as-md = Markdown
export-remarks-name = internal-comments
export-no-remarks = There are no comments to include.
export-empty = ⚠ Sections with no text yet: { $count }. `/check` says which.

list-more = … and { $count } more
rest-in-file = … and { $count } more. The file below has everything.
section-one-only = Name one section, and nothing after it.

import-faults = The source's numbering is kept as it is:
import-more-faults = … and { $count } more; `/check` lists them.
import-status = Is this text in force (enacted, adopted or signed)? Then send `/doc status in-force`, and its numbers will never change. Until then it is a draft, which renumbers.
import-comment = Comment by { $author } on **{ $place }**: { $text }
status-is =
    { $status ->
        [in-force] This text is in force, so no number changes: an insertion gets a number between its neighbours', in the document's style, and a repealed section leaves a stub.
       *[draft] This text is a draft: sections renumber, and references follow them.
    }

set-usage = Name the section, then paste its new text: `/set N TEXT`
insert-usage = Say where, and what: `/insert after N Title | Text`, or give the new number: `/insert as 2.4 Text`. The text may also start on the next line.
replace-is-term = ⚠ “{ $old }” is a defined term, and this replaces only that exact form. To rename it in all its forms: `/rename "{ $old }" "{ $new }"`
move-usage = Say what goes where: `/move N after M` or `/move N before M`
delete-usage = Name the section: `/delete N` removes it, `/repeal N` leaves its number and a stub.
retitle-usage = Name the section and its new title: `/retitle N TITLE`
replace-usage = Quote both texts: `/replace "30 days" "60 days"`, or in one section: `/replace 12 "30 days" "60 days"`
rename-usage = Give the term and its new name: `/rename "Supplier" "Provider"`
refs-usage = Name a section: `/refs N`

change-added = _(new)_
change-removed = _(removed)_
change-moved = _(moved; it was { $old })_
change-was = _(it was { $old })_
change-layout-only = _(only the layout or markup changes)_
change-renumbered = **New numbers** ({ $count }): { $table }
proposal-warning = ⚠ { $text }
proposal-renumbers = This renumbers. If the text is in force, send `/doc status in-force` and ask again.

finding = { $severity ->
        [ERROR] Error
       *[WARNING] Warning
    }, **{ $place }**: { $message }
finding-whole = the document
findings-total = **{ $title }**: { $errors ->
        [0] no errors
        [one] one error
       *[other] { $errors } errors
    }, { $warnings ->
        [0] no warnings
        [one] one warning
       *[other] { $warnings } warnings
    }.
terms-line = **{ $name }** — defined in { $place }; sections that use it: { $count }
terms-none = The document defines no terms.
refs-out = **{ $name }** cites: { $count }
refs-in = **Cited by**: { $count }
refs-line = • { $place }: { $text }

history-title = History of **{ $title }** (times in { $zone })
history-line = **v{ $number }**{ $names } · { $at } · { $who }: { $action }{ $places }
history-saved-by = { $name }, saved by { $saver }
history-earlier = Earlier versions not listed: { $count }
history-hint = `/compare 1 3` shows what changed, `/restore 2` goes back, `/export history` gives the whole log.
history-because = { $action }, because { $note }
history-by-model = { $action }, written by { $model }
history-action =
    { $action ->
        [import] imported { $reason }
        [set] pasted a new text
        [insert] inserted { $reason }
        [move] moved { $reason }
        [delete] deleted { $reason }
        [repeal] repealed { $reason }
        [retitle] changed a title to “{ $reason }”
        [renumber] renumbered
        [replace] replaced { $reason }
        [rename] renamed the term { $reason }
        [tracked] imported { $reason } with its tracked changes
        [untracked] added the changes in { $reason } that were not tracked
        [merge] took the changes in { $reason }
        [new] created “{ $reason }” from a brief
        [minutes] made the minutes of a meeting
        [accept] accepted { $reason } together
        [undo] undid a change, back to version { $reason }
        [restore] restored version { $reason }
        [in-force] marked the text as in force
        [draft] marked the text as a draft
       *[instruction] “{ $reason }”
    }
history-proposal = { $label }, { $state ->
        [pending] waiting
        [discarded] discarded
       *[superseded] replaced by a later draft
    } · { $at } · { $name }: { $action }
undo-nothing = There is nothing to undo: this is the text as it was imported.
restored = **{ $title }** is as it was in version { $old }, and saved as version { $new }. `/restore { $left }` takes that back.
version-usage = Give the current version a name of up to 60 characters, `/version Sent to the client`, or an earlier one: `/version 3 First reading`
version-named = Version { $number } is now also called “{ $name }”.
version-name-taken = “{ $name }” already names version { $number }.
version-unknown = Give a version's name, or its number from 1 to { $last }.
compare-title = **{ $title }**, from version { $old } to version { $new }:
compare-same = The text is the same.

export-usage = Choose a format: `/export md`, `/export docx`, `/export pdf`, `/export redline` or `/export history`. A version may follow; `remarks` adds the comments to a DOCX or PDF.
export-history = The history of **{ $title }**.
export-base = version { $number }
export-redline = Changes are tracked against version { $number }. `/export redline VERSION` takes another.
export-remarks = ⚠ Internal comments and agents' remarks included: { $count }. This file is not for the other side.
export-blanks = ⚠ Blanks still to fill in: { $count }. `/check` says where.

returned = This file is **{ $title }**, version { $version }, come back with changes:
returned-alike = It resembles **{ $title }**, version { $version }, with these differences:
returned-same = Its text is the same as **{ $title }**, version { $version }.
returned-untracked = ⚠ **These changes were not tracked:**
returned-taken-back = ⚠ **They took back these changes of ours:**
returned-none-tracked = ⚠ **None of these changes was tracked.**
returned-all-tracked = Every change was tracked.
returned-next = Your document is unchanged, and the file is kept as document { $copy }. To take its changes: `/doc merge { $copy }`
returned-take-tracked = Only the tracked ones: `/doc merge { $copy } tracked`
returned-take-some = Only those in the sections that you name: `/doc merge { $copy } { $section }`
returned-is-open = ⚠ The open document is now this file, **{ $title }**. Back to yours: `/doc open { $ours }`
merge-in-force = The text is in force, and their version renumbers or removes sections.
merge-stale-reference = In { $place }, “{ $text }” meant { $meant }, whose number is now { $now }. Correct it after saving.
merge-lost-reference = In { $place }, “{ $text }” meant { $meant }, which this text does not have. Correct it after saving.
change-only-moved = _(moved)_
change-replaces = _It replaces:_
change-unseen = _Link addresses and hidden comments:_
set-loses-cited = A clause that this removes is cited in: { $places }.
set-loses-in-force = The text is in force, and this removes { $numbers } without a stub. `/repeal` leaves one.
set-changes-outline = The new text has a line that reads as another section's heading, or an unclosed code fence, so an exported file would have a different outline. `/insert` adds a section.
no-arguments = `/{ $name }` takes nothing after it, so nothing was done.
restore-in-force = That would renumber a text in force. If you mean to, send `/doc status draft` first.
status-usage = Say `/doc status draft` or `/doc status in-force`
export-hidden = ⚠ Hidden comments in the source, which this file includes: { $count }.
merge-usage = No returned file answers the open document. Send it with `/import`, or name another document to take changes from: `/doc merge NUMBER`
merge-untracked = This takes changes that were not tracked, in: { $places }.
merge-all-untracked = None of these changes was tracked.
merge-none-tracked = That file has no tracked changes of theirs. Name the sections to take, or take all.
merge-unchanged = There is no such change in “{ $cited }”. There are changes in: { $places }.
merge-not-apart = Their change to { $section } cannot be taken apart from the others. Take all, or put it in with `/set` or `/insert`.
merge-moves-left = They also moved { $places }. A move comes only with all their changes; `/move` makes one.
merge-replaces = It replaces { $label }.
merge-conflict = Since that version went out, both sides have changed the same words in: { $sections }. Nothing is overwritten; take their wording with `/set` where you want it.
merge-restructured = Since that version went out, both sides have added, moved or removed sections, so the changes cannot be merged for you. Take them one by one with `/set` and `/insert`.

button-in-force = It is in force
button-draft = It is a draft
button-history = History
button-merge = Take their changes
button-merge-tracked = Take only tracked
button-merge-all = Take all
button-back-to-ours = Back to mine
button-rename = Rename the term
button-show-proposal = Show it

command-check = Check numbering, references, terms and blanks
command-set = Set a section to pasted text
command-replace = Replace words, everywhere or in one section
command-insert = Insert a section or clause
command-move = Move a section or clause
command-delete = Delete a section or clause
command-repeal = Repeal a section, keeping its number
command-retitle = Change a section's title
command-renumber = Close gaps and duplicates in the numbering
command-rename = Rename a term everywhere, in all its forms
command-terms = List the defined terms
command-refs = What a section cites, and what cites it
command-history = Who changed what, when and why
command-undo = Take back the last change
command-restore = Go back to a version
command-version = Name a version
command-compare = Compare two versions
command-doc-status = Say whether the text is a draft or in force
command-doc-merge = Take a returned file's changes: all, tracked, or by section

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
import-layout = The words and the structure are kept, but not the fonts and page layout: an export has Chancery's own.
import-next = You can now ask about it in plain words, or say what to change. `/show N` shows a section; `/draft N INSTRUCTION` proposes a change to it.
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
doc-line-returned = { $id }. { $title }, a returned copy of document { $ours }
doc-opened = **{ $title }** is open.
doc-renamed = The document is now listed as **{ $title }**. Its text is unchanged.
doc-deleted = **{ $title }** is deleted. `/doc undelete { $id }` brings it back.
doc-unknown = That does not name exactly one of this chat's documents. `/doc list` shows their numbers.

change-rewritten = _Rewritten, from { $old } words to { $new }. The new text:_

proposal = **Proposal { $label }** for { $title }. Nothing changes until it is saved.
proposal-changes-nothing = That would change nothing.
proposal-none = You have no such proposal waiting. `/draft N INSTRUCTION` makes one.
proposal-other = You have no such proposal waiting, but there is { $label } ({ $name }: { $action }). `/save { $label }` saves it, `/discard { $label }` drops it.
proposal-other-merge = You have no such proposal waiting, but there is { $label } ({ $name }: { $action }), which is saved or discarded whole. To take only some sections: `/doc merge section N`
proposal-decided = { $label } { $state ->
        [saved] is already saved.
        [discarded] was discarded.
       *[superseded] was replaced by a later draft.
    }
proposal-outdated = { $label } cannot be saved: the text has changed since it was made, and the newer wording stays. Make the proposal again on the current text.
proposal-saved = **Keeper:** Saved { $label } in **{ $title }** as version { $version }.
proposal-discarded = **Keeper:** Discarded { $label } ({ $action }). The document is unchanged.
saved-marked = { $name } { $mark }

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
proposal-line = • { $label } — { $what } ({ $name })
proposal-line-outdated = { $line } ⚠ outdated: the text has changed since
proposals-waiting = { $count ->
        [0] No proposal is waiting for **{ $title }**.
       *[other] Waiting for **{ $title }**. `/show LABEL` shows one; `/save all` accepts all of yours.
    }
section-has-draft = _Your draft of it is not saved yet:_ `/show { $label }`
button-proposals = Proposals
button-first = One by one
button-next = Next
command-proposals = List the proposals that wait for a decision

term-no-words = Name the words to change.
term-not-found = “{ $words }” does not occur in the text. Nothing was changed.
term-near = “{ $words }” does not occur in the text. The nearest wording is “{ $found }” ({ $place }). Nothing was changed.
term-other-case = “{ $words }” does not occur in the text, but “{ $found }” does. Type it with the same capitals.
term-only-inside = “{ $words }” occurs only inside other names: { $names }. Nothing was changed.
term-taken = “{ $name }” is already a defined term, so it would have two meanings.
term-spared = Left alone, as names of their own: { $names }.
term-agreement = “{ $old }” and “{ $new }” differ in gender or number. Check the verbs, adjectives and pronouns that agree with the term.
term-case-guessed = Check the word form, which was a guess here: { $places }

proposal-hides-secret = A token or key was replaced with { $mark }. Saving would put that mark in the document.
import-stale = That file is already imported, or a later one has taken its place. To import it, send it again.
sample-request = /draft 2 make it shorter
button-first-draft = Shorten section 2

button-meeting-read = Read the transcript

meeting-offer = { $names } looks like a meeting's transcript. Shall I read it? I can then make the minutes.

objections-open = **Open objections:**

share-listed = { $line }, shared with this chat: { $role }
