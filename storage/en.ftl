## The database

doctor-database = The database { $place } opens, and its schema ({ $revision }) is current.
doctor-database-new = The database { $place } will be set up at the first start.
doctor-database-unreadable = The database cannot be read: { $cause }
doctor-fix-database = Check `CHANCERY_DATABASE_URL`, and that the server is running. PostgreSQL needs the `postgres` extra: see docs/installing.md.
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

data-none = There is no Chancery data in { $place }. Check CHANCERY_HOME and CHANCERY_DATABASE_URL.
data-in-the-way = { $path } already exists and is left as it is. Name another file.
backup-failed = No backup was made, since the database cannot be read: { $cause }
restore-unread = { $path } cannot be read: { $cause }. Nothing was changed.
restore-foreign = { $path } is not a file made by `chancery backup`. Nothing was changed.
restore-newer = { $path } was made by a newer Chancery. Upgrade this one. Nothing was changed.
restore-damaged = { $path } is damaged: { $cause }. Nothing was changed.
restore-cut = its end is missing or unreadable
restore-part = { $part } cannot be read
restore-rows = { $part } should have { $expected } rows, and has { $found }
restore-tables = its tables are not those of schema { $revision }
restore-unfit = the database refuses its rows for the table { $table }
restore-failed = The backup could not be restored, and nothing was changed: { $cause }

## What `chancery doctor` says of pgvector

doctor-pgvector = Search uses pgvector: the database compares the vectors.
doctor-pgvector-ready = Search will use pgvector from the first search on.
doctor-pgvector-absent = The server lacks pgvector 0.5 or later, so each process keeps the vectors that it searches in memory. The results are the same.
doctor-fix-pgvector-absent = Install pgvector on the server, and restart Chancery.
doctor-pgvector-off = The server has pgvector, but this user cannot use it yet, so each process keeps the vectors that it searches in memory. The results are the same.
doctor-fix-pgvector-off = Run `CREATE EXTENSION vector` in this database as a superuser, and restart Chancery.
doctor-fix-pgvector-hidden = Add the schema that holds the `vector` extension to this user's `search_path`, and restart Chancery.

console-database-newer = The database was written by a newer Chancery. Upgrade this one.

restore-in-use = A `chancery run` or `chancery worker` is using that database. Stop them all first.
