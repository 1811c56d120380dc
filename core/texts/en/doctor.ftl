doctor-checking = Checking. With a model that has to load, this can take up to { $seconds } s.
doctor-fine = ok
doctor-warning = warn
doctor-failure = FAIL
doctor-fix = Fix: { $fix }
doctor-total = Failures: { $failures }. Warnings: { $warnings }.
doctor-check-settings = Settings
doctor-check-folder = Data folder
doctor-check-telegram = Telegram
doctor-check-slack = Slack
doctor-check-database = Database
doctor-check-model = Model
doctor-check-embeddings = Search by meaning
doctor-check-owners = Owners
doctor-slow = The check did not finish in { $seconds } s.
doctor-fix-slow = Check the network and the server's address. `chancery doctor --timeout 300` waits longer.
doctor-fix-slow-model = The model may be loading, or busy with other requests: try `chancery doctor --timeout 300`. If it stays silent, restart its server or choose a smaller model.
doctor-broke = The check ended in an unexpected error: { $cause }
doctor-fix-broke = Check the addresses and paths in the settings. If they are right, report this error.

## Settings and the data folder

doctor-settings = The settings are valid.
doctor-setting-wrong = { $problem }
doctor-fix-setting = Correct it in the environment, in `.env` or in { $path }.
doctor-fix-settings-file = Make the file readable and UTF-8, or remove it and run `chancery setup`.
doctor-setting-unknown = { $name } is not a setting, and is ignored.
doctor-fix-rename = If you meant { $name }, rename it.
doctor-no-messenger = Neither Telegram nor Slack is set up, so only the terminal chat works.
doctor-fix-setup = Run `chancery setup`.
doctor-folder = { $path } can be written.
doctor-folder-new = { $path } will be made at the first start.
doctor-not-writable = { $path } cannot be written by this user.
doctor-fix-rights = Make { $path } a folder that, with its files, belongs to the user who runs Chancery, or choose another place.
doctor-open-to-others = { $path } is open to other users of this machine.
doctor-fix-mode = chmod { $mode } { $path }
doctor-room = { $free } of disk space is free.
doctor-fix-room = Free some, or move `CHANCERY_HOME` to a larger disk. On a full disk the bot takes no messages.

## The database

doctor-database = The database { $place } opens, and its schema ({ $revision }) is current.
doctor-database-new = The database { $place } will be set up at the first start.
doctor-database-unreadable = The database cannot be read: { $cause }
doctor-fix-database = Check `CHANCERY_DATABASE_URL`, and that the server is running. PostgreSQL needs `pip install 'chancery-bot[postgres]'`.
doctor-fix-sqlite = Check the file's rights, and close any other program that has it open. If it is damaged, stop the bot and run `chancery restore FILE`.
doctor-schema-older = The database's schema ({ $revision }) is from an older Chancery.
doctor-fix-migrate = The next start upgrades it. Copy the database first, if you may want to go back.
doctor-schema-newer = The database's schema ({ $revision }) is from a newer Chancery.
doctor-fix-upgrade = Upgrade Chancery, or restore a backup made by this version.
doctor-tables-missing = The database lacks tables: { $tables }.
doctor-database-sound = It passes the integrity check.
doctor-database-damaged = The database is damaged: { $cause }
doctor-fix-restore = Stop the bot, keep a copy of the database, and run `chancery restore FILE` with the latest backup.
doctor-database-locked = Another program keeps the database locked, so the bot cannot write.
doctor-fix-locked = End that program's transaction, or close it. The bot then goes on by itself.
doctor-backlog = Messages to answer: { $inbox }. Replies to send: { $outbox }. Jobs under way: { $jobs }.
doctor-backlog-old = The oldest message has waited { $minutes } min.
doctor-fix-backlog = Start `chancery run`. If it is running, look at the model's check and at `chancery.log`.
doctor-kept = Requests kept after a failure, or set aside: { $count }.
doctor-fix-kept = `/retry` in their chats runs them again. `chancery.log` has any errors.
doctor-replies-aside = Replies that a platform refused: { $count }. The latest reason: { $reason }
doctor-fix-replies-aside = Check that the bot is still in those chats, and may write there. These replies are not sent again.

## The model

doctor-ollama = Ollama answers at { $address }.
doctor-ollama-old = Ollama { $version } at { $address } cuts a prompt that is too long without saying so.
doctor-fix-ollama-old = Upgrade it to { $version } or newer.
doctor-fix-ollama = Start it with `ollama serve`, or correct `OLLAMA_HOST`.
doctor-no-ollama = No Ollama is running or installed yet.
doctor-no-model = No model is named, and Ollama has none to chat with yet.
doctor-fix-first-start = `chancery run` downloads what is needed. Or set `OLLAMA_HOST` and `CHANCERY_MODEL` to what you already have.
doctor-model-absent = Ollama does not have the model { $name }.
doctor-fix-pull = Check the name, then run ollama pull { $tag }, or let `chancery run` download it.
doctor-fix-download = Check the name; `chancery run` then downloads it.
doctor-model-answers = { $name } answered in { $seconds } s.
doctor-fix-key = `chancery setup` asks for the key, checks it and saves it.
doctor-fix-model = Check `CHANCERY_MODEL` and its server's address. A model chosen in chat with `/model NAME all` outranks the setting.
doctor-fix-model-down = Check the model's server, its log and the network, then try again.
doctor-fix-poor = Try it in `chancery chat`. If it does the same there, choose another model.
doctor-fix-weak = Name a larger one in `CHANCERY_MODEL`, or send `/model NAME all`.
doctor-fix-split = Lower `CHANCERY_CONTEXT_TOKENS`, choose a smaller model, or close other programs that use the GPU.
doctor-fix-cpu = If the server has a GPU, check its driver (`nvidia-smi`), and start Docker with `--gpus all`. Without one, a small model is quicker.
doctor-window = The window is { $wanted } tokens; the model allows { $own }.
doctor-window-unknown = The window is { $wanted } tokens; the server does not say what the model allows.
doctor-window-over = `CHANCERY_CONTEXT_TOKENS` is { $wanted }, but the model allows only { $own }.
doctor-fix-window = Set `CHANCERY_CONTEXT_TOKENS` to { $own }, or choose a model with a larger window.
doctor-window-loaded = It is loaded with a window of { $loaded } tokens.
doctor-fix-loaded = Let the server, and any proxy before it, take a `num_ctx` of { $wanted }; or set `CHANCERY_CONTEXT_TOKENS` to { $loaded }.
doctor-window-reloaded = The model was loaded with a window of { $loaded } tokens, not { $wanted }, and had to be reloaded.
doctor-fix-reloaded = If another program shares this model, give it a window of { $wanted } too; otherwise they reload it in turn.

## Embeddings

doctor-embeddings = { $name } works.
doctor-embeddings-off = It is off: search goes by words alone, in documents and in memory.
doctor-embeddings-absent = { $name } is not downloaded yet, so search goes by words alone, in documents and in memory.
doctor-fix-embeddings-absent = The bot downloads it when it first needs it. `CHANCERY_EMBEDDINGS=off` does without.
doctor-fix-embeddings = Correct `CHANCERY_EMBEDDINGS`, or set it to `off`. A damaged download is fetched again if you delete its folder.
