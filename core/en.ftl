welcome =
    I draft and keep long documents: laws, policies, contracts.
    Start one with `/doc new`, bring a file in with `/import`, or try the sample. `/help` lists the commands; anything else you write, I answer.
list-item = • { $text }
text-only = I can read text, documents, pictures and voice messages, but not this.
command-unknown = I do not know that command. `/help` lists them.
owners-only = Only an owner can do that.
request-kept = Your request is kept: `/retry` runs it again.
request-kept-automatic = Your request is kept, and I will run it when the model answers. `/retry` tries now; `/stop` drops it.
still-waiting = Waiting for the model, { $seconds } s so far. `/stop` cancels.
stopped = Stopped.
answer-stopped = _(not finished)_
answer-cut-off = _(The answer reached its length limit.)_
pair-done = { $name } ({ $key }) is admitted.

button-retry = Retry
button-en = English
button-ru = Русский

agent-round = { $doing } _Round { $round } of at most { $most }._
objection = **{ $number }.** **{ $severity ->
        [critical] Critical
        [minor] Minor
       *[major] Major
    }.** { $problem }
objection-quote = _“{ $quote }”_
objection-answer = → { $verdict ->
        [fixed] Fixed: { $reason }
        [disagree] The Lawyer disagrees: { $reason }
       *[unanswered] Still open: the Lawyer made no change for it.
    }

still-doing = { $doing } { $seconds } s so far. `/stop` cancels.
media-too-large = { $name } is over the limit of { $limit } MB.
media-not-fetched = I could not get { $name }: { $cause }.

in-queue = Number { $place } in the queue for the model. `/stop` cancels.

edit-not-run = I do not make changes on an edited message, since I may have acted on it already. Send it as a new one.

digest-bad-cron = “{ $cron }” is not a cron expression that ever runs.

button-continue = Continue
