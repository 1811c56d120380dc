help-more = N is a section's number. `/help all` lists every command.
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
