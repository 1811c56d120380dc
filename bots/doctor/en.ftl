doctor-checking = Checking. With a model that has to load, this can take up to { $seconds } s.
doctor-fine = ok
doctor-warning = warn
doctor-failure = FAIL
doctor-fix = Fix: { $fix }
doctor-total = Failures: { $failures }. Warnings: { $warnings }.
doctor-check-settings = Settings
doctor-check-folder = Data folder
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
doctor-fix-default = Set it in the environment or in `.env`.
doctor-setting-unknown = { $name } is not a setting, and is ignored.
doctor-fix-rename = If you meant { $name }, rename it.
doctor-no-messenger = No messenger is set up, so only the terminal chat works.
doctor-fix-setup = Run `chancery setup`.
doctor-folder = { $path } can be written.
doctor-folder-new = { $path } will be made at the first start.
doctor-not-writable = { $path } cannot be written by this user.
doctor-fix-rights = Make { $path } a folder that, with its files, belongs to the user who runs Chancery, or choose another place.
doctor-open-to-others = { $path } is open to other users of this machine.
doctor-fix-mode = chmod { $mode } { $path }
doctor-room = { $free } of disk space is free.
doctor-fix-room = Free some, or move `CHANCERY_HOME` to a larger disk. On a full disk the bot takes no messages.

## Embeddings

doctor-embeddings = { $name } works.
doctor-embeddings-off = It is off: search goes by words alone, in documents and in memory.
doctor-embeddings-absent = { $name } is not downloaded yet, so search goes by words alone, in documents and in memory.
doctor-fix-embeddings-absent = The bot downloads it when it first needs it. `CHANCERY_EMBEDDINGS=off` does without.
doctor-fix-embeddings = Correct `CHANCERY_EMBEDDINGS`, or set it to `off`. A damaged download is fetched again if you delete its folder.

doctor-git = Git { $version } is installed.
doctor-no-git = Git is missing, or older than 2.31.
doctor-fix-git = Install a newer one: `apt install git`.
doctor-sandbox = The sandbox works: { $name }.
doctor-no-sandbox = No sandbox works, so `/code` will refuse. { $cause }
doctor-fix-sandbox = Install bubblewrap (`apt install bubblewrap`) and allow it user namespaces, or pull a Docker image and name it in `CHANCERY_SANDBOX_IMAGE`. See docs/code-setup.md.
doctor-sandbox-root = Chancery runs as root, whose processes the kernel does not limit in number.
doctor-fix-sandbox-root = Run it as an ordinary user.
doctor-sandbox-read = `{ $path }` does not exist.
doctor-fix-sandbox-read = Correct `CHANCERY_SANDBOX_READ`.
doctor-repository = “{ $name }” opens, and changes will go to `{ $branch }`.
doctor-fix-repository = Put that right, or correct `CHANCERY_REPOS`. See docs/code-setup.md.
doctor-no-operators = Self-change is on, but nobody may use it.
doctor-fix-operators = Name the people in `CHANCERY_OPERATORS`.
doctor-no-checkout = Chancery does not run from a git checkout, so only its plugins can be changed.
doctor-fix-checkout = To change the rest, clone it and start it with `make run`.

web-doctor-unbuilt = The web page is set up, but was not built.
web-doctor-fix-unbuilt = Install Node.js 22.12 or newer with npm, then run `make page` in the clone or install Chancery again.
web-doctor-plain = The web page is reached at { $url }, without encryption.
web-doctor-fix-plain = Put a proxy with HTTPS in front of it, and set `CHANCERY_WEB_URL` to that address.

doctor-plugins = These are loaded: { $names }.
doctor-fix-plugin = Correct its settings or its code, or remove it. See docs/plugins.md.
