console-file = Written to { $path }
console-file-failed = { $name } could not be written: { $cause }
console-serving = Serving { $platforms }. Ctrl-C stops.
console-owner-code = There is no owner yet. To become one, send the bot this one-time code in private: { $code }
console-in-use = Another Chancery process is using { $home }. Stop it, or set CHANCERY_HOME to another folder.
console-platform-refused = { $platform } refused the connection: { $cause }. Check its token.
console-database = The database cannot be opened: { $cause }
console-home = The data folder { $home } cannot be used: { $cause }
console-nothing-served = No platform is left to serve.
console-convert-to = The output's name must end in .md, .txt, .docx or .pdf.
console-redline-to = A redline's name must end in .docx.
console-same-file = The output would overwrite the input. Give it another name.

data-unavailable = The database is busy or out of reach, and nothing was changed: { $cause }

backup-done = The backup is in { $path }. Rows: { $rows }.
backup-hidden = Tokens or keys from the settings were found in the data, and are left out of the backup. Places: { $count }.

restore-done = The backup of { $at } ({ $zone }) is restored. Rows: { $rows }.
restore-aside = The former data is saved in { $path }. To go back, restore that file.
restore-files-aside = The former database was damaged, or not one that this Chancery reads. Its files are saved in { $path }.
erase-type = To confirm, type { $key } and press Enter.
erase-unconfirmed = Not confirmed, so nothing was erased. In a script, add --yes.
erase-aside = The copies saved by earlier restores, in { $path }, are not affected either.
erase-unscrubbed = Traces remain in the database's free space: { $cause }. The next start of the bot clears them, and so does any `chancery person` command.

worker-needs-postgres = Workers need a database that they can share. Set CHANCERY_DATABASE_URL to postgresql://…, or use `chancery run` alone.
worker-needs-tokens = A worker sends the replies itself, so it needs the same messengers' tokens as `chancery run`.
worker-needs-extra = PostgreSQL needs the package's extra, chancery-bot[postgres]: { $cause }
console-joined =
    { $role ->
        [worker] Working on what `chancery run` takes in.
       *[run] Connected to PostgreSQL. This process takes messages in whenever no other does.
    }

console-database-in-use = Another Chancery process is using the database { $path }. Stop it, or set CHANCERY_DATABASE_URL to another database.
settings-unusable = { $problems }
console-settings-file = The settings in { $path } cannot be read: { $cause }

search-no-question = The question is empty.
search-bad-setting = `CHANCERY_HOME` or `CHANCERY_PRIVATE_OLLAMA` is wrong: { $problem }
