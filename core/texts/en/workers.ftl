worker-needs-postgres = Workers need a database that they can share. Set CHANCERY_DATABASE_URL to postgresql://…, or use `chancery run` alone.
worker-needs-tokens = A worker sends the replies itself, so it needs the same Telegram or Slack tokens as `chancery run`.
worker-needs-extra = PostgreSQL needs the package's extra, chancery-bot[postgres]: { $cause }
console-joined =
    { $role ->
        [worker] Working on what `chancery run` takes in.
       *[run] Connected to PostgreSQL. This process takes messages in whenever no other does.
    }
restore-in-use = A `chancery run` or `chancery worker` is using that database. Stop them all first.
