command-code = Have the code team change a repository
command-code-merge = Merge the change that was shown
command-code-revise = Send the change back with your notes
command-code-reject = Drop the change and its branch
command-code-continue = Go on with a run that has stopped
command-code-show = Show a run's diff, tests and findings
command-code-list = List the code team's runs
command-code-stats = Show what the runs cost and where they go wrong
button-code-merge = Merge
button-code-revise = Revise
button-code-reject = Reject
button-code-show = Show

code-usage-help = Say what to change: `/code TASK`, or `/code REPOSITORY: TASK`. Repositories: { $names }. `/code list` shows the runs.
code-no-repositories = No repository is registered. An owner adds them with `CHANCERY_REPOS=name=path`.
code-no-such-repository = There is no repository “{ $name }”. There are: { $names }.
code-repository-gone = The repository “{ $name }” is no longer registered.
code-repository-busy = The repository is busy: { $cause }
code-no-task = Say in words what is to be changed.
code-unclear = Did you mean `/code { $action }`? A run is named like G1. For a new task, describe it in a few more words.
code-task-long = That is too long to leave the model room for code. Keep it within { $most } characters, or split the work.
code-too-many = You have { $most } open runs. Merge or reject one first: `/code list`.
code-which = Which repository is **{ $label }** for: { $names }? Say `/code continue { $label } REPOSITORY`.
code-which-run = Several runs are open: { $labels }. Name one.
code-no-such-run = There is no run { $label } in this chat. `/code list` shows those there are.
code-none = There have been no code runs here. Start one with `/code TASK`.
code-none-open = No run is open in this chat.
code-operators-only = Only an operator may change Chancery itself.
code-owners-merge = Only an owner may merge. An owner can open this change in a private chat with `/code show { $label }`.
code-not-yours = Only { $name }, who asked for it, or an owner may decide on this run.
code-busy = { $label } is being worked on, as job { $job }. Wait for its result.
code-closed = { $label } is already { $verdict ->
        [merged] merged
        [undone] rolled back
       *[rejected] rejected
    }.
code-waits = { $label } is waiting for a decision.
code-unmergeable = { $label } cannot be merged: that needs the whole change, with green tests. Revise or reject it.
code-not-shown = That is not the version of { $label } that is waiting now, or it was not shown here. Look at it first.
code-revise-how = Say what to change: `/code revise { $label } NOTES`.
code-attempts-spent = { $label } has had its { $most } attempts at changing Chancery itself, and cannot be revised again.

code-started = The code team is working on **{ $label }** in { $name }. Nothing is merged until a person says so. You can go on chatting.
code-will-merge = Merging { $label } into { $name }…
code-will-revise = { $label } ({ $name }) goes back to the team.
code-will-reject = Dropping { $label }…
code-designing = _The Architect is writing the spec…_
code-writing-tests = _The Coder is writing the tests…_
code-writing = _The Coder is writing the code…_
code-mending = _The Coder is answering the findings…_
code-testing = _The tests are running…_
code-reviewing = _The Reviewer is reading the diff…_
code-combining = _The branches are being combined…_
code-merging = _The change is being merged…_

code-approved = **{ $label }** ({ $name }) **is approved** and waits for your decision.
code-escalated = **{ $label }** ({ $name }) **is not approved** and needs a person.
code-stopped = **{ $label }** has stopped, and its work is kept. Go on with `/code continue { $label }`, or drop it with `/code reject { $label }`.
code-merged = **{ $label }** is merged into { $target } of { $name }, at { $commit }.
code-handed-over = **{ $label }** is accepted. It stays only if Chancery restarts in good health with it.
code-rejected = **{ $label }** is rejected. Nothing was merged, and its branch is removed.
code-rounds-spent = Serious findings are still open after { $most } rounds.
code-spent = The { $what ->
        [tokens] token
        [money] money
       *[time] time
    } budget is spent.
