health-served = Health and metrics: { $url }/health and { $url }/metrics
health-not-served = { $cause }. The bot runs without its health and metrics endpoints; give `CHANCERY_HEALTH` a free port, or `off`.
health-off = There is nothing to ask: `CHANCERY_HEALTH` is `off`, or no messenger is set up.
health-silent = Nothing answers at { $url }. Is `chancery run` running?
console-database-in-use = Another Chancery process is using the database { $path }. Stop it, or set CHANCERY_DATABASE_URL to another database.
console-settings-file = The settings in { $path } cannot be read: { $cause }

## Setup

setup-intro = Tokens are not shown as you type. Each answer is checked, then saved in { $path }.
setup-about-telegram = To make a bot and get its token, send /newbot to @BotFather.
setup-about-slack = Install the app, and take the bot token from OAuth & Permissions. Under Basic Information, make an app-level token with connections:write; for HTTP mode, take the signing secret there instead.
setup-about-owners = Owners admit people and choose the model. If you name none, the first start prints a code that makes you one.
setup-about-model = `ollama:NAME`, `hf:OWNER/REPO`, `mistral:NAME`, `gemini:NAME` or `openai:NAME`. If you name none, a local one is chosen for this machine.
setup-manifest = For Slack, paste this manifest at api.slack.com/apps, under Create New App, From a manifest:
setup-or-keep = { $question } (Enter keeps what is set)
setup-or-skip = { $question } (Enter skips)
setup-telegram-token = Bot token
setup-slack-token = Bot token, xoxb-…
setup-slack-second = App token, xapp-…, or signing secret
setup-owners = Owners, as in telegram:123,slack:U456
setup-model = Model
setup-key = { $name }
setup-unused = Not set up.
setup-owners-are = { $owners }
setup-no-owners = None is named. Until there is an owner, each start prints a code that makes you one.
setup-no-model = None is named, so a local one is chosen for this machine.
setup-saved = Saved in { $path }: { $names }.
setup-not-saved = Not saved: { $names }.
setup-again = Try again, or press Enter to go on without this.
setup-outranked = { $name } has another value in the environment or in `.env`, and that one wins. Remove it there.
setup-line = Line { $number } of the input is not understood, or repeats a setting, so nothing was saved. Write each setting as NAME=value.
setup-done = Done. `chancery doctor` checks the rest, and `chancery run` starts the bot; restart it if it is running.
setup-incomplete = Some settings did not pass. Put them right, and run `chancery setup` again.
