eval-no-task = There is no task “{ $name }”. The tasks are: { $known }.
eval-not-started = The team did not start. { $said }
eval-working = The team is working on “{ $task }”. On a CPU this can take many minutes.
eval-verdict = { $task }: { $verdict ->
        [approved] approved
        [escalated] escalated
       *[stopped] stopped by a failure
    }, { $outcome }
eval-merged = merged. Hidden tests passed: { $passed } of { $hidden }.
eval-attempt = not merged, so it scores nothing. The attempt passes { $passed } of { $hidden } hidden tests.
eval-nothing = with no change to test.
eval-spent = Rounds: { $rounds }. Calls: { $calls }. Tokens: { $prompt_tokens } read, { $answer_tokens } written. Time: { $seconds } s.
eval-total = { $model } solved { $solved } of { $tasks }. Hidden tests passed by merged code: { $passed } of { $hidden }.
eval-no-change = The team produced no change. { $said }
