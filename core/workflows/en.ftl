command-command = Your own commands
command-command-add = Make a command from a prompt or from steps
command-command-list = List the commands made here or for everyone
command-command-show = Show how a command is defined
command-command-edit = Give a command a new definition
command-command-rename = Rename a command
command-command-remove = Remove a command
command-command-steps = How to write a command of several steps
command-explain = Explain a section in plain language
command-translate = Translate a section, the document or a text
command-proofread = List mistakes of spelling and grammar
command-obligations = List obligations and their deadlines

button-commands = Commands
button-steps = Steps
stored-line = `{ $usage }` — { $about }
stored-line-shadowed = { $name } — { $about } _(a built-in command now has this name: rename yours to use it)_
stored-of-chat = **This chat's commands**
stored-of-all = **For everyone**
stored-shipped = **Ready-made**
stored-how =
    Make your own with `/command add NAME PROMPT`, for example:
    `/command add formal Rewrite this in a formal style:`
    `/command show NAME` shows a definition, and `/help command` the rest.
stored-usage = Give a name and a prompt, for example: `/command add formal Rewrite this in a formal style:` Commands to edit or remove are in `/command list`.
stored-verbs = After `/command` comes `add`, `list`, `show`, `edit`, `rename`, `remove` or `steps`. Nothing was changed.
stored-rename-usage = Give the old name and the new one: `/command rename NAME NEW`
stored-remove-usage = Give one name: `/command remove NAME`, or for everyone `/command remove all NAME`
stored-edit-how = Send the whole new definition after `/command edit { $target }`

stored-added = `/{ $name }` is added for this chat.
stored-added-all = `/{ $name }` is added for everyone.
stored-edited = `/{ $name }` is changed.
stored-renamed = `/{ $old }` is now `/{ $new }`.
stored-removed = `/{ $name }` is removed.
stored-was = Its definition was:
stored-is-prompt = It sends its prompt to the model, with whatever you type after the command.
stored-is-steps = Its steps: { $steps }.
stored-described = Menus describe it as “{ $about }”, which is not sent to the model.
stored-literal = { $names } will be sent as it stands. For the words typed after the command, write `{"{input}"}`.
stored-like-steps = “{ $word }:” is part of that prompt, and not a step. If you meant steps, give each its own numbered line: `/command steps`
stored-covers = It takes the place of the general command of that name, until you remove it.
stored-uncovered = The general command of that name applies again.
stored-shown = `/{ $name }`, added for this chat by { $author }:
stored-shown-all = `/{ $name }`, added for everyone:
stored-shown-shipped = `/{ $name }` is ready-made. For your own version, send a changed definition after `/command edit { $name }`

stored-name-unfit = A command's name is up to { $limit } Latin letters, digits and underscores, and starts with a letter: Telegram's menu takes nothing else. For example: `{ $like }`
stored-name-taken = The name “{ $name }” is taken by a built-in command. Choose another.
stored-exists = `/{ $name }` already exists. To replace it, use `/command edit { $target } PROMPT`
stored-unknown = No command called “{ $name }” has been added here.
stored-built-in = `/{ $name }` is built in, so it has no definition to show or change.
stored-is-shipped = `/{ $name }` is ready-made, and cannot be removed or renamed. You can put your own in its place: `/command add { $name } PROMPT`
stored-is-for-all = `/{ $name }` is for everyone: an owner changes it by writing `all` before its name. This chat can have its own instead: `/command add { $name } PROMPT`
stored-owners-only = Only an owner can add or change a command for everyone. Without `all`, it is for this chat.
stored-not-yours = Only { $author }, who added `/{ $name }`, or an owner can change it.
stored-too-long = A definition can have at most { $limit } characters.
stored-too-many = There are { $limit } commands already, which is the limit. Remove one first.

stored-needs-input = Write a text after `/{ $name }`, or send the command in reply to a message.
stored-needs-quote = Send `/{ $name }` in reply to the message that it is to work on.
stored-changed = That command has since been changed or removed, so I cannot repeat it. `/command list` shows what there is.
stored-no-files = `/{ $name }` does not read files. Bring the file in with `/import` first.
stored-in-file = _(This is the beginning. The whole result is in the file.)_
stored-done = Done.

steps-how = A command can be several steps, one to a line or with `|` between them. Each hands its result to the next, and the last one's is the reply.
steps-example =
    /command add risks
    about: The risks in a section, and how to mend them
    1. read: {"{input}"}
    2. keep: clause
    3. ask: List the risks in this text.
    4. ask: Suggest changes to {"{clause}"} that remove these risks: {"{result}"}
steps-values = `{"{input}"}` is what was typed after the command, `{"{quote}"}` the message that it replies to, `{"{result}"}` the last result, `{"{rest}"}` the words after a section's number, `{"{language}"}` the reader's language. `{"{rest or French}"}` gives a default. `/command show translate` is another example.
step-read = `read: N` reads that section of the open document, and `read` alone all of it.
step-take = `take` reads the section named after the command, or else takes the text typed there or replied to.
step-ask = `ask: PROMPT` asks the model. The last result is added unless the prompt names it.
step-rewrite = `rewrite: PROMPT` is the same for an answer as long as the text, such as a translation.
step-model = `model: NAME` chooses the model for the steps after it (owners only).
step-keep = `keep: NAME` keeps the last result as `{"{NAME}"}`.
step-fill = `fill: TEXT` fills in the values, and calls no model.

step-refused = **Step { $number } ({ $kind }).** { $reason }
step-unknown = There is no such step; `/command steps` lists them. If the line belongs to the prompt above it, number the steps. If you meant one plain prompt, put it in quotes.
step-too-many = A command can have at most { $limit } steps.
step-owners-only = Only an owner can use this step in a definition.
step-incomplete = Something must follow the colon. { $summary }
step-one-word = One word must follow the colon. { $summary }
step-value-unknown = No earlier step has kept `{"{"}{ $name }{"}"}`. So far there are { $known }. Keep it first with `keep: { $name }`, or write `{"{{"}{ $name }{"}}"}` for the braces themselves.
step-keep-nothing = No earlier step has a result to keep.
step-keep-name = “{ $name }” cannot name a value. Use a word of your own, without braces.
step-unused = It is the last step, so nothing would use it. End with `ask` or `fill`.
step-take-nothing = After the command, give a section's number, `all` for the whole document, or a text. Or send the command in reply to a message.
step-ask-nothing = There is nothing to ask the model. Write a text after the command.
step-value-too-long = The text has grown too long to work with.
step-prompt-too-long = The prompt does not fit the model's window, even with its longest text read in parts. Choose a shorter section or text.
step-too-many-parts = The text is too long: it would be read in { $count } parts, and one command may call the model { $limit } times. Choose a chapter or a section from `/outline`.
step-doing = _Step { $number } of { $count }_
step-part = _Part { $part } of { $count }_
step-in-parts = _(The text was too long for one call, so the model read it in { $count } parts, each without the others.)_
step-taken-as-text = _(I took your words for a text of their own. If you meant “{ $name }”, give its number with at most a few words after it.)_
step-cut-off = _(An earlier step's answer reached its length limit, so the result may be incomplete.)_

retry-report = That was a sub-agent's report. To have the work done again, send the `/delegate` command again.
