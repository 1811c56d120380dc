worker-needs-postgres = Исполнителям нужна общая база. Задайте CHANCERY_DATABASE_URL вида postgresql://… или запускайте только `chancery run`.
worker-needs-tokens = Исполнитель сам отправляет ответы, поэтому ему нужны те же токены Telegram или Slack, что и `chancery run`.
worker-needs-extra = Для PostgreSQL нужно дополнение пакета, chancery-bot[postgres]: { $cause }
console-joined =
    { $role ->
        [worker] Выполняю то, что принимает `chancery run`.
       *[run] Подключён к PostgreSQL. Этот процесс принимает сообщения, когда этого не делает другой.
    }
restore-in-use = С этой базой работает `chancery run` или `chancery worker`. Сначала остановите их все.
