welcome =
    I draft and keep long documents: laws, policies, contracts.
    Start one with `/doc new`, bring a file in with `/import`, or try the sample. `/help` lists the commands; anything else you write, I answer.
help-more = N is a section's number. `/help all` lists every command.
list-item = • { $text }
text-only = I can read text, documents, pictures and voice messages, but not this.
command-unknown = I do not know that command. `/help` lists them.
command-mistyped = I do not know that command. Did you mean `/{ $name }`?
owners-only = Only an owner can do that.

language-choose = Which language? `/lang en` or `/lang ru`
language-set = I will write to you in English.

choice-hint = An owner can switch this chat with `/model NAME`, or every chat with `/model NAME all`. A name looks like ollama:qwen3.5:9b, mistral:NAME or gemini:NAME; `/model default` undoes the choice.
choice-here = This chat has switched models.
choice-everywhere = Every chat without a choice of its own has switched models.
choice-reset = This chat uses the default model again.

request-failed = I could not carry out “{ $words }”, though I tried several times. Nothing was changed, and the log has the details.
request-kept = Your request is kept: `/retry` runs it again.
request-kept-automatic = Your request is kept, and I will run it when the model answers. `/retry` tries now; `/stop` drops it.
retry-nothing = No request is waiting to be retried.
still-waiting = Waiting for the model, { $seconds } s so far. `/stop` cancels.
stopped = Stopped.
stopped-kept =
    { $count ->
        [0] There is nothing to stop.
        [one] Your kept request is dropped.
       *[other] Your { $count } kept requests are dropped.
    }
work-stopped = Not finished; nothing was changed.

conversation-new = A new conversation has started. Your documents are as they were.
answer-stopped = _(not finished)_
answer-cut-off = _(The answer reached its length limit.)_
question-shortened = _(Your message of { $characters } characters is too long for the model's window: it read only the beginning and the end. A long document goes in with `/import`.)_
history-shortened = _(I could not summarize our earlier conversation, so the model saw only parts of it this time. Every message is still stored.)_
summary-cut-off = The summary reached its length limit.

stranger-in-group = I work only with people whom an owner has admitted. Message me in private for a pairing code.
stranger-code =
    I work only with people whom an owner has admitted. Your pairing code is `{ $code }`
    Ask an owner to send me `/pair { $code }` within { $minutes } min.
owner-made = You are now the owner. Admit others with `/pair CODE`.
pair-usage = Add the code that the person got from me: `/pair CODE`
pair-unknown = That code is wrong, used or expired. The person can message me for a new one.
pair-done = { $name } ({ $key }) is admitted.
pair-admitted = An owner has admitted you.
people-line = • { $key } — { $name }, { $standing ->
        [OWNER] owner
       *[MEMBER] admitted
    }
people-configured = from the settings
people-none = Nobody has been admitted yet.
people-unknown = Nobody admitted has that id. `/people` lists them.
people-removed = { $key } is no longer admitted.
people-not-yourself = You cannot remove yourself.
people-in-settings = { $key } is named in CHANCERY_OWNERS or CHANCERY_ALLOW. Remove it there and restart.

button-retry = Retry
button-en = English
button-ru = Русский

command-start = Say how to begin
command-help = List the commands
command-lang = Choose your language
command-model = Show the model, or switch it
command-new = Start a new conversation
command-stop = Stop the answer being written
command-retry = Run failed requests again, or ask for another answer
command-pair = Admit the person who has this code
command-people = List who may talk
command-people-remove = Stop admitting a person

file-not-sent = I was not allowed to send { $name } here. Add me to this chat with the right to send files, and ask again.
