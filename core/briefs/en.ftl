brief-ask =
    What shall we draft? Say what it is, for whom and how long: “a remote work policy for 40 people at Acme, 12 sections”. You may list the sections yourself.
    Or start from a template below, from one of this chat's documents with `/doc new like NUMBER`, or from a file sent with the caption `/doc new`
brief-questions = **{ $title }**. The brief does not say:
brief-answer-how = Answer in one message, by number or in your own words. What you leave out becomes a blank in the text.
brief-planning = The Lawyer is planning the outline…
brief-planning-chapter = The Lawyer is planning the chapter “{ $title }”…
brief-outline = Outline of **{ $title }**, { $count ->
        [one] one section
       *[other] { $count } sections
    }:
brief-unknown = Left as blanks: { $topics }. You can still answer with `/doc answer TEXT`
brief-outline-how = Nothing is created until you approve. To change it, send back an edited list, or write “add Expenses after { $earlier }”, “remove { $last }”, “rename 1 to Purpose”, “move { $last } before { $earlier }”, or any instruction after `/doc plan`
brief-created = **{ $title }** is created and open, with { $count ->
        [one] one empty section
       *[other] { $count } empty sections
    }.
brief-next = `/draft all` writes them all as proposals; `/draft 1 INSTRUCTION` writes one. `/style` shows the house style.
brief-cancelled = The new document is cancelled. Nothing was created.

brief-replaced = This takes the place of “{ $title }”, which was not approved.
brief-template-instead = The model gave no outline, so this is the template's. `/doc plan again` asks it again.
brief-chapters-instead = The model planned no sections, so each of your chapters has one for a start. `/doc plan again` asks it again.
brief-count-differs = The brief asks for { $asked } sections, and this outline has { $count }.
brief-words-unread = I could not keep track of headings numbered “{ $words }”, so the usual ones are used.
brief-left-out = A new document has chapters and sections only, so these divisions above the chapters are left out: { $titles }.
brief-unchanged = That changed nothing in the outline.
brief-outline-stale = The outline has changed since that button. This is the present one.
brief-not-yet =
    { $stage ->
        [brief] There is no document yet: I need its brief first.
        [questions] There is no outline yet. Answer the questions first, or write “skip”.
       *[outline] The document is not created yet. Approve its outline first.
    }
brief-outline-first = The outline comes first, so I have skipped the questions. If it suits you, write “draft everything” again.
brief-other-outline = This outline waits for your approval. `/outline doc` shows that of the open document.
brief-or-proposal = Both the outline of **{ $title }** and proposal { $label } wait for you, so nothing is saved. `/doc approve` creates the document; `/save { $label }` saves the proposal.
brief-noted = Noted for the Lawyer: { $facts }

brief-none = No new document of yours is waiting here. `/doc new` starts one; `/doc list` shows those already made.
brief-too-long = A brief may have at most { $limit } characters. A finished text goes in with `/import`
brief-too-many = A new document may have at most { $sections } sections and { $chapters } chapters.
brief-too-few = { $chapters } chapters need more sections than { $sections }. Give both numbers again.
brief-title-long = The title “{ $title }…” is longer than { $limit } characters. Put a dash between a title and what the section is to say.
brief-no-outline = “{ $title }” has no sections to take as a template.
brief-no-section = The outline has no section { $number }. Nothing was changed.
brief-no-chapter = The outline has no chapter { $number }. Nothing was changed.
brief-outline-empty = That would leave no section. `/doc cancel` drops the new document.
brief-revise-long = The model reworks at most { $limit } sections at a time. Name one chapter (“in chapter 2, …”), use add, remove, rename or move, or send back an edited list.
brief-revise-failed = The model gave no usable outline, so yours is unchanged. Use add, remove, rename or move, or send back an edited list: those need no model.
brief-unreadable = These headings would not be read back as the same sections, so nothing was created. Reword any title that looks like a number or an annex.

button-brief-skip = Skip
button-brief-cancel = Cancel
button-brief-approve = Approve
button-brief-draft = Draft everything

command-doc-new = Start a document from a brief or a template
command-doc-answer = Answer the questions about a new document
command-doc-skip = Leave those questions unanswered
command-doc-plan = Show or change a new document's outline
command-doc-approve = Approve that outline and create the document
command-doc-cancel = Drop a new document before it is created

button-stale = That button belongs to an earlier step. This is where we are now.