code-disputed = The Coder disagrees with the findings, and has changed nothing.
code-spec-incomplete = The Architect's spec lacks required parts ({ $parts }), so no code was written.
code-left-out = The work on { $files } could not be combined with the rest.
code-flagged = Existing tests were removed or weakened.
code-flagged-self = Existing tests were removed or weakened, which a change to Chancery itself may not do.
code-not-green = The whole change does not pass the tests.
code-note-untested = No test was added or changed.
code-note-dropped = Tests that failed in an earlier round no longer run: { $names }.
code-note-eased = ⚠️ The Coder changed tests that it had written earlier. { $flags }
code-note-earlier = Later rounds broke the tests, so this is the last version that passed them.
code-note-moved = It is not merged yet: { $target } has moved. This is the change on top of the new commits.

code-goal = **Goal:** { $goal }
code-acceptance = **Acceptance criteria:**
code-api = **API:**
code-cases = **Test cases:**
code-flags = ⚠️ **Removed or weakened tests:**
code-findings = **Open findings:**
code-answered = **Earlier findings:**
code-answer = → { $verdict ->
        [fixed] Fixed: { $reason }
        [disagree] The Coder disagrees: { $reason }
       *[unanswered] The Coder did not answer this.
    }
code-tests = **Tests:** { $outcome ->
        [GREEN] green.
        [NO_TESTS] none ran.
        [OVER_LIMIT] stopped at the limit of time, memory or output.
       *[RED] red.
    }
code-test-counts = { $passed } passed, { $failed } failed, { $skipped } skipped.
code-diff = { $count ->
        [0] No file is changed.
       *[other] **Diff:** { $paths }
    }
code-decide = Merge it into { $target } with `/code merge { $label }`, send it back with `/code revise { $label } NOTES`, or drop it with `/code reject { $label }`.
code-decide-red = It cannot be merged into { $target } as it is. Send it back with `/code revise { $label } NOTES`, or drop it with `/code reject { $label }`.
code-record = Rounds: { $rounds }. Time: { $seconds } s. Cost: { $cost }.
code-usage = { $agent ->
        [architect] Architect
        [reviewer] Reviewer
       *[coder] Coder
    }: { $tokens } tokens in { $calls ->
        [one] one call
       *[other] { $calls } calls
    }.
code-line = **{ $label }** ({ $name }) { $task } — { $state ->
        [working] in progress
        [stopped] stopped
        [approved] approved, waits for a decision
        [escalated] not approved, needs a person
        [merged] merged
        [undone] rolled back
       *[rejected] rejected
    }

code-fault-tests = { $outcome ->
        [NO_TESTS] No test ran. Add tests for the spec's test cases.
        [OVER_LIMIT] The tests went over the limit of time, memory or output. Look for an endless loop.
       *[RED] The tests fail: { $names }
    }
code-fault-conflict = Merge conflict in { $paths }. Write the code so that it keeps the work of both sides, without the conflict marks.
code-fault-edit = An edit could not be made: { $problem }
code-fault-empty = The code is unchanged.
code-flag-removed = { $path }: { $name } is removed.
code-flag-weakened = { $path }: a check in { $name } is removed, changed or no longer reached.
code-flag-file = { $path } is deleted.
code-flag-checks = { $path }: checks are removed or changed.
code-flag-data = { $path }: data that the tests rely on is changed.
code-flag-skip = { $path }: a test is skipped or expected to fail.
code-flag-settings = { $path } changes how the tests are run.
code-flag-not-run = These tests ran before and no longer do: { $names }.

code-stats = **Code runs: { $runs }.** Merged: { $merged }, rejected or rolled back: { $rejected }, open: { $open }.
code-stats-total = In all: cost { $cost }, { $tokens } tokens, { $seconds } s.
code-stats-success = Cost per success (a merged change): { $cost }, { $tokens } tokens, { $seconds } s.
code-stats-no-success = Cost per success: nothing has been merged yet.
code-stats-escalated = Escalated: { $count } of { $of } ({ $share }%). Rounds a run: { $rounds }.
code-stats-repeated = Findings repeated from the round before: { $count } of { $of }.
code-stats-source = • { $count } at { $source ->
        [spec] the spec (Architect)
        [tests] the tests (Coder)
        [review] the review (the Reviewer repeats what the Coder disputes)
       *[code] the code (Coder)
    }
