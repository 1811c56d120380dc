digest-usage = For example: `/digest daily 09:00 Europe/Berlin` or `/digest friday 17:30 Europe/London`. `/digest now` gives one at once; `/digest off` ends the schedule.
digest-bad-zone = I do not know the time zone “{ $zone }”. Use a name such as Europe/Berlin or UTC.
digest-bad-cron = “{ $cron }” is not a cron expression that ever runs.
digest-next = The next digest comes here on { $at } ({ $zone }). It is skipped if nothing has changed.
digest-not-scheduled = No digest is scheduled here.
digest-stopped = Scheduled digests are off here.
digest-nothing = Nothing has changed since the last digest.
digest-title = **Digest** (times in { $zone })
digest-document = **{ $title }**, now version { $version }
digest-more-changes = Other sections changed: { $count }
digest-waiting = **Proposals waiting: { $count }**
digest-waiting-line = • { $label } for { $title }, { $name }: { $action }

command-digest = Schedule a report of what changed
command-digest-now = Report what changed since the last digest
command-digest-off = End the scheduled digest
