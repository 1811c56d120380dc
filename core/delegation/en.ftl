delegate-role = { $role ->
        [researcher] researcher
        [archivist] archivist
        [coder] coder
        [tester] tester
       *[sysadmin] sysadmin
    }
delegate-usage = `/delegate ROLE TASK` gives a task to a sub-agent, which works in the background and ends with a report. It does not see this chat's messages or memory, so put all that it needs in the task.
delegate-role-line = • { $role ->
        [researcher] **researcher** searches and reads outside sources
        [archivist] **archivist** looks through this chat's documents
        [coder] **coder** reads a repository and can ask for a change
        [tester] **tester** runs its tests and explains failures
       *[sysadmin] **sysadmin** looks at the server
    }{ $ready ->
        [True] {""}
       *[False] {" "}(has no tools here)
    }
delegate-options = Options go after the role, such as `tools=web.search,web.read steps=5 model=ollama:NAME`. `/delegate tools` lists the tools.
delegate-no-such-role = There is no role “{ $role }”. Write `/delegate ROLE TASK` with researcher, archivist, coder, tester or sysadmin.
delegate-no-task = Say what to do after the role, such as `/delegate archivist find every deadline for payment`.
delegate-task-long = The task is too long: at most { $most } characters. Nothing was started.
delegate-steps = A sub-agent may have from 1 to { $most } steps.
delegate-too-many = You have { $most } sub-agents at work or waiting already. Let one end, or stop it: `/delegate list`
delegate-no-tools = { $role ->
        [researcher] The researcher has no outside sources here. Whoever runs the server can switch on web pages and search, feeds or an MCP server; `/plugins` names the settings.
        [archivist] This chat has no documents for the archivist to read. Send one with the caption `/import`.
        [sysadmin] The sysadmin has no tools yet. Whoever runs the server can set CHANCERY_HOST_ACCESS.
       *[coder] There is no repository to work on. Whoever runs the server can name one in CHANCERY_REPOS.
    }
delegate-role-for-owners = Only an owner may use the tools that the { $role } has here.
delegate-tool-for-owners = Only an owner may use { $tool }.
delegate-no-such-tool = There is no tool “{ $tool }” here. `/delegate tools` lists them.
delegate-model-for-owners = Only an owner may choose another model. You may name: { $names }.
delegate-started = The { $role } has taken the task as **{ $label }**, and will report here.
delegate-limits = Step limit: { $steps }. Tools: { $tools }.
delegate-queued = Waiting for its turn. Sub-agents ahead: { $ahead }.
delegate-thinks = Choosing the next step…
delegate-uses = Using { $tool }…
delegate-writes = Writing the report…
delegate-tool-gone = The tool { $tool } is no longer available, so nothing was run.
delegate-tool-broke = The tool broke or did not answer in time. The log has the details.
delegate-no-such-file = The repository has no text file { $path }.
delegate-code-started = The code team has begun { $label } in { $name }. It will show the change in this chat; nothing is merged yet.

delegate-report = **Report { $label }** ({ $role }): { $task }
delegate-report-so-far = **{ $label } so far** ({ $role }): { $task }
delegate-changes = { $unsure ->
        [0] { $done ->
            [0] Nothing was sent or changed.
           *[other] Approved actions carried out: { $done }. Nothing else was sent or changed.
        }
       *[other] Approved actions carried out: { $done }; failed or with an unknown outcome: { $unsure }.
    }
delegate-ending = ⚠ { $ending ->
        [steps] It reached its step limit, so the work may be incomplete.
        [budget] It has used up its budget of model calls, so the work may be incomplete.
        [stuck] It was repeating itself or misusing its tools, so the work was ended early.
        [unanswered] No owner decided on its action in time, so the work was ended early.
        [stopped] It was stopped.
       *[failed] The work could not be finished. { $cause }
    }
delegate-no-prose = No conclusion was written. The last results begin:
delegate-quote = • { $tool }: “{ $words }”
delegate-sources = **Sources**
delegate-no-sources = No source was read.
delegate-unsourced = ⚠ This rests on no source, only on the task and the model's own knowledge. Check it before you rely on it.
delegate-source = • { $call }{ $fate ->
        [done] {""}
        [invalid] {" "}— not run: the call was malformed
       *[failed] {" "}— failed: { $cause }
    }
delegate-actions = **Actions**
delegate-action = • { $line }
delegate-line = • **{ $label }** ({ $role }): { $task } — { $state ->
        [over] finished
        [waiting] waits for an owner
       *[working] at work, steps: { $done } of { $steps }
    }
delegate-list-hint = `/delegate show D1` shows a report, and `/delegate show X1` an action.
delegate-none = No sub-agent has worked in this chat. `/delegate` says how to start one.
delegate-unknown = This chat has no sub-agent { $label }. `/delegate list` shows those that it has.
delegate-over = { $label } has finished already.
delegate-tool-line = • `{ $tool }`: { $about }{ $effect ->
        [writes] {" "}(needs an owner's approval)
       *[other] {""}
    }
delegate-tools-none = There are no tools that you may use here. `/plugins` shows what can be switched on.

action-title = **Action { $label }**, `{ $tool }`: { $fate }
action-origin = From { $label } ({ $role }), started by { $name } with the task: { $task }
action-by-heartbeat = the heartbeat
action-in-file = **This is only the beginning.** All { $length } characters are in { $name }; read it before you decide.
action-concern = { $concern ->
        [address] This address is not in the task, among the search results, or a link within a site already opened.
        [private] The sub-agent has read private data, and this request could carry it outside.
       *[writes] This would send or change something.
    }
action-after-reading = It was proposed after reading text that others may have written. Check that it is what the task wanted.
action-how = An owner can run exactly this, once, with `/approve { $label }`, or refuse it with `/delegate reject { $label }`. It expires at { $until }.
action-awaits = Only an owner can approve it. It expires at { $until }.
action-copied = The owners have been sent this action and the task.
action-fate = { $fate ->
        [waiting] waits for an owner
        [approved] approved, about to run
        [started] approved, running
        [done] done
        [failed] failed
        [rejected] rejected, not done
        [expired] expired, not done
        [withdrawn] withdrawn, not done
       *[unknown] outcome unknown
    }
action-line = { $label }, `{ $call }` — { $fate }
action-line-cause = { $line }: { $cause }
action-line-decider = { $line } (decided by { $name })
action-decided = { $name } has { $fate ->
        [approved] approved { $label }, `{ $tool }`. The outcome will follow.
       *[rejected] rejected { $label }, `{ $tool }`. The sub-agent goes on without it.
    }
action-outcome = **{ $label }**, `{ $tool }`{ $fate ->
        [done] , is done.
        [failed] , has failed.
        [withdrawn] , was not run: the sub-agent was stopped first.
       *[unknown] : outcome unknown. It was interrupted, and may or may not have taken effect. It will not be run again, so check before you ask anew.
    }
action-answer = The tool answered: `{ $words }`
action-closed = That no longer waits for a decision: { $line }.
action-expired = { $label } has expired, and will not be run.
action-unknown = There is no action { $label } here. An owner sees all that wait with `/delegate list` in a private chat.
action-which = Name the action, such as `/delegate reject X1`.

button-action-approve = Approve
button-action-reject = Reject
command-delegate = Give a task to a background sub-agent
command-delegate-list = List the sub-agents, and the actions that wait for an owner
command-delegate-show = Show a sub-agent's report, or an action
command-delegate-tools = List the tools that your sub-agents may use
command-delegate-stop = Stop a sub-agent
command-delegate-reject = Refuse a sub-agent's action
