moment = { $day }, { $time } ({ $zone })
moment-day = { $weekday }, { $day } { $month } { $year }
moment-brief = { $day } { $month }{ $time }
moment-weekday =
    { $weekday ->
        [1] Monday
        [2] Tuesday
        [3] Wednesday
        [4] Thursday
        [5] Friday
        [6] Saturday
       *[7] Sunday
    }
moment-month =
    { $month ->
        [1] January
        [2] February
        [3] March
        [4] April
        [5] May
        [6] June
        [7] July
        [8] August
        [9] September
        [10] October
        [11] November
       *[12] December
    }
repeat-minutes =
    { $count ->
        [1] every minute
       *[other] every { $count } minutes
    }
repeat-hours =
    { $count ->
        [1] every hour
       *[other] every { $count } hours
    }
repeat-daily =
    { $count ->
        [1] every day
       *[other] every { $count } days
    } at { $times }
repeat-weekdays = every weekday at { $times }
repeat-weekly =
    { $count ->
        [1] every week
       *[other] every { $count } weeks
    } on { $days } at { $times }
repeat-months =
    { $count ->
        [1] every month
       *[other] every { $count } months
    }
repeat-monthly =
    { $months } on { $day ->
        [L] the last day
       *[other] day { $day }
    } at { $times }
repeat-nth =
    { $months } on the { $nth ->
        [n1] first
        [n2] second
        [n3] third
        [n4] fourth
        [n5] fifth
       *[nL] last
    } { $days } at { $times }
repeat-yearly =
    every year on { $day ->
        [L] the last day of
       *[other] { $day }
    } { $month } at { $times }

when-unclear = I am not sure what “{ $words }” says about the time, so nothing is set. Name the time as in “tomorrow at 9:30”, “in 2 hours” or “every weekday at 18:00”. If those words belong to the text, put a colon between the time and the text.
when-past = That time has passed: { $at }. Nothing is set.
when-no-such-date = There is no such date, so nothing is set.
when-no-such-hour = There is no such time of day, so nothing is set.
when-contradicts = The parts of that time contradict each other, so nothing is set. Name one day and one hour.
when-which-day = Which day? Name it as in “next week on Tuesday” or “15 March”. Nothing is set yet.
when-several = That is more than one time, so nothing is set. Ask for each apart, or repeat it, as in “every Monday and Thursday”.
when-too-far = That is more than { $years } years away, so nothing is set.
when-bad-repeat = I cannot repeat in that way, so nothing is set. These work: “every 30 minutes”, “every weekday at 18:00”, “every 2 weeks on Friday”, “every month on the 15th”, “every year on 3 March”.

zone-now = Your time is { $now }.
zone-how = If your time zone is another, set it with `/timezone Europe/Berlin`.
zone-changed = New reminders and deadlines follow it. Those already set keep their time.
zone-unknown = I do not know the time zone “{ $zone }”. Use a name such as Europe/Berlin, its city alone, or UTC+3.

item-which = Which one? Add its label, such as { $example }. `/{ $list }` lists them.
item-unknown = There is no { $label } in this chat. `/{ $list }` lists what there is.
item-unknown-verb = I do not know that form of the command, and nothing is changed. `/help { $command }` lists those that there are.
item-not-yours = Only its author, { $name }, or an owner can do that.
item-too-long = That is longer than { $limit } characters, so nothing is saved. Please shorten it.
item-too-many = There are { $limit } here already, which is the limit. `/{ $list }` shows them; remove some first.

remind-usage = For example: `/remind in 10 minutes call the client`, `/remind tomorrow at 9 send the draft` or `/remind every weekday at 18:00 log the hours`.
remind-set =
    Reminder **{ $label }** is set for { $when }.
    { $text }
remind-repeating = { $at }; it repeats { $repeats }
remind-when = When shall I remind you? **{ $label }** ({ $text }) is not set yet. Answer as in “tomorrow at 9:30” or “in 2 hours”.
remind-which = Which time do you mean for **{ $label }** ({ $text })?
remind-option = { $number }. { $when }
remind-how-to-answer = Press a button, or answer with its number or another time.
remind-no-time = no time yet: `/remind choose { $label } WHEN`
remind-fires = ⏰ **Reminder { $label }** { $text }
remind-late = _This comes late: it was due on { $at }._
remind-next = Next: { $at }.
remind-has-fired = { $label } has already been sent. `/remind snooze { $label } 1 hour` sends it again.
remind-done = { $label } is done.
remind-done-for-now = { $label } is done for now. Next: { $at }.
remind-closed = { $label } is already done or cancelled.
remind-cancelled = { $label } is cancelled: { $text }
remind-cancelled-all = Your reminders cancelled in this chat: { $count }.
remind-not-yours = That reminder is for { $name }, who alone can do that.
reminders-none = You have no reminders in this chat.
reminders-title = **Your reminders in this chat** (`/remind cancel R1` ends one)
reminders-line = • **{ $label }** { $text } — { $when }

