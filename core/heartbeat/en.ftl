heartbeat-title = **Needs attention: { $count }**
heartbeat-news = { $priority ->
        [critical] **Urgent** · { $source }
       *[other] { $source }
    }: { $text }
heartbeat-fault = I cannot read **{ $source }**. { $reason } I will keep trying without saying so again.
heartbeat-source-silent = It did not answer in time.
heartbeat-source-broken = Its plugin failed; the log has the details.
heartbeat-task = **{ $label }** is overdue: { $text } · due { $due }
heartbeat-stalled = { $title }: { $what } (since { $since })
heartbeat-proposal = **{ $label }** · { $place } · proposed by { $name }, not yet saved or discarded
heartbeat-approval = **{ $label }** · { $place } · { $state ->
        [lapsed] the approval by { $name } has lapsed
       *[requested] waits for approval by { $name }
    }
heartbeat-need = **{ $label }** is due: { $text }
heartbeat-spent = _Today's budget is spent, so the model has not looked at this._
heartbeat-remark = **Heartbeat**
heartbeat-no-remark = The model could not work on this. { $cause }
heartbeat-one-agent = A waking may start only one sub-agent.
heartbeat-no-budget = Too little of today's budget is left for a sub-agent.
heartbeat-nothing-due = Nothing is due.
heartbeat-looking = There is nothing new to list. I am looking over what has come in, and will speak if it needs anything.

heartbeat-is-off = The heartbeat is off in this chat. When it is on, I speak up by myself about overdue tasks, stalled reviews and news from the sources that the chat follows.
heartbeat-still-off = This takes effect once the heartbeat is on.
heartbeat-stopped = The heartbeat is off. Its settings are kept.
heartbeat-is-on = **The heartbeat is on.** Sleep between wakings: { $every }. I speak only when something is due.
heartbeat-next = Next waking: { $at }
heartbeat-pending = Pending: { $count ->
        [0] nothing
       *[other] { $count } ({ $names })
    }
heartbeat-budget = Model calls today: { $spent } of { $budget }
heartbeat-quiet = Quiet hours: { $hours } ({ $zone })
heartbeat-no-quiet = Quiet hours: none
heartbeat-follows = Sources: { $sources }
heartbeat-instruction = Standing instruction: { $text }
heartbeat-instruction-hint = I follow it when something is due. For work at set intervals, add a drive: `/heartbeat drives`.
heartbeat-no-instruction = There is no standing instruction now.
heartbeat-keeper = Kept by: { $name }
heartbeat-unkept = Its keeper is no longer admitted, so it says nothing. `/heartbeat on` makes it yours.
heartbeat-not-yours = Only { $name }, who keeps this chat's heartbeat, or an owner may change it.
heartbeat-length = { $count } { $unit ->
        [d] { $count ->
            [one] day
           *[other] days
        }
        [h] h
        [m] min
       *[s] s
    }

heartbeat-usage = I do not know that setting. `/help heartbeat` lists them.
heartbeat-on-usage = Give the sleep with its unit, such as `/heartbeat on 30 min` or `/heartbeat on 2 h`.
heartbeat-bad-length = The time must be from { $shortest } to { $longest }.
heartbeat-quiet-usage = Give two different times, such as `/heartbeat quiet 22:00-08:00`, and a time zone after them if you like. `/heartbeat quiet off` removes quiet hours.
heartbeat-budget-usage = Give the number of model calls a day, such as `/heartbeat budget 20`. With 0 I only list what is due.
heartbeat-budget-limit = Only an owner may allow more than { $limit } model calls a day.
heartbeat-instruction-usage = Say what I should do when something is due, such as `/heartbeat instruction Say which news affects our leases`. `/heartbeat instruction off` removes it.

heartbeat-drives = **Drives**
heartbeat-drive = **{ $name }**: { $about } · { $pace }
heartbeat-drive-about = { $name ->
        [tasks] overdue tasks
        [reviews] proposals, approvals and comments that are left waiting
       *[own] { $text }
    }
heartbeat-drive-pace = { $state ->
        [off] off
       *[on] due after { $time }
    }
heartbeat-drive-level = { $drive } · need { $percent }%
heartbeat-drive-usage =
    Tune one: `/heartbeat drive reviews 3 days` or `/heartbeat drive reviews off`
    Add your own: `/heartbeat drive add 7 days Look for new case law on leases`
    Remove your own: `/heartbeat drive remove N1`
heartbeat-drive-unknown = There is no drive “{ $name }”. This chat has: { $names }. `/heartbeat drives` shows how to change them.
heartbeat-drive-built-in = That drive is built in. `/heartbeat drive { $name } off` switches it off.
heartbeat-drive-no-time = Say how often, such as `/heartbeat drive { $name } 7 days`.
heartbeat-drive-removed = The drive { $name } is removed.
heartbeat-drives-full = A chat can have { $limit } drives of its own. Remove one first.

heartbeat-followed = **This chat follows**
heartbeat-offered = **It could follow**
heartbeat-source = • **{ $source }**: { $about }{ $private ->
        [1] {" "}(private)
       *[0] {""}
    }
heartbeat-source-state = • **{ $source }**: { $state ->
        [gone] not available now
        [barred] paused, since no owner stands behind it
        [pushes] it reports by itself
        [failing] failing since { $at }
        [read] last read { $at }
       *[unread] not read yet
    }
heartbeat-no-sources = There is no source to follow. An owner can configure connectors, such as RSS or GitHub.
heartbeat-source-unknown = There is no source “{ $source }”{ $owner ->
        [1] .
       *[0] {" "}that you may follow. Private ones need an owner.
    }
heartbeat-following = This chat now follows **{ $source }**. I will report what is new there from now on.{ $exposed ->
        [1] {" "}It is a private source, and everyone in this chat will read its news.
       *[0] {""}
    }
heartbeat-unfollowed = This chat no longer follows **{ $source }**.
heartbeat-not-following = This chat does not follow “{ $source }”.

heartbeat-button-on = Switch on
heartbeat-button-now = Wake now
heartbeat-button-drives = Drives
heartbeat-button-sources = Sources
heartbeat-button-quiet = Quiet at night
heartbeat-button-done = { $label } is done
heartbeat-button-show = Show { $label }
heartbeat-button-resolve = Resolve { $label }
heartbeat-button-approvals = Approvals

command-heartbeat = Have me speak up when something is due
command-heartbeat-on = Switch the heartbeat on, or change its sleep
command-heartbeat-off = Switch the heartbeat off
command-heartbeat-now = Wake it now
command-heartbeat-quiet = Set the hours when it says nothing
command-heartbeat-budget = Limit its model calls a day
command-heartbeat-instruction = Say what it should do when something is due
command-heartbeat-drives = List the needs that wake it
command-heartbeat-drive = Tune a drive, or add or remove one of your own
command-heartbeat-sources = List the sources that this chat can follow
command-heartbeat-follow = Have a source's news reported here
command-heartbeat-unfollow = Stop following a source
