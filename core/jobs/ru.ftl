job-title = Задание { $label } ({ $kind ->
        [minutes] протокол встречи
        [catchup] пересказ встречи
        [draft] подготовка текста
        [review] экспертиза
        [code] работа над кодом
        [delegate] работа агента
        [heartbeat] дежурство
       *[summary] краткое изложение
    })
job-started = **{ $title }** начато, частей: { $total }. Можно продолжать переписку: ваши сообщения идут вне очереди. Ход работы — `/jobs`.
job-progress = **{ $title }**: готово { $done } из { $total }, { $left }.
job-left = осталось около { $time }
job-left-unknown = время станет известно после первой части
job-minutes = { $minutes } мин
job-hours = { $hours } ч { $minutes } мин
job-waits = { $cause } Задание ждёт и продолжится само, когда модель ответит.
job-finished = **{ $title }** выполнено: { $total } из { $total } за { $time }.
job-stopped = **{ $title }** остановлено: готово { $done } из { $total }. Сделанное не пропало.
job-under-way = **{ $title }** выполняется.
job-over = **{ $title }** выполнено.
job-cut-short = **{ $title }** остановлено.
job-failed = У меня произошёл сбой. Подробности — в журнале.
job-running = По этому документу уже идёт такое задание. Повторите запрос, когда оно закончится, или остановите его. { $progress }
job-none = В этом чате нет выполняемых заданий.
job-document-gone = Документ больше недоступен в этом чате.

button-stop = Остановить
command-jobs = Показать ход долгих заданий

job-queued = Место в очереди: { $ahead }. Задания идут поочерёдно, по одной статье.