task-usage = For example: `/task add Send the draft by Friday, important`, `/task add Sign it after T1`, `/task done T1`. `/help task` has the rest.
task-title = **{ $label }** { $text }
task-quadrant =
    { $quadrant ->
        [1] Do now: important and urgent
        [2] Plan: important, not urgent
        [3] Delegate: urgent, not important
       *[4] Later: neither important nor urgent
    }
task-detail = • { $detail }
task-due = due { $at }
task-overdue = **overdue**, was due { $at }
task-blocked = blocked by { $labels }
task-holds = • blocks { $labels }
task-is-done = Done
task-which-due = The task is saved. Which deadline do you mean?
task-repeats = A task has one deadline. For something that repeats, use `/remind every …`.
task-cycle = That would make a cycle, in which each waits for the next: { $cycle }. Nothing is changed.
task-done = **{ $label }** is done: { $text }
task-done-already = { $label } is already done.
task-done-early = It was waiting for { $labels }, still open.
task-freed = This unblocks **{ $label }** { $text }
task-deleted = { $label } is deleted: { $text }
tasks-none = There are no open tasks in this chat.
tasks-none-done = No task in this chat is done yet.
tasks-done-title = **Done**
tasks-heading = **{ $quadrant }**
tasks-line = • **{ $label }** { $text }
tasks-line-with = { $line } · { $detail }

probability-range = “{ $words }” is not a probability. Give one from 0 to 1, such as 0.3, or with a per cent sign, such as 30%.
hypothesis-usage = Give a hypothesis with its prior probability: `/hypothesis 0.3 The supplier will be late`.
hypothesis-certain-prior = No evidence can move a prior of 0 or 1. Give one in between, such as 0.01 or 0.99.
hypothesis-title = **{ $label }** { $text }
    Probability: **{ $probability }**
hypothesis-prior = Prior { $prior } · { $name }, { $at }
hypothesis-certain = A likelihood of 0 has settled it: no further evidence can move it, unless that piece is withdrawn.
hypothesis-deleted = { $label } is deleted with its evidence: { $text }
hypotheses-none = There are no hypotheses in this chat.
hypotheses-title = **Hypotheses** (`/hypothesis H1` shows the evidence)
hypotheses-line = • **{ $label }** { $text } — { $probability }
evidence-usage = Add evidence with its likelihood if the hypothesis is true, then if it is false: `/evidence { $label } 0.9 0.2 WHAT WAS SEEN`.
evidence-line = { $number }. { $text } ({ $true } if true, { $false } if false): { $effect }
evidence-signed = { $line } · { $name }, { $at }
evidence-moves = { $before } → { $after }
evidence-unnamed = Evidence
evidence-is-withdrawn = withdrawn
evidence-withdrawn = Evidence { $number } is withdrawn. It stays in the log, and no longer counts.
evidence-unknown = Name the piece by its number in `/hypothesis { $label }`, as in `/evidence withdraw { $label } 1`.
evidence-impossible = With both likelihoods at 0, that evidence could never be seen. It is not logged.
evidence-contradicts = Earlier evidence has settled { $label }, and this could not be seen if that were right. It is not logged. Withdraw the earlier piece first: `/hypothesis { $label }` lists them.
evidence-too-much = A hypothesis takes at most { $limit } pieces of evidence. Start a new one from its present probability.

button-done = Done
button-remind-cancel = Cancel
button-stop-repeating = Stop repeating
button-snooze-minutes = In 10 min
button-snooze-hour = In 1 hour
button-snooze-day = Tomorrow
button-task-important = Important
button-task-not-important = Not important
button-task-urgent = Urgent
button-task-not-urgent = Not urgent
button-task-reopen = Reopen
button-task-delete = Delete
button-evidence-log = Log
button-evidence-withdraw = Withdraw

command-remind = Set a reminder
command-remind-list = List your reminders, as /reminders does
command-remind-choose = Answer a question about a reminder's time
command-remind-snooze = Move a reminder to another time
command-remind-done = Mark a reminder as done
command-remind-cancel = Cancel a reminder
command-reminders = List your reminders in this chat
command-timezone = Show your time zone, or set it
command-tasks = List this chat's tasks by priority
command-task = Add a task, or show one
command-task-add = Add a task
command-task-edit = Change a task's text or priority
command-task-due = Set or clear a task's deadline
command-task-after = Make a task wait for others
command-task-done = Mark tasks as done
command-task-reopen = Reopen a task
command-task-delete = Delete a task
command-hypotheses = List this chat's hypotheses
command-hypothesis = State a hypothesis, or show its evidence
command-hypothesis-add = State a hypothesis
command-hypothesis-delete = Delete a hypothesis
command-evidence = Update a hypothesis with evidence
command-evidence-withdraw = Withdraw a piece of evidence
