job-title = { $kind ->
        [minutes] Minutes
        [catchup] Catching up
        [draft] Drafting
        [review] Review
        [code] Coding
        [delegate] Sub-agent's work
        [heartbeat] Heartbeat
       *[summary] Summary
    } { $label }
job-started = **{ $title }** has started: { $total ->
        [one] one part
       *[other] { $total } parts
    }. You can go on chatting; your messages come first. `/jobs` shows how far it is.
job-progress = **{ $title }**: { $done } of { $total } done, { $left }.
job-left = about { $time } left
job-left-unknown = time left is known after the first
job-minutes = { $minutes } min
job-hours = { $hours } h { $minutes } min
job-waits = { $cause } The job waits, and goes on by itself when the model answers.
job-finished = **{ $title }** is finished: { $total } of { $total } in { $time }.
job-stopped = **{ $title }** has stopped at { $done } of { $total }. What is done is kept.
job-under-way = **{ $title }** is under way.
job-over = **{ $title }** is finished.
job-cut-short = **{ $title }** has stopped.
job-failed = Something went wrong on my side. The log has the details.
job-running = Such a job is already running on this document. Ask again when it ends, or stop it. { $progress }
job-none = No job is running in this chat.
job-document-gone = The document is no longer available in this chat.

button-stop = Stop
command-jobs = Show how far long work is

job-queued = Number { $ahead } in the queue: jobs take turns, a section each.
