help-main =
    I draft and keep long documents. Use a command, or plain words: “make article 2 shorter”, “send me the redline”.

    `/doc new BRIEF` starts a document; `/import` brings in a file
    `/outline` and `/show 4` read it; `/ask QUESTION` questions it
    `/draft 4 INSTRUCTION` proposes a wording; `/review` objects to it
    `/save` or `/discard` decides; `/undo` takes a saved change back
    `/check` finds dead references, numbering faults and blanks
    `/comment 4 TEXT` and `/approve` are for you and your colleagues
    `/export docx`, `/export pdf` and `/export redline` give a file
    `/digest friday 17:00` reports what has changed
help-more = The rest is by topic; `/help all` lists every command.
help-argument = { $word }
help-topic = { $topic ->
        [documents] Documents
        [drafting] Drafting
        [team] Team
        [memory] Memory and tasks
        [agents] Agents
        [media] Pictures and calls
        [chat] Conversations
        [settings] Settings
       *[own] Stored commands
    }
command-mistyped = I do not know that command. Did you mean `/{ $name }`?

language-choose = Which language? `/lang en` or `/lang ru`
language-set = I will write to you in English.

choice-hint = An owner can switch this chat with `/model NAME`, or every chat with `/model NAME all`. A name looks like ollama:qwen3.5:9b, mistral:NAME or gemini:NAME; `/model default` undoes the choice.
choice-here = This chat has switched models.
choice-everywhere = Every chat without a choice of its own has switched models.
choice-reset = This chat uses the default model again.

command-start = Say how to begin
command-help = List the commands
command-lang = Choose your language
command-model = Show the model, or switch it

stored-about = { $text }
