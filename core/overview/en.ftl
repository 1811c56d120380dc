home-document = **{ $title }** (version { $version })
home-returned = Returned file { $file }, answering version { $version } of { $title }
home-role = { $line }, your role: { $role }
home-proposals =
    { $count ->
        [one] One proposal waits to be saved or discarded.
       *[other] { $count } proposals wait to be saved or discarded.
    }

button-picker = Find a command
button-open = Open
button-open-for-all = Open for the channel
button-find-section = Find a section
button-revise-section = Revise a section
button-approvals = Approvals

form-title =
    { $kind ->
        [new] New document
        [proposal] Revise the proposal
        [section] Revise a section
       *[picker] Commands and sections
    }
form-submit =
    { $kind ->
        [new] Start
        [picker] Run
       *[other] Revise
    }
form-cancel = Cancel
form-label =
    { $field ->
        [brief] Brief
        [template] Template
        [instruction] What should change?
        [section] Section
        [command] Command
       *[words] The rest of the command
    }
form-hint =
    { $field ->
        [brief] What it is, whom it is for and how long: a remote work policy for 40 people, 12 sections
        [template] Without one, I choose by the brief.
        [instruction] You get a proposal; nothing changes until it is saved.
        [section] Type a number, or words from the heading or the text.
        [command] Type its name, or what you want to do.
       *[words] An instruction, a question or a format, if the command takes one.
    }
form-new-note = I will ask what the brief lacks and propose an outline. Nothing is created until you approve it.
form-proposal-note = **{ $label }** · { $name } · { $title }
form-document = Document: **{ $title }**
form-like = Like “{ $title }”
form-needs-brief = Write a brief, or choose a template.
form-needs-instruction = Say what should change.
form-needs-command = Choose a command, or a section to show.
form-takes-no-section = Clear this field: the command is typed as “{ $usage }”.
form-section-gone = That section is no longer there. Choose another.
