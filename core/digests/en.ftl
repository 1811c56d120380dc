digest-usage = For example: `/digest friday 16:00`, `/digest daily 09:00 Europe/Berlin`, `/digest weekdays 09:00 17:30`, `/digest every 4 hours` or `/digest monthly 15 09:00`. `/digest me daily 09:00` sends it to you in private. `/digest now` gives one at once; `/digest off` ends the schedule.
digest-bad-zone = I do not know the time zone “{ $zone }”. Use a name such as Europe/Berlin or UTC.
digest-next = The next digest comes here on { $at } ({ $zone }). It is skipped if nothing has changed.
digest-usual-time = You named no time, so I took { $time }. To change it: `/digest { $other }`
digest-not-scheduled = No digest is scheduled here.
digest-stopped = Scheduled digests are off here.
digest-nothing = Nothing has changed since the last digest.
digest-title = **Digest** (times in { $zone })
digest-document = **{ $title }**, now version { $version }
digest-more-changes = Other sections changed: { $count }
digest-waiting = **Proposals waiting: { $count }**
digest-waiting-line = • { $label } for { $title }, { $name }: { $action }
digest-next-personal = Your next digest of this chat's documents comes to you in private on { $at } ({ $zone }). It is skipped if nothing has changed.
digest-start-me = I can write to you only after you have started a private chat with me.
digest-sent-privately = Your digest goes to you in private.
digest-subscribers = Personal digests of this chat go to: { $names }. `/digest off PERSON` ends one.
digest-stopped-for = { $name } no longer gets a personal digest of this chat.
digest-stopped-personal =
    { $count ->
        [0] You have no personal digest to end here.
        [one] Your personal digest is off.
       *[other] Your { $count } personal digests are off.
    }
digest-same-text = Nothing has changed in the text since the last digest.
digest-earlier = { $count ->
        [1] Version { $first }
       *[other] Versions { $first } to { $last }
    }: { $names }. `/history` has the details.
digest-more = … and { $count } more
digest-also = **Also changed**
digest-also-line = • { $title }, now version { $version }; new versions: { $count }
digest-returned = **Files that came back**
digest-returned-line = • { $file }, answering version { $version } of { $title }. `/doc merge { $copy }` shows its changes as a proposal.
digest-events = Since last time, { $events }.
digest-event =
    { $event ->
        [proposed] new proposals
        [commented] new comments
        [objected] new objections
        [assigned] comments assigned
        [resolved] comments resolved
        [reopened] comments reopened
        [requested] approvals requested
        [standing] approvals given
        [lapsed] approvals lapsed
       *[withdrawn] approvals withdrawn
    }: { $count }
digest-open = **Open objections: { $objections }, comments: { $comments }** (`/comments`)
digest-open-comments = **Open comments: { $comments }** (`/comments`)
digest-check = **Check:** errors { $errors }, warnings { $warnings }
digest-check-since = { $total }; new { $new }, fixed { $fixed }
digest-progress = **Sections:** written { $written } of { $total }{ $drafted ->
        [0] { "" }
       *[other] , drafted but not saved { $drafted }
    }{ $empty ->
        [0] { "" }
       *[other] , empty { $empty }
    }
digest-job = Job { $label } ({ $name }) is under way: { $done } of { $total } done
digest-yours = **Waiting for you: { $count }**
digest-your-comment = • { $title }: { $comment }
digest-your-approval = • { $title }: **{ $label }** · { $place } · { $state ->
        [requested] { $asker } asks for your approval
       *[lapsed] your approval lapsed in version { $version }
    }
digest-blocking = **Waiting on**
digest-blocker = • { $name }, since { $since }: { $items }
digest-item-comment = comment { $label }
digest-item-approval = approval { $label }
digest-redline = Attached: the redline of { $title }, version { $old } to { $new }.
digest-no-redline = No redline of { $title } could be made. { $cause }

command-digest-me = Get this chat's digest in private
command-digest = Schedule a report of what changed
command-digest-now = Report what changed since the last digest
command-digest-off = End the scheduled digest
